#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/agents/village.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

constexpr absl::string_view kDeeds = R"(
  action Leave() { plan { walkTo tree } }
  action Join([other]) { plan { walkTo [other] } }
  action Insult([other]) { plan { deed insult to [other] } }
  action Speak([lines], [other]) { plan { speak [lines] } }
  action Opine([it]) { plan { speak opinion } }
  action Knead([good]) { plan { wait 1 } }
  action Idle() { plan { wait 500 } }
  action Thank([guest]) { plan { deed gift to [guest] } }
)";

constexpr absl::string_view kSociety = R"toml(
  tie_kinds.friend = { liking = 5 }
  tie_kinds.master = { liking = 3, back = "apprentice", also = "guild" }
  ties.Cy = { Bob = "friend", Ann = ["master", 1] }

  lines.gossip = ["[news].", { say = "No news.", last_resort = true }]
  lines.why = [{ when = "[emotion] = angry", say = "[cause]." }, { say = "I am calm.", last_resort = true }]
  lines.day = "[today]."
  lines.opinion = "[grounds]."
  lines.news_seen = "I saw that [what]"
  lines.news_heard = "[source] says that [what]"

  [news.insult]
  interest = 6
  for_whom = -4
  praise = -6
  tell = "[who] insulted [whom]"
  tell_to_me = "[who] insulted me"

  [news.gift]
  for_who = 5
  tell = "[who] thanked [whom]"

  [news.kneaded]
  event = "Knead([good])"
  interest = 0
  tell = "[who] kneaded a [good]"
  tell_mine = "I kneaded a [good]"
)toml";

constexpr absl::string_view kChat = R"(
  [society.talk]
  during = ["Idle"]
  [conversations.chat]
  rest_minutes = 0
  turns = [{ a = "One, [b]." }, { b = "Two, [other]." }, { c = "Three." }, { d = "Four." }, { a = "Five." }]
)";

class SocietyTest : public Village {
 protected:
  void Do(absl::string_view agent, absl::string_view goal, double seconds = 3) {
    Assign(agent, goal);
    Run(seconds);
  }

  // Ann insults Bob while Cy is far away.
  void Quarrel() {
    Start(kDeeds, kSociety);
    Do("Cy", "Leave()", 30);
    Do("Ann", "Insult(Bob)", 0.2);
  }

  std::string Speak(absl::string_view agent, absl::string_view lines,
                    absl::string_view other) {
    Do(agent, absl::StrCat("Speak(", lines, ",", other, ")"));
    return Said(agent).back();
  }

  double Number(absl::string_view formula) { return std::stod(Query(formula)); }

  void StartChatting() {
    Start(kDeeds, absl::StrCat(kSociety, kChat));
    for (const char* agent : {"Ann", "Bob", "Cy"}) Assign(agent, "Idle()");
  }

  std::vector<std::string> AllSaid() const {
    std::vector<std::string> lines;
    for (const v1::Event& event : AllEvents("said"))
      lines.push_back(event.text());
    return lines;
  }
};

TEST_F(SocietyTest, ATieImpliesItsCounterpart) {
  Start(kDeeds, kSociety);

  EXPECT_EQ(Query("Tie(Bob, Cy, friend), Tie(Cy, Ann, guild), Tie(Ann, Cy, "
                  "apprentice)"),
            "True");
  EXPECT_EQ(Number("Liking(Cy, Ann)"), 1);
  EXPECT_EQ(Number("Liking(Ann, Cy)"), 3);
  EXPECT_EQ(Number("Liking(Ann, Bob)"), 0);
}

TEST_F(SocietyTest, AnInsultAngersItsVictimWhoSaysWhy) {
  Quarrel();

  const v1::Agent bob = Agent("Bob");
  ASSERT_THAT(bob.feelings(), SizeIs(1));
  EXPECT_EQ(bob.feelings(0).emotion(), "anger");
  EXPECT_EQ(bob.feelings(0).toward(), "Ann");
  EXPECT_EQ(bob.feelings(0).cause(), "Ann insulted Bob");
  EXPECT_THAT(bob.feelings(0).intensity(), DoubleNear(5, 0.05));
  EXPECT_THAT(bob.mood(), DoubleNear(-1.5, 0.01));
  EXPECT_EQ(Speak("Bob", "why", "Cy"), "Ann insulted me.");
  EXPECT_EQ(Events("said", "Bob").back().about(), Events("deed")[0].id());
  EXPECT_EQ(Query("Ann(feeling)"), "shame");
}

TEST_F(SocietyTest, AngerFadesInHoursAndDislikeInDays) {
  Quarrel();
  const double dislike = Number("Liking(Bob, Ann)");
  EXPECT_LT(dislike, -1);

  Run(400);
  EXPECT_EQ(Speak("Bob", "why", "Cy"), "I am calm.");
  Do("Bob", "Opine(Ann)");
  EXPECT_EQ(Said("Bob").back(), "Ann insulted me.");

  Run((4 * 2400) - 400);
  EXPECT_THAT(Number("Liking(Bob, Ann)"), DoubleNear(dislike / 2, 0.01));
}

TEST_F(SocietyTest, NoOneKnowsWhatTheyNeitherSawNorWereTold) {
  Quarrel();
  EXPECT_THAT(Agent("Cy").news(), IsEmpty());

  // Too far off to hear.
  Speak("Bob", "gossip", "Cy");
  EXPECT_THAT(Agent("Cy").news(), IsEmpty());

  Do("Cy", "Join(Bob)", 180);
  Speak("Bob", "gossip", "Cy");
  ASSERT_THAT(Agent("Cy").news(), SizeIs(1));
  EXPECT_EQ(Agent("Cy").news(0).source(), "Bob");
  EXPECT_EQ(
      Query(
          "Feels(Cy, pity), FeelsToward(Cy, reproach, Ann), Knows(Cy, insult)"),
      "True");
  Run(180);
  EXPECT_EQ(Speak("Bob", "gossip", "Cy"), "No news.");
  EXPECT_EQ(Speak("Cy", "gossip", "stranger"),
            "Bob says that Ann insulted Bob.");
}

TEST_F(SocietyTest, OnlyTheDoerKnowsOfASmallDeedAndOnlyToday) {
  Start(kDeeds, kSociety);
  Do("Ann", "Knead(apple)");

  EXPECT_EQ(Speak("Ann", "day", "Bob"), "I kneaded a red apple.");
  EXPECT_THAT(Agent("Bob").news(), IsEmpty());
  Run(1700);
  Do("Ann", "Speak(day,Bob)");
  EXPECT_THAT(Said(), SizeIs(1));
}

TEST_F(SocietyTest, AnEventOfTheEngineIsNewsHoweverTheScenarioSpellsIt) {
  Play({"make [x] as apple\nwalkTo Bob\ngive [x] to Bob"}, 20, "", R"toml(
    news.present = { event = "gave Give([good], [whom])", for_whom = 4, praise = 4, tell = "[who] gave [whom] a [good]" }
  )toml");

  ASSERT_THAT(Agent("Bob").feelings(), SizeIs(1));
  EXPECT_EQ(Agent("Bob").feelings(0).emotion(), "gratitude");
  EXPECT_EQ(Agent("Bob").feelings(0).cause(), "Ann gave Bob a red apple");
}

TEST_F(SocietyTest, AllOfItOutlastsARestartAndAReload) {
  Quarrel();
  Do("Cy", "Join(Bob)", 30);
  Speak("Bob", "gossip", "Cy");
  const v1::Agent before = Agent("Cy");

  Restart();
  Reload(kDeeds, kSociety);
  const v1::Agent after = Agent("Cy");
  ASSERT_EQ(after.feelings_size(), before.feelings_size());
  EXPECT_THAT(after.feelings(0).intensity(),
              DoubleNear(before.feelings(0).intensity(), 0.01));
  EXPECT_THAT(after.mood(), DoubleNear(before.mood(), 0.01));
  EXPECT_EQ(after.news(0).DebugString(), before.news(0).DebugString());
  EXPECT_THAT(after.ties(1).liking(),
              DoubleNear(before.ties(1).liking(), 0.001));
  EXPECT_THAT(AllEvents("dormant"), IsEmpty());
}

TEST_F(SocietyTest, AVisitorsPartInTheNewsIsForgottenWithThem) {
  Start(kDeeds, kSociety);
  ASSERT_OK_AND_ASSIGN(const std::string id,
                       body().AddVisitor("Zoe Lee", Position("Ann")));
  Run(1);
  std::string zoe;
  for (const v1::Entity& one : simulation().inspector().ListEntities()) {
    if (one.id() == id) zoe = one.name();
  }
  Do("Ann", absl::StrCat("Thank(", zoe, ")"));
  ASSERT_OK(body().RemoveVisitor(id));
  Run(1);
  Restart();
  EXPECT_EQ(Speak("Bob", "gossip", "stranger"),
            "I saw that Ann thanked Zoe Lee.");

  EXPECT_TRUE(Calls(simulation()).ForgetVisitor("Zoe Lee"));
  EXPECT_THAT(Agent("Bob").news(), IsEmpty());
  EXPECT_THAT(Agent("Ann").feelings(), IsEmpty());
  for (const auto& [key, record] : simulation().inspector().Save().records) {
    EXPECT_THAT(key.kind, AllOf(Not("news"), Not("liking"), Not("visitor")));
  }
}

TEST_F(SocietyTest, ADirectorsNewsStaysText) {
  Start(kDeeds, kSociety);
  v1::TellNewsRequest request;
  request.set_agent("Ann");
  request.set_text(" the [who] of {a|b} has come! ");
  ASSERT_OK(Calls(simulation()).Make(request).status);

  EXPECT_EQ(Speak("Ann", "gossip", "Bob"), "The [who] of {a|b} has come!");
  Run(180);
  EXPECT_EQ(Speak("Bob", "gossip", "stranger"),
            "Ann says that the [who] of {a|b} has come!");
  request.set_text(std::string(301, 'a'));
  EXPECT_TRUE(
      absl::IsInvalidArgument(Calls(simulation()).Make(request).status));
}

TEST_F(SocietyTest, ThoseAtLeisureTakeTurnsAndSkipTheAbsent) {
  StartChatting();
  Run(25);

  EXPECT_THAT(AllSaid(),
              ElementsAre(HasSubstr("One, "), "Two, Ann.", "Three.", "Five."));
  EXPECT_GT(Number("Liking(Ann, Bob) + Liking(Ann, Cy)"), 3);
}

TEST_F(SocietyTest, TalkPausesWhileAVisitorSpeaks) {
  StartChatting();
  ASSERT_OK_AND_ASSIGN(const std::string zoe,
                       body().AddVisitor("Zoe", Position("Ann")));
  while (AllSaid().empty()) Run(0.5);
  for (int line = 0; line < 4; ++line) {
    ASSERT_OK(body().SayAsVisitor(zoe, "hm"));
    Run(5);
  }
  EXPECT_THAT(AllSaid(), SizeIs(1));

  Run(20);
  EXPECT_THAT(AllSaid(), Contains("Five."));
}

TEST_F(SocietyTest, AConversationEndsCleanlyWhenASpeakerIsRemoved) {
  StartChatting();
  while (AllSaid().empty()) Run(0.5);
  ASSERT_OK(Calls(simulation()).RemoveAgent("Ann"));
  Run(20);
  EXPECT_THAT(AllSaid(), SizeIs(1));

  Run(40);
  EXPECT_THAT(AllSaid(), Contains("Five."));
}

TEST_F(SocietyTest, NamesTheMistakesInItsTables) {
  const std::pair<const char*, const char*> cases[] = {
      {"ties.Ann = { Bobb = 3 }", "did you mean `Bob`"},
      {"tie_kinds.friend = {}\nties.Ann = { Bob = 'frend' }",
       "did you mean `friend`"},
      {"ties.Ann = { Bob = 11 }", "10"},
      {"news.a = { event = 'Nead([x])' }", "Knead"},
      {"news.a = { event = 'Knead([good])', tell = 'a [god]' }",
       "did you mean `good`"},
      {"news.a = { at = 9 }", "known_to"},
      {"news.a = { known_to = 'Ann', tell = '[who] saw a wolf' }",
       "found `who`"},
      {"news.a.when = 'Feels(Ann, angrry)'", "did you mean `angry`"},
      {"news.wolf.when = 'Knows(Ann, wolff)'", "did you mean `wolf`"},
      {"tie_kinds.friend = {}\nnews.a.when = 'Tie(Ann, Bob, freind)'",
       "did you mean `friend`"},
      {"news.a = { intrest = 9 }", "interest"},
      {"conversations.a = { turns = [{ e = 'Hi' }] }", "one of `a`"},
      {"conversations.a = { deed = 'row', turns = [{ a = 'Hi' }] }",
       "one of [news]"},
      {"society.talk.during = ['Idel']", "did you mean `Idle`"}};
  for (const auto& [toml, message] : cases) {
    EXPECT_THAT(Mistakes("action Knead([x]) { plan { wait 1 } }\naction Idle() "
                         "{ plan { wait 1 } }",
                         toml),
                HasSubstr(message));
  }
}

}  // namespace

}  // namespace agora::agents
