// The bots of the scenarios that ship.

#include <filesystem>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agents/features/talk/rules.h"
#include "agents/load_scenario.h"
#include "base/files.h"
#include "tests/agents/calls.h"
#include "tests/agents/features/talk/visit.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

class BotsTest : public Visit {
 protected:
  // Each line of the file is an agent, what it is asked and a part of its
  // answer, with tabs between them.
  void ExpectAnswers(const std::filesystem::path& path) {
    ASSERT_OK_AND_ASSIGN(const std::string table, ReadFile(path));
    for (const absl::string_view line :
         absl::StrSplit(table, '\n', absl::SkipEmpty())) {
      const std::vector<std::string> cells = absl::StrSplit(line, '\t');
      ASSERT_THAT(cells, SizeIs(3));
      EXPECT_THAT(Talk(cells[0], cells[1]), HasSubstr(cells[2])) << line;
    }
  }

  // Returns what is said until a reply of a few sentences is over.
  std::vector<std::string> Ask(const std::string& visitor,
                               absl::string_view text) {
    std::vector<std::string> said = Say(visitor, text);
    absl::c_move(Run(6), std::back_inserter(said));
    return said;
  }

  // Keeps the visitors at the agent's heels until it says `words`, for at most
  // ten minutes. Returns all that is said.
  std::vector<std::string> FollowUntil(const std::vector<std::string>& visitors,
                                       const std::string& agent,
                                       absl::string_view words) {
    std::vector<std::string> said;
    const auto is_last = [&](const std::string& line) {
      return absl::StartsWith(line, agent) && absl::StrContains(line, words);
    };
    for (int step = 0; step < 300 && absl::c_none_of(said, is_last); ++step) {
      for (const std::string& visitor : visitors) StepUpTo(visitor, agent);
      absl::c_move(Run(2), std::back_inserter(said));
    }
    EXPECT_TRUE(absl::c_any_of(said, is_last)) << words;
    return said;
  }
};

TEST(ShippedBotsTest, LoadWithoutWarningsAndHaveWordsForEveryNeed) {
  for (const char* folder : {"scenarios/agora", "scenarios/mill"}) {
    ASSERT_OK_AND_ASSIGN(const auto scenario, LoadScenario(folder, "library"));
    EXPECT_THAT(scenario->warnings, IsEmpty());
    for (const NeedSpec& need : scenario->needs) {
      const Value goal = need.goal.expression.operands[0].value;
      EXPECT_TRUE(
          scenario->settings.Get<TalkRules>().reasons.contains(need.name) &&
          scenario->settings.Get<TalkRules>().activities.contains(goal))
          << folder << ": " << scenario->symbols().Spelling(need.name);
    }
  }
}

TEST_F(BotsTest, AthensUnderstandsFreePhrasing) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  ASSERT_OK(Calls(simulation()).SetReserve("Myrto", "water", 0.4));
  Run(2);
  ExpectAnswers("tests/agents/features/talk/data/agora.tsv");
}

TEST_F(BotsTest, TheMillSpeaksGerman) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/mill"));
  ExpectAnswers("tests/agents/features/talk/data/mill.tsv");
}

TEST_F(BotsTest, MyrtoGreetsAVisitorByName) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  EXPECT_THAT(Ask(Arrive("Zoe Lee", "Myrto"), "Hello Myrto"),
              Contains(testing::AllOf(StartsWith("Myrto>"), HasSubstr("Zoe"))));
}

TEST_F(BotsTest, EveryoneCanSayWhatTheyAreDoingAndWhyAtAnyHour) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  for (int round = 0; round < 24; ++round) {
    Run(600);
    for (const v1::Agent& agent : simulation().inspector().ListAgents()) {
      EXPECT_THAT(Talk(agent.name(), "what are you doing"),
                  testing::AllOf(HasSubstr(", because "),
                                 Not(HasSubstr("talking with you")),
                                 Not(HasSubstr("it pleases me"))))
          << agent.goal();
    }
  }
  EXPECT_THAT(Events("goal_done", "Ariadne"), SizeIs(testing::Gt(20)));
}

TEST_F(BotsTest, ADistrictsPeopleSpeakOfTheirOwnPlaces) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora", /*population=*/28));
  EXPECT_THAT(Talk("Myrto-2", "where is the temple"),
              testing::ContainsRegex("Hephaestus about [1-5]?[0-9] paces"));
}

TEST_F(BotsTest, WithoutItsPlacesTheAgoraStillAnswers) {
  ASSERT_OK_AND_ASSIGN(const auto scenario,
                       LoadScenario("scenarios/agora", "library"));
  Simulation bare(scenario, {});
  for (const char* line : {"where is the temple", "take me to the fountain"}) {
    EXPECT_THAT(Calls(bare).Talk("Myrto", "Zoe", line).value_or(""),
                StartsWith("I know of no such place"));
  }
  EXPECT_THAT(Calls(bare).Talk("Myrto", "Max", "what is that").value_or(""),
              StartsWith("This is the Agora"));
}

TEST_F(BotsTest, ACitizenLeadsTheWayAndThenExplains) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  const std::string zoe = Arrive("Zoe", "Kleon");
  EXPECT_THAT(Ask(zoe, "kleon can u take me to the temple"),
              Contains(HasSubstr("Follow me to the Temple")));
  EXPECT_THAT(FollowUntil({zoe}, "Kleon", "Here we are"),
              Contains(HasSubstr("god of fire")));
  EXPECT_LT(GroundDistance(Position("Kleon"), Position("temple")), 13);
}

TEST_F(BotsTest, TheGuideGreetsOnlyNewcomers) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  const auto welcome = HasSubstr("welcome to the Agora");
  Arrive("Zoe", "Ariadne", {6, 0});
  EXPECT_THAT(Run(600), Contains(welcome).Times(1));
  Arrive("Max", "fountain", {6, 0});
  const std::vector<std::string> said = Run(900);
  EXPECT_THAT(said, Contains(welcome).Times(1));
  EXPECT_THAT(said, Contains(HasSubstr("Chaire, Max")));
}

TEST_F(BotsTest, TheGuideLeadsAClassAndAnswersOnTheWay) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  std::vector<std::string> pupils(30);
  for (size_t i = 0; i < pupils.size(); ++i) {
    pupils[i] = Arrive(absl::StrCat("Kid", i, " Pupil"), "Ariadne");
  }
  EXPECT_THAT(FollowUntil(pupils, "Ariadne", "welcome to the Agora"),
              Contains(HasSubstr("Chaire, Kid")).Times(1));
  Say(pupils[7], "Ariadne can you show us around");
  FollowUntil(pupils, "Ariadne", "Nine Spouts");
  Run(14);

  std::vector<std::string> said;
  for (const std::string& pupil : pupils) {
    for (const char* line :
         {"Ariadne where is the stoa?", "where is the stoa lol"}) {
      absl::c_move(Say(pupil, line), std::back_inserter(said));
    }
    EXPECT_EQ(Agent("Ariadne").activity(), "walking");
  }
  absl::c_move(Run(1.5), std::back_inserter(said));
  std::erase_if(
      said, [](const auto& line) { return !absl::StrContains(line, "Kid"); });
  ASSERT_THAT(said, SizeIs(pupils.size()));
  for (size_t i = 0; i < pupils.size(); ++i) {
    EXPECT_THAT(said[i], StartsWith(absl::StrCat("Ariadne> Kid", i, ": You")));
  }
  const std::vector<std::string> rest =
      FollowUntil(pupils, "Ariadne", "end of our tour");
  for (const char* sight :
       {"altar", "god of fire", "wheel", "Hermes", "Troy"}) {
    EXPECT_THAT(rest, Contains(testing::AllOf(StartsWith("Ariadne>"),
                                              HasSubstr(sight))));
  }
  EXPECT_THAT(Run(300), Not(Contains(HasSubstr("welcome to the Agora"))));
}

TEST_F(BotsTest, ATourEndsWhenAVisitorAsks) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  const std::string zoe = Arrive("Zoe", "Ariadne");
  Say(zoe, "Ariadne can you show me round");
  FollowUntil({zoe}, "Ariadne", "heart of Athens");
  EXPECT_THAT(Ask(zoe, "can we stop the tour now"),
              Contains(HasSubstr("we will stop here")));
  for (int step = 0; step < 100; ++step) {
    StepUpTo(zoe, "Ariadne");
    ASSERT_THAT(Run(2), Not(Contains(HasSubstr("Nine Spouts"))));
  }
  EXPECT_THAT(Ask(zoe, "Ariadne take me to the stoa"),
              Contains(HasSubstr("Follow me to the Painted Stoa")));
}

TEST_F(BotsTest, HeAndSheTellAManFromAWoman) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  Talk("Dion", "is Myrto married to Kleon");
  EXPECT_THAT(Talk("Dion", "where is he"), HasSubstr("Kleon"));
  EXPECT_THAT(Talk("Dion", "where is she"), HasSubstr("Myrto"));
}

TEST_F(BotsTest, AFollowUpIsAboutWhatWasLastNamed) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  Talk("Kleon", "who is Melitta");
  EXPECT_THAT(Talk("Kleon", "where is she"), HasSubstr("Melitta"));
  EXPECT_THAT(Talk("Kleon", "what is she doing"), HasSubstr("Melitta would"));
  EXPECT_THAT(Talk("Kleon", "take me there"),
              HasSubstr("Follow me to Melitta"));
  EXPECT_THAT(Talk("Kleon", "take me there", "Max"),
              HasSubstr("no such place"));
  Talk("Phaidra", "do you sell wine");
  EXPECT_THAT(Talk("Phaidra", "how much is it"), HasSubstr("wine I ask 2"));
  EXPECT_THAT(Talk("Phaidra", "and the appels?"), HasSubstr("apple I ask one"));
}

TEST_F(BotsTest, AVisitorHasAnOfferingBroughtToThePriest) {
  ASSERT_NO_FATAL_FAILURE(OpenFolder("scenarios/agora"));
  Run(60);
  const std::string zoe = Arrive("Zoe Lee", "Theodoros");
  EXPECT_THAT(Ask(zoe, "Theodoros, bless me"),
              Contains(HasSubstr("bring an offering")));

  StepUpTo(zoe, "Kleon");
  EXPECT_THAT(Ask(zoe, "Kleon, please bring an offering to the priest"),
              Contains(HasSubstr("Gladly, Zoe")));
  EXPECT_THAT(Talk("Kleon", "take a gift to the priest", "Max"),
              HasSubstr("another guest's gift"));
  EXPECT_THAT(
      FollowUntil({zoe}, "Kleon", "It is done, Zoe"),
      Contains(AllOf(StartsWith("Theodoros> "),
                     HasSubstr("take this handful of figs from Kleon"))));

  EXPECT_THAT(
      Ask(zoe, "Theodoros I did it"),
      AllOf(Contains(HasSubstr("received a handful of figs in your name")),
            Contains(HasSubstr("friend of Athens"))));
  EXPECT_THAT(Talk("Theodoros", "bless me", "Max"),
              HasSubstr("those who honour"));
}

}  // namespace
}  // namespace agora::agents
