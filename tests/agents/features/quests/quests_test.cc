// A visitor's way through quests.

#include "absl/strings/str_cat.h"
#include "agents/check/checks.h"
#include "agents/scenario/quiz.h"
#include "gmock/gmock.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/trade/fair.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr char kCupForBob[] = R"(
[steps.buy]
get = "cup"
from = "Ann"
task = "Buy a cup."
hints = ["Ann has some.", "Ask her."]
[steps.give]
bring = "cup"
to = "Bob"
task = "Bring it to me."
)";

constexpr char kQuestion[] = R"(
[steps.god]
question = "Who is the god of fire?"
answers = ["Hephaestus"]
reply = "He is lame."
)";

class QuestsTest : public Fair {
 protected:
  void Write(absl::string_view text) {
    folder_.Write("quests/test.toml",
                  absl::StrCat("title = 'A test'\ngiver = 'Bob'\n", text));
  }

  std::string Begin(absl::string_view text) {
    Write(text);
    Open();
    return Ask("Bob, can I help you?");
  }

  void BuyCup() {
    Ask("Ann, can I buy a cup");
    Ask("yes");
  }

  v1::QuestProgress Quest() {
    return Progress().quests().empty() ? v1::QuestProgress()
                                       : Progress().quests(0);
  }

  std::vector<std::string> OpenSteps() {
    std::vector<std::string> names;
    const v1::QuestProgress quest = Quest();
    for (const v1::OpenStep& step : quest.open_steps())
      names.push_back(step.name());
    return names;
  }

  std::string Mistakes(absl::string_view text) {
    Write(text);
    absl::StatusOr<ScenarioDraft> draft =
        DraftScenario(folder_.path(), "library");
    if (!draft.ok()) return draft.status().ToString();
    CheckThoroughly(*draft, "library");
    return std::string(draft->mistakes.ToStatus().message());
  }
};

TEST_F(QuestsTest, AnyoneSendsAVisitorToTheGiverWhoInvitesThem) {
  Write(absl::StrCat("offer = 'I am thirsty.'", kCupForBob));
  Open();
  EXPECT_THAT(Ask("Ann, what do I do now?"), HasSubstr("Bob has a task"));
  EXPECT_THAT(Ask("Bob, hello"), HasSubstr("Will you help me?"));
  EXPECT_THAT(Progress().quests(), IsEmpty());
  EXPECT_EQ(Ask("yeah"), "Bob> I am thirsty. Next: Buy a cup.");
}

TEST_F(QuestsTest, EachKindOfStepIsDoneInTurnAndRewardedOnce) {
  Begin(absl::StrCat(R"(reward = { money = 3, goods = ["ring"] }
    steps.talk = { talk = "potter", about = "kiln fire", task = "Ask.", reply = "Hot!" }
    steps.walk = { reach = "meadow", task = "Walk." }
    steps.click = { click = "altar", task = "Click." })",
                     kCupForBob));
  EXPECT_EQ(Ask("Ann, nice kiln"), "Ann> Eh?");
  EXPECT_THAT(Ask("Ann, is the kilns fire hot"), HasSubstr("Hot! Next: Walk."));
  ASSERT_OK(body().TouchAsVisitor(zoe_, *body().FindObject("altar")));
  ASSERT_OK(body().MoveVisitor(zoe_, Position("meadow")));
  Run(2);
  EXPECT_EQ(*body().TakeToldTo(zoe_), "Well done! Next: Click.");
  ASSERT_OK(body().TouchAsVisitor(zoe_, *body().FindObject("altar")));
  StepUpTo(zoe_, "Ann");
  BuyCup();
  EXPECT_THAT(Ask("Bob, here is the cup"), HasSubstr("with 5 of 5 points"));
  EXPECT_THAT(Ask("Bob, can I help you?"), HasSubstr("done every task"));
  EXPECT_THAT(Bag(), ElementsAre("ring"));
  EXPECT_EQ(Progress().money(), 12);
  EXPECT_EQ(Events("quest_finished", "Bob").size(), 1);
}

TEST_F(QuestsTest, ASceneStartsForAVisitorWhoWaitsForIt) {
  folder_.Write("scenes.toml", R"(
    [scenes.rite]
    title = "A rite"
    place = "altar"
    roles = { leader = "Ann", guest = "visitor" }
    steps = [{ say = "Begin." }, { say = "End." }])");
  Begin("steps.join = { scene = 'rite', at = 'altar', task = 'Wait.' }");
  Run(200);
  EXPECT_THAT(Events("scene_started", "Ann"), IsEmpty());
  ASSERT_OK(body().MoveVisitor(zoe_, Position("Ann") + Vec3{14, 0}));
  Run(200);
  EXPECT_TRUE(Quest().finished());
  EXPECT_EQ(Events("scene_started", "Ann").size(), 1);
}

TEST_F(QuestsTest, StepsComeInAnyOrderOrBranch) {
  Begin(R"(
    steps.a = { talk = "Ann", about = "apples", task = "A." }
    steps.b = { talk = "Ann", about = "bees", task = "B.", any_order = true }
    steps.c = { talk = "Ann", about = "cats", task = "C." }
    steps.d = { talk = "Ann", about = "dogs", task = "D.", instead_of = "c" }
    steps.e = { talk = "Ann", about = "eels", task = "E.", only_if = "c" }
    steps.f = { talk = "Ann", about = "frogs", task = "F.", only_if = "d" })");
  EXPECT_THAT(OpenSteps(), ElementsAre("a", "b"));
  Ask("Ann, bees");
  EXPECT_THAT(Ask("Ann, apples"), HasSubstr("choose one: C. D."));
  Ask("Ann, dogs");
  EXPECT_THAT(OpenSteps(), ElementsAre("f"));
  EXPECT_THAT(Ask("Ann, frogs"), HasSubstr("4 of 4 points"));
}

TEST_F(QuestsTest, AGoodThatIsBroughtEarlyStillCounts) {
  Begin(
      absl::StrCat("steps.talk = { talk = 'Ann', about = 'kiln', task = 'A.' }",
                   kCupForBob));
  BuyCup();
  Ask("Bob, here is the cup");
  EXPECT_THAT(Ask("Ann, the kiln"), HasSubstr("You have finished"));
}

TEST_F(QuestsTest, AnyoneGivesTheNextHintAndThreeMeanStuck) {
  Begin(kCupForBob);
  EXPECT_THAT(
      Ask("Bob, what do I do now?"),
      AllOf(HasSubstr("Buy a cup. Ann has some."), HasSubstr(" m away")));
  EXPECT_THAT(Ask("Ann, I'm stuck"), HasSubstr("Ask her."));
  EXPECT_FALSE(Quest().stuck());
  Ask("Ann, hint pls");
  EXPECT_EQ(Quest().hints(), 3);
  EXPECT_TRUE(Quest().stuck());
  BuyCup();
  EXPECT_FALSE(Quest().stuck());
  Run(300);
  EXPECT_TRUE(Quest().stuck());
}

TEST_F(QuestsTest, NoSpendingOrGivingMakesADeadEnd) {
  Begin(
      absl::StrCat("advance.goods = ['letter']\n",
                   "steps.post = { bring = 'letter', to = 'Ann', task = 'A.' }",
                   kCupForBob));
  Ask("Bob, here is the letter");
  EXPECT_THAT(Ask("Bob, im stuck"), HasSubstr("here is another"));
  Ask("Ann, here is the letter");
  for (const char* line : {"buy a jug", "yes", "buy a jug", "yes"}) Ask(line);
  ASSERT_EQ(Progress().money(), 0);
  EXPECT_THAT(Ask("im stuck"), HasSubstr("here is one coin more"));
  Ask("im stuck");
  EXPECT_EQ(Progress().money(), 1);
}

TEST_F(QuestsTest, KeepingToTheBudgetEarnsPoints) {
  Begin("budget = 4\nsteps.buy = { get = 'jug', task = 'Buy.' }");
  Ask("Ann, buy a jug");
  EXPECT_THAT(Ask("yes"), HasSubstr("one coin more than your budget"));
  EXPECT_EQ(Quest().score(), 1);
  for (const char* line : {"can I help", "im stuck"}) Talk("Bob", line, "Max");
  Talk("Ann", "how much is a jug", "Max");
  EXPECT_THAT(Talk("Ann", "4 coins", "Max"), HasSubstr("3 of 3 points"));
}

TEST_F(QuestsTest, AWrongAnswerCostsAPointAndAQuestionBackNone) {
  Begin(absl::StrCat(kQuestion, "[steps.more]\nif_wrong = 'god'\n",
                     "talk = 'Ann'\ntask = 'Revise.'"));
  EXPECT_EQ(Ask("who is the king"), "Bob> No one.");
  EXPECT_THAT(Ask("i dont know"), HasSubstr("god of fire?"));
  EXPECT_THAT(Ask("zeus"), HasSubstr("Not quite"));
  EXPECT_THAT(Ask("is it hefestus?"),
              HasSubstr("right! He is lame. Next: Revise."));
  EXPECT_EQ(Quest().score(), 1);
}

TEST_F(QuestsTest, AfterTheLastTryTheAnswerIsTold) {
  Begin(kQuestion);
  Ask("zeus");
  Ask("not hephaestus");
  EXPECT_THAT(Ask("ares"), AllOf(HasSubstr("The answer is: Hephaestus"),
                                 HasSubstr("0 of 2 points")));
}

TEST_F(QuestsTest, InCompanyNothingOfAQuizIsSaidAloud) {
  Write(kQuestion);
  Open();
  for (const char* name : {"Max", "Kim", "Lou"}) Arrive(name, "Bob");
  EXPECT_EQ(Ask("Bob, can I help?"), "");
  EXPECT_EQ(*body().TakeToldTo(zoe_), "Who is the god of fire?");
  EXPECT_EQ(Ask("im stuck"), "");
  EXPECT_EQ(*body().TakeToldTo(zoe_), "Who is the god of fire?");
  EXPECT_EQ(Ask("Max this is fun"), "");
  ASSERT_OK(body().WriteAsVisitor(zoe_, "Bob", "hephaistos"));
  EXPECT_EQ(Hear(1), "");
  EXPECT_THAT(*body().TakeToldTo(zoe_), HasSubstr("2 of 2 points"));
}

TEST_F(QuestsTest, ProgressOutlastsALogoutAndAnEditOfTheQuest) {
  Begin(kCupForBob);
  BuyCup();
  ASSERT_OK(body().RemoveVisitor(zoe_));
  Run(1000);
  Write(absl::StrCat(kCupForBob, kQuestion));
  Reload();
  EXPECT_FALSE(Progress().here());
  EXPECT_LT(Quest().seconds(), 20);
  zoe_ = Arrive("Zoe", "Bob");
  EXPECT_EQ(Hear(2), "Bob> Next: Bring it to me.");
  EXPECT_THAT(Ask("Bob, here is the cup"), HasSubstr("god of fire"));
}

TEST_F(QuestsTest, AForgottenVisitorLeavesNothing) {
  Begin(kCupForBob);
  BuyCup();
  ASSERT_OK(body().RemoveVisitor(zoe_));
  Run(5);
  EXPECT_TRUE(Calls(simulation()).ForgetVisitor("zoe"));
  EXPECT_THAT(ProgressIn(simulation()).visitors(), IsEmpty());
  for (const auto& [key, record] : simulation().inspector().Save().records) {
    EXPECT_EQ(key.visitor, "") << key.kind;
  }
}

TEST_F(QuestsTest, CheckFindsAQuestThatCannotBeFinished) {
  EXPECT_EQ(Mistakes(kCupForBob), "");
  const std::pair<const char*, const char*> cases[] = {
      {"", "expected 1 to 100 steps"},
      {"steps.a = { task = 'A.' }", "needs just one of talk, reach"},
      {"steps.a = { talk = 'Anne', task = 'A.' }", "did you mean `Ann`?"},
      {"steps.a = { reach = 'medow', task = 'A.' }", "did you mean `meadow`?"},
      {"steps.a = { click = 'meadow', task = 'A.' }", "cannot be clicked"},
      {"steps.a = { scene = 'rite', task = 'A.' }", "unknown scene"},
      {"steps.a = { get = 'ring', task = 'A.' }", "cannot get `ring`"},
      {"steps.a = { get = 'jug', from = 'Bob', task = 'A.' }",
       "`Bob` does not sell"},
      {"steps.a = { bring = 'cup', task = 'A.' }", "`to`"},
      {"steps.a = { bring = 'cup', to = 'stall', task = 'A.' }", "`altars`"},
      {"steps.a = { talk = 'Ann', after = 'a', task = 'A.' }", "a step above"},
      {"budget = 2\nsteps.a = { get = 'jug', task = 'A.' }", "goods cost 3"},
      {"steps.a = { question = 'Q?' }", "at least one answer"},
      {"steps.a = { question = 'Q?', answers = '?!' }", "not be marked right"},
      {"steps.a = { question = 'Q?', answers = 'x', choices = ['y', 'z'] }",
       "none of the choices"},
  };
  for (const auto& [text, mistake] : cases) {
    EXPECT_THAT(Mistakes(text),
                AllOf(HasSubstr("test.toml"), HasSubstr(mistake)));
  }
}

TEST(QuizTest, MarksAChildsSpelling) {
  VisitorLanguage words;
  words.Read(TomlFile::Parse("", "visitors.toml")->root());
  const auto is_right = [&](const Quiz& quiz, const char* line) {
    return MarkAnswer(quiz, quiz.choices, line, words) == Marking::kRight;
  };
  const Quiz god = {.answers = {"Hephaestus", "the god of fire"}};
  for (const char* line : {"HEFESTUS!", "i think its hephestos", "fire god"}) {
    EXPECT_TRUE(is_right(god, line)) << line;
  }
  for (const char* line :
       {"hermes", "the god of war", "it isn't hephaestus",
        "zeus ares hermes hephaestus apollo hades poseidon"}) {
    EXPECT_FALSE(is_right(god, line)) << line;
  }
  const Quiz number = {.answers = {"6"}};
  EXPECT_TRUE(is_right(number, "six obols"));
  EXPECT_FALSE(is_right(number, "60"));
  EXPECT_FALSE(is_right(number, "4 5 6 7"));
  EXPECT_FALSE(
      is_right({.answers = {"Athena"}, .wrong = {"Athens"}}, "athens"));

  const Quiz choice = {.answers = {"with honey"},
                       .choices = {"with salt", "with honey", "with a fig"}};
  for (const char* line : {"b", "B)", "its b", "2", "honey", "hunny"}) {
    EXPECT_TRUE(is_right(choice, line)) << line;
  }
  for (const char* line : {"a", "salt or honey", "a b", "not honey", "with"}) {
    EXPECT_FALSE(is_right(choice, line)) << line;
  }
}

TEST(QuizTest, NeighboursHearTheChoicesInOtherOrders) {
  const Quiz quiz = {.choices = {"a", "b", "c"}};
  std::set<std::vector<std::string>> orders;
  for (int i = 0; i < 30; ++i) orders.insert(ChoicesFor(quiz, absl::StrCat(i)));
  EXPECT_EQ(orders.size(), 6);
}

}  // namespace
}  // namespace agora::agents
