// Visitors at a stall.

#include "agents/load_scenario.h"
#include "gmock/gmock.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/trade/fair.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class MarketTest : public Fair {
 protected:
  void Buy(const std::string& good) {
    Ask("Ann, can I buy a " + good);
    ASSERT_THAT(Ask("yes"), HasSubstr("Here you are"));
    Run(5);
  }
};

TEST_F(MarketTest, NothingIsBoughtUntilThePriceIsAgreedTo) {
  Open();
  EXPECT_THAT(Ask("i wanna buy a jug"), HasSubstr("For jug I ask 5 coins"));
  EXPECT_THAT(Ask("no thanks"), HasSubstr("Another time"));
  EXPECT_EQ(Ask("yes"), "Ann> Eh?");
  Ask("how much is a jug");
  Ask("who is the king");
  EXPECT_EQ(Ask("yes"), "Ann> Eh?");
  EXPECT_THAT(Ask("ill give you 5 coins for a jug"), HasSubstr("take it?"));
  EXPECT_THAT(Bag(), IsEmpty());
  EXPECT_EQ(Progress().money(), 10);
}

TEST_F(MarketTest, TheSellerTakesTheWareOffTheStallAndIsPaid) {
  Open();
  Ask("how much is a jug?");
  EXPECT_THAT(Say(zoe_, "ok"), ElementsAre(HasSubstr("You have 5 coins left")));
  Run(1);
  EXPECT_THAT(Agent("Ann").holdings(), ElementsAre("jug_c"));
  Run(3);
  EXPECT_THAT(Agent("Ann").holdings(), IsEmpty());
  EXPECT_EQ(CountInRegion("jug"), 3);
  EXPECT_EQ(Agent("Ann").money(), 25);
  EXPECT_THAT(Ask("whats in my bag"), HasSubstr("in your bag jug"));
  EXPECT_THAT(Events("visitor_bought", "Ann"), SizeIs(1));
}

TEST_F(MarketTest, TheLastWaresStayForTheTownsfolk) {
  folder_.Write("market.toml", "money = 100\nsellers.Ann = ['jug']");
  Open();
  for (int i = 0; i < 6; ++i) Buy("jug");
  EXPECT_THAT(Bag(), SizeIs(6));
  EXPECT_EQ(CountInRegion("jug"), 2);
  EXPECT_THAT(Events("made", "Ann"), SizeIs(4));
}

TEST_F(MarketTest, AWareThatIsNamedAfterAPriceIsPricedToo) {
  Open();
  Ask("how much is a jug");
  EXPECT_THAT(Ask("and the cup?"), HasSubstr("one coin"));
}

TEST_F(MarketTest, OneWhoGivesWhatTheyLackHearsWhereToGetIt) {
  Open();
  EXPECT_THAT(
      Ask("here is your jug"),
      testing::AllOf(HasSubstr("do not see jug"), HasSubstr("5 coins")));
}

TEST_F(MarketTest, ASellerComesDownStepByStepToItsLowest) {
  Open();
  Ask("how much is a jug");
  EXPECT_THAT(Ask("ill give you 1 coin"), HasSubstr("4 coins, then"));
  EXPECT_THAT(Ask("thats too much"), HasSubstr("3 coins, then"));
  EXPECT_THAT(Ask("2"), HasSubstr("cannot go below 3"));
  EXPECT_THAT(Ask("how about 900"), HasSubstr("jug for 3 coins"));
  EXPECT_EQ(Progress().money(), 7);
}

TEST_F(MarketTest, NoOneBuysWithoutTheMoneyOrFromAfar) {
  Open();
  Buy("jug");
  Buy("jug");
  Ask("a cup please");
  EXPECT_THAT(Ask("yes"), HasSubstr("you have 0 coins"));
  ASSERT_OK(body().MoveVisitor(zoe_, Position("Ann") + Vec3{0, -15}));
  EXPECT_THAT(Ask("Ann, swap my jug for a cup"), HasSubstr("Come closer"));
  EXPECT_THAT(Bag(), ElementsAre("jug", "jug"));
}

TEST_F(MarketTest, BarterNeedsSomethingWorthAsMuch) {
  Open();
  Buy("cup");
  EXPECT_THAT(Ask("can i swap my cup for a jug"), HasSubstr("worth more"));
  EXPECT_THAT(Ask("swap my ring for a jug"), HasSubstr("do not see ring"));
  Buy("jug");
  EXPECT_THAT(Ask("ill trade you my jug for a cup"), HasSubstr("Done!"));
  EXPECT_THAT(Bag(), ElementsAre("cup", "cup"));
}

TEST_F(MarketTest, AnotherSaysWhoSellsIt) {
  Open();
  EXPECT_THAT(Ask("Bob, can I buy a jug"), HasSubstr("Go to Ann."));
  EXPECT_EQ(Ask("Bob, can I buy a ring"), "Bob> Eh?");
}

TEST_F(MarketTest, AGiftThatIsNotNamedIsAskedAbout) {
  Open();
  Buy("cup");
  EXPECT_THAT(Ask("Bob, here you go"), HasSubstr("Is that for me?"));
  EXPECT_THAT(Bag(), SizeIs(1));
  EXPECT_THAT(Ask("yes"), HasSubstr("Thank you for cup"));
  EXPECT_THAT(Bag(), IsEmpty());
  EXPECT_THAT(Events("made", "Bob"), SizeIs(1));
  Run(3);
  EXPECT_EQ(CountInRegion("cup"), 0);
}

TEST_F(MarketTest, AnOfferingLiesOnTheAltarThoughNoOneIsThere) {
  Open();
  Buy("cup");
  EXPECT_THAT(Ask("I offer the cup"), HasSubstr("is made at altar"));
  ASSERT_OK(body().MoveVisitor(zoe_, Position("Ann") + Vec3{14, 0}));
  Run(40);
  EXPECT_THAT(Ask("I offer the cup to the god"), HasSubstr("You lay cup"));
  EXPECT_THAT(Bag(), IsEmpty());
  EXPECT_EQ(CountInRegion("cup"), 1);
}

TEST_F(MarketTest, APlanGivesSellsAndPaysToAVisitor) {
  folder_.Write("plans.pdl", R"(
    action Treat() { plan {
      find nearest [guest] where Kind([guest], visitor)
      make [ring] as ring
      give [ring] to [guest] for 11 else { give [ring] to [guest] for 4 }
      pay 1.5 to [guest]
    } })");
  Open();
  ASSERT_OK(Calls(simulation()).AssignGoal("Ann", "Treat()"));
  Run(10);
  EXPECT_THAT(Events("goal_done", "Ann"), SizeIs(1));
  EXPECT_THAT(Bag(), ElementsAre("ring"));
  EXPECT_EQ(CountInRegion("ring"), 0);
  EXPECT_EQ(Progress().money(), 7.5);
  EXPECT_EQ(Agent("Ann").money(), 22.5);
}

TEST_F(MarketTest, ASellerWhoLikesAVisitorAsksLess) {
  folder_.Write("society.toml", R"x(
    [news.gift]
    event = "visitor_gave Give([who], [good])"
    for_whom = 10
    praise = 10)x");
  Open();
  for (int gifts = 0; gifts < 3; ++gifts) {
    Buy("cup");
    EXPECT_THAT(Ask("Ann, here is the cup"), HasSubstr("Thank you"));
    Run(600);
  }
  EXPECT_THAT(Ask("Ann, how much is a jug"),
              testing::ContainsRegex("[34] coins"));
  EXPECT_THAT(Talk("Ann", "how much is a jug", "Max"), HasSubstr("5 coins"));
}

TEST_F(MarketTest, WithoutAMarketEveryLineIsTheBots) {
  std::filesystem::remove(folder_.path() / "market.toml");
  Open();
  EXPECT_EQ(Ask("can I buy a jug"), "Ann> Eh?");
  EXPECT_EQ(Ask("what do I have"), "Ann> Eh?");
}

TEST_F(MarketTest, AScenarioHasItsOwnWordsAndExamples) {
  folder_.Write("visitors.toml", R"(
    phrases.price = "[price] gets you [good], matey."
    examples.buy = "shiver me a [good]")");
  Open();
  EXPECT_EQ(Ask("shiver me a cup"), "Ann> One coin gets you cup, matey.");
}

TEST_F(MarketTest, MistakesInItsFilesAreNamed) {
  folder_.Write("market.toml", "sellers.poter = ['letter']");
  folder_.Write("visitors.toml", "phrases.price = '[prize]'");
  const std::string mistakes(
      LoadScenario(folder_.path(), "library").status().message());
  EXPECT_THAT(mistakes, HasSubstr("did you mean `potter`?"));
  EXPECT_THAT(mistakes, HasSubstr("a good that has a `price`"));
  EXPECT_THAT(mistakes, HasSubstr("has no blank [prize]"));
}

}  // namespace
}  // namespace agora::agents
