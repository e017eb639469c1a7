// Who answers a visitor, and for how long.

#include <iterator>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/talk/visit.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

using AttentionTest = Visit;

constexpr char kPacing[] =
    "action Pace() { plan { walkTo tower; walkTo well } }";
constexpr char kDrinking[] =
    "action Drink() { plan { sip until Sated(thirst) } }";
constexpr char kWorker[] = "roles.keeper.work = 'Pace()'\n";
constexpr char kThirst[] = R"(
  activities.sip = { hourly = { water = 1 } }
  [needs.thirst]
  goal = 'Drink()'
  reserve = 'water'
  hourly = 0
  comfort = [0.5, 0.9]
  urgent = 0.2)";

// --- Who answers ---

TEST_F(AttentionTest, OnlyTheNearestAnswersALineWithoutAName) {
  ASSERT_NO_FATAL_FAILURE(Open());
  EXPECT_THAT(Say(Arrive("Zoe", "Bob"), "hello"),
              ElementsAre("Bob> Good day."));
  EXPECT_THAT(Run(60), IsEmpty()) << "no NPC answers an NPC";
}

TEST_F(AttentionTest, ANameCarriesAsFarAsTheVoice) {
  ASSERT_NO_FATAL_FAILURE(Open());
  const std::string zoe = Arrive("Zoe", "Ann", {0, -15});
  EXPECT_THAT(Say(zoe, "hello"), IsEmpty());
  EXPECT_THAT(Say(zoe, "hello Bob", v1::VOLUME_WHISPER), IsEmpty());
  EXPECT_THAT(Say(zoe, "hello Bob"), ElementsAre("Bob> Good day."));
  ASSERT_OK(body().MoveVisitor(zoe, Position("Ann") + Vec3{0, -25}));
  EXPECT_THAT(Say(zoe, "hello Bob", v1::VOLUME_SHOUT), IsEmpty());
}

TEST_F(AttentionTest, ACharacterAnswersToAnyPartOfItsName) {
  const ScratchFolder folder;
  folder.Write("scenario.toml", R"(
    title = "Mill"
    roles.miller.bot = "plain"
    cast.Bob = { role = "miller", sex = "male", display_name = "Old Bob the Miller" })");
  folder.Write("world.toml", "ground.size = [64, 64]");
  folder.Write("talk.toml", "replies.pause_seconds = 0");
  folder.Write("bots/plain/plain.aiml",
               absl::StrCat("<aiml>", Category("HELLO", "Good day."),
                            Category("*", "Eh?"), "</aiml>"));
  ASSERT_NO_FATAL_FAILURE(OpenFolder(folder.path()));
  const std::string zoe = Arrive("Zoe", "Bob", {0, -15});
  EXPECT_THAT(Say(zoe, "the sun is hot"), IsEmpty());
  for (const char* line :
       {"bob, hello", "hello, MILLER", "Old Bob the Miller, hello"}) {
    EXPECT_THAT(Say(zoe, line), ElementsAre("Bob> Good day.")) << line;
    Run(300);  // It listens to whoever spoke last for a while.
  }
}

TEST_F(AttentionTest, NamesAreWholeWordsInAnyCase) {
  ASSERT_NO_FATAL_FAILURE(Open());
  const std::string zoe = Arrive("Zoe", "Ann", {0, -10});
  EXPECT_THAT(Say(zoe, "hello Annabel, I cannot bobsleigh"), IsEmpty());
  EXPECT_THAT(Say(zoe, "hello aNN!"), ElementsAre("Ann> Good day."));
}

TEST_F(AttentionTest, TheNameThatOpensALineWinsAndIsNoPartOfTheQuestion) {
  ASSERT_NO_FATAL_FAILURE(Open({.aiml = Category("WHO IS *", "<star/>!")}));
  const std::string zoe = Arrive("Zoe", "Ann");
  EXPECT_THAT(Say(zoe, "Bob, who is Ann?"), ElementsAre("Bob> Ann!"));
  EXPECT_THAT(Say(zoe, "who is Cy, Bob?"), ElementsAre("Bob> Cy!"));
}

TEST_F(AttentionTest, ATalkGoesOnWithoutTheNameUntilAnotherIsNamed) {
  ASSERT_NO_FATAL_FAILURE(Open());
  const std::string zoe = Arrive("Zoe", "Ann");
  Say(zoe, "hello Bob");
  EXPECT_THAT(Say(zoe, "hello"), ElementsAre("Bob> Good day."));
  Say(zoe, "hello Ann");
  EXPECT_THAT(Say(zoe, "hello"), ElementsAre("Ann> Good day."));
  Run(2);
  EXPECT_EQ(Agent("Bob").goal(), "");
}

TEST_F(AttentionTest, OnlyItsNameWakesASleeper) {
  ASSERT_NO_FATAL_FAILURE(
      Open({.pdl = "action Nap() { plan { sleep for 500 } }",
            .settings = "activities.sleep = {}"}));
  ASSERT_OK(Calls(simulation()).AssignGoal("Ann", "Nap()"));
  Run(2);
  const std::string zoe = Arrive("Zoe", "Ann", {-3, 0});
  EXPECT_THAT(Say(zoe, "hello"), IsEmpty());
  EXPECT_EQ(Agent("Ann").activity(), "sleep");
  EXPECT_THAT(Say(zoe, "hello Ann"), ElementsAre("Ann> Good day."));
  EXPECT_EQ(Agent("Ann").activity(), "standing");
}

// --- Stopping and going on ---

TEST_F(AttentionTest, StopsFacesTheVisitorAndGoesOnAfterSilence) {
  ASSERT_NO_FATAL_FAILURE(Open({.pdl = kPacing, .settings = kWorker}));
  const Vec3 visitor = Position("Ann") + Vec3{4, -4};
  Say(Arrive("Zoe", "Ann", {4, -4}), "hello Ann");
  Run(2);
  const Vec3 stop = Position("Ann");
  Run(25);
  EXPECT_EQ(Position("Ann"), stop);
  EXPECT_NEAR(Entity("Ann").heading_radians(), HeadingTo(stop, visitor), 0.05);
  Run(6);
  EXPECT_EQ(Agent("Ann").goal(), "Pace()");
}

TEST_F(AttentionTest, GoesOnAtOnceWhenTheVisitorLeavesOrSaysGoodbye) {
  ASSERT_NO_FATAL_FAILURE(Open({.pdl = kPacing, .settings = kWorker}));
  const std::string zoe = Arrive("Zoe", "Ann");
  const auto goal_after = [&](const auto& parting) {
    StepUpTo(zoe, "Ann");
    Say(zoe, "hello Ann");
    Run(2);
    EXPECT_EQ(Agent("Ann").motive(), "visitor");
    parting();
    Run(2);
    return Agent("Ann").goal();
  };
  EXPECT_EQ(goal_after([&] { Say(zoe, "bye"); }), "Pace()");
  EXPECT_EQ(goal_after([&] { EXPECT_OK(body().MoveVisitor(zoe, {128, 100})); }),
            "Pace()");
  EXPECT_EQ(goal_after([&] { EXPECT_OK(body().RemoveVisitor(zoe)); }),
            "Pace()");
}

TEST_F(AttentionTest, AnUrgentNeedEndsTheTalkPolitely) {
  ASSERT_NO_FATAL_FAILURE(Open({.pdl = kDrinking,
                                .settings = kThirst,
                                .talk = "reasons.thirst = 'I am parched'"}));
  const std::string zoe = Arrive("Zoe Lee", "Ann");
  Say(zoe, "hello");
  ASSERT_OK(Calls(simulation()).SetReserve("Ann", "water", 0.4));
  EXPECT_THAT(Run(2), IsEmpty());
  ASSERT_OK(Calls(simulation()).SetReserve("Ann", "water", 0.1));
  EXPECT_THAT(Run(2), ElementsAre("Ann> Sorry, Zoe: I am parched."));
  EXPECT_THAT(Say(zoe, "hello Ann"), ElementsAre("Ann> Good day."));
  EXPECT_EQ(Agent("Ann").goal(), "Drink()");
}

TEST_F(AttentionTest, NoOneHoldsAnAgentForEver) {
  for (const bool says_goodbye : {false, true}) {
    ASSERT_NO_FATAL_FAILURE(Open({.pdl = kPacing, .settings = kWorker}));
    const std::string zoe = Arrive("Zoe", "Ann");
    std::vector<std::string> said;
    for (int line = 0; line < 36; ++line) {
      StepUpTo(zoe, "Ann");
      EXPECT_THAT(Say(zoe, "hello Ann"), Contains("Ann> Good day."));
      absl::c_move(Run(9), std::back_inserter(said));
      if (says_goodbye) Say(zoe, "Ann, bye");
      absl::c_move(Run(1), std::back_inserter(said));
    }
    if (!says_goodbye) {
      EXPECT_THAT(said, ElementsAre("Ann> Time is up, Zoe."));
    }
    const auto is_pace = [](const v1::Event& goal) {
      return goal.name() == "Pace()";
    };
    EXPECT_GE(absl::c_count_if(Events("goal_done", "Ann"), is_pace), 2);
  }
}

// --- Company ---

TEST_F(AttentionTest, EachOfAClassIsAnsweredByNameAndTheirChatterIsNot) {
  ASSERT_NO_FATAL_FAILURE(Open());
  std::vector<std::string> pupils;
  std::vector<std::string> answers;
  for (int i = 0; i < 30; ++i) {
    pupils.push_back(
        Arrive(absl::StrCat("Kid", i, " Pupil"), "Ann", Turned({3}, i * 0.2)));
    answers.push_back(absl::StrCat("Ann> Kid", i, ": Good day."));
  }
  for (const std::string& pupil : pupils) {
    ASSERT_OK(body().SayAsVisitor(pupil, "Hello Ann"));
  }
  EXPECT_EQ(Run(0.1), answers);
  for (const std::string& pupil : pupils) {
    EXPECT_THAT(Say(pupil, "hello everyone"), IsEmpty());
  }
  EXPECT_THAT(Events("goal_started", "Ann"), SizeIs(1));
}

TEST_F(AttentionTest, InACrowdOnlyTheOneWhoWasAskedNeedsNoName) {
  ASSERT_NO_FATAL_FAILURE(Open({.aiml = Category("YES", "Here.")}));
  const std::string zoe = Arrive("Zoe", "Ann");
  const std::string max = Arrive("Max", "Ann");
  Arrive("Eve", "Ann");
  Arrive("Ida", "Ann");
  Say(zoe, "Ann, offer");
  EXPECT_THAT(Say(max, "yes"), IsEmpty());
  EXPECT_THAT(Say(zoe, "lol"), IsEmpty());
  EXPECT_THAT(Say(zoe, "yes"), ElementsAre("Ann> Zoe: Here."));
  EXPECT_THAT(Say(zoe, "yes"), IsEmpty());
}

TEST_F(AttentionTest, TwoFriendsAreAnsweredOnlyWhenItMakesSense) {
  ASSERT_NO_FATAL_FAILURE(Open({.aiml = Category("PSST *", R"(<puzzled/>What?
           <remember fact='said([visitor], [words])'><star/></remember>)") +
                                        Category("LAST", "<request/>")}));
  const std::string zoe = Arrive("Zoe", "Ann");
  Arrive("Max", "Ann");
  EXPECT_THAT(Say(zoe, "hello"), ElementsAre("Ann> Zoe: Good day."));
  EXPECT_THAT(Say(zoe, "hello Max"), IsEmpty());
  EXPECT_THAT(Say(zoe, "is it lunch yet"), IsEmpty());
  EXPECT_THAT(Say(zoe, "psst a secret"), IsEmpty());
  EXPECT_THAT(Agent("Ann").memory(), IsEmpty());
  EXPECT_THAT(Say(zoe, "last"), ElementsAre("Ann> Zoe: hello"));
}

TEST_F(AttentionTest, AReplyThatStartsWithAPlanHasTheNameInCompany) {
  Open({.aiml = Category("THINK", R"x(<run plan="Ponder()"/>Got it.)x"),
        .pdl = "plan Ponder() { wait 1 }"});
  const std::string zoe = Arrive("Zoe", "Ann");
  Arrive("Max", "Ann");
  Say(zoe, "Ann, think");
  EXPECT_THAT(Run(3), ElementsAre("Ann> Zoe: Got it."));
}

TEST_F(AttentionTest, VisitorsWhoShareAFirstNameAreToldApart) {
  ASSERT_NO_FATAL_FAILURE(Open());
  Arrive("Zoe Lee", "Ann");
  EXPECT_THAT(Say(Arrive("Zoe Kim", "Ann"), "hello Ann"),
              ElementsAre("Ann> Zoe Kim: Good day."));
}

TEST_F(AttentionTest, AFloodIsCutShortAndDelaysNoOneElse) {
  ASSERT_NO_FATAL_FAILURE(Open());
  const std::string zoe = Arrive("Zoe", "Ann");
  for (int line = 0; line < 500; ++line) {
    ASSERT_OK(body().SayAsVisitor(zoe, "hello Ann"));
  }
  const std::vector<std::string> said = Say(Arrive("Max", "Ann"), "hello Ann");
  ASSERT_THAT(said, SizeIs(9));
  EXPECT_EQ(said.back(), "Ann> Max: Good day.");
  Run(2);
  EXPECT_THAT(Say(zoe, "hello Ann"), SizeIs(1));
  EXPECT_THAT(Say(zoe, "hello Ann"), IsEmpty());
}

// --- A plan starts the dialog ---

constexpr char kGreeting[] = R"(
  action Greet() { plan {
    find nearest [v] where Kind([v], visitor)
    talkTo [v] as other about "welcome " [v] else { say "cannot"; return }
    say "done"
  } })";

TEST_F(AttentionTest, APlanTalksWithANamedBotUntilTheTalkEnds) {
  ASSERT_NO_FATAL_FAILURE(
      Open({.other_aiml = Category("WELCOME *", "Welcome, <star/>.") +
                          Category("HELLO", "Other day."),
            .pdl = kGreeting}));
  const std::string zoe = Arrive("Zoe Lee", "Ann", {0, -10});
  Run(1);
  ASSERT_OK(Calls(simulation()).AssignGoal("Ann", "Greet()"));
  EXPECT_THAT(Run(1), ElementsAre("Ann> Welcome, Zoe Lee."));
  EXPECT_THAT(Say(zoe, "hello"), ElementsAre("Ann> Other day."));
  EXPECT_EQ(Talk("Ann", "hello"), "Other day.");
  EXPECT_THAT(Run(35), ElementsAre("Ann> done"));
  EXPECT_THAT(Events("goal_interrupted", "Ann"), IsEmpty());
  EXPECT_THAT(Say(zoe, "hello Ann"), ElementsAre("Ann> Good day."));
}

TEST_F(AttentionTest, APlanDoesNotBreakIntoAnotherTalk) {
  ASSERT_NO_FATAL_FAILURE(Open({.pdl = kGreeting}));
  Say(Arrive("Zoe", "Bob"), "hello");
  ASSERT_OK(Calls(simulation()).AssignGoal("Ann", "Greet()"));
  EXPECT_THAT(Run(2), ElementsAre("Ann> cannot"));
}

TEST_F(AttentionTest, ALongReplyIsSplitAtSentenceEndsWithoutItsMarkup) {
  std::string story;
  for (int i = 0; i < 60; ++i) story += "Ἡ <b>ἀγορά</b> εἶναι μεγάλη. ";
  ASSERT_NO_FATAL_FAILURE(Open({.aiml = Category("STORY", story)}));
  const std::vector<std::string> said = Say(Arrive("Zoe", "Ann"), "story");
  EXPECT_THAT(said, SizeIs(3));
  EXPECT_THAT(said, Each(testing::AllOf(
                        SizeIs(testing::Le(1023)), StartsWith("Ann> Ἡ ἀγορά"),
                        testing::EndsWith("."), Not(HasSubstr("<")))));
}

}  // namespace
}  // namespace agora::agents
