#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agora/v1/inspector.pb.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/agents/village.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

// The village starts at 8.
constexpr double kHour = 100;

constexpr absl::string_view kYear = R"(
  [calendar]
  weekdays = ["sun", "moon", "mars"]
  months = { frost = 3, thaw = 2 }
  starts = { weekday = "moon", month = "frost", day = 3 }
  feasts.fair = { month = "thaw", day = 2, days = 2 }
  feasts.market_day = { weekday = "mars" }
)";

constexpr absl::string_view kChores = R"(
  action Ring() { plan { say "Dong" } }
  action Hide() { plan { say "Hiding"
    wait 30 } }
  action Dawdle() { plan { wait 1000 } }
  action Cry() { plan { signal alarm
    clear signal Open(gate) } }
  facts { Open(gate) }
)";

class CalendarTest : public Village {
 protected:
  Calls calls() { return Calls(simulation()); }

  // The town's hours at which Ann rang.
  std::vector<int> Rings() const {
    std::vector<int> hours;
    for (const v1::Event& event : Events("said"))
      hours.push_back(8 + static_cast<int>(event.time() / kHour));
    return hours;
  }
};

TEST_F(CalendarTest, ConditionsReadTheDateAsTheDaysPass) {
  Start("", kYear);
  std::vector<std::string> dates;
  for (int day = 0; day < 4; ++day) {
    dates.push_back(absl::StrCat(Query("Day()"), " ", Query("Weekday()"), " ",
                                 Query("DayOfMonth()"), " ", Query("Month()"),
                                 " ", Query("DaysUntil(fair)")));
    Run(24 * kHour);
  }

  EXPECT_THAT(dates, ElementsAre("1 moon 3 frost 2", "2 mars 1 thaw 1",
                                 "3 sun 2 thaw 0", "4 moon 1 frost 0"));
  EXPECT_EQ(Query("Today(market_day), Today(frost), not Today(fair)"), "True");
}

TEST_F(CalendarTest, WithoutACalendarItsWordsAreTheScenariosOwn) {
  Start("facts { Day() = 7\n Today(Ann, busy) }");

  EXPECT_EQ(Query("Day()"), "7");
}

TEST_F(CalendarTest, ARoutineComesAtItsHoursOnItsDaysToItsPeople) {
  Start(kChores,
        absl::StrCat("routines.bell = { who = 'smith', at = [6, '9:30', 12], "
                     "on = 'market_day', goal = 'Ring()' }",
                     kYear));
  Run(48 * kHour);

  EXPECT_THAT(Rings(), ElementsAre(24 + 6, 24 + 9, 24 + 12));
  EXPECT_THAT(Said("Bob"), IsEmpty());
}

TEST_F(CalendarTest, ARoutineIsNotRepeatedByARestartOrByTurningTheClockBack) {
  Start(kChores, "routines.bell = { who = 'Ann', at = 9, goal = 'Ring()' }");
  Run(1.05 * kHour);
  Restart();
  Run(5);
  ASSERT_OK(calls().SetHour(8.5));
  Run(2 * kHour);

  EXPECT_THAT(Said(), SizeIs(1));
}

TEST_F(CalendarTest,
       ASignalCutsAGoalShortAtOnceAndHoldsPeopleUntilItIsCleared) {
  Start(kChores,
        "signals.rain = {}\nroutines.hide = { during = 'rain', goal = 'Hide()' "
        "}");
  Assign("Ann", "Dawdle()");
  Run(5);

  ASSERT_OK(calls().Signal("Rain", true));
  Run(0.5);
  EXPECT_EQ(Agent().goal(), "Hide()");
  EXPECT_EQ(Query("rain()", "Bob"), "True");

  Restart();
  Run(40);
  EXPECT_EQ(Agent().goal(), "Hide()");

  ASSERT_OK(calls().Signal("rain()", false));
  Run(2);
  EXPECT_EQ(Agent().goal(), "Dawdle()");
  EXPECT_EQ(Agent("Bob").goal(), "");
}

TEST_F(CalendarTest, APlanSetsAFactForAllAndClearsOneOfTheScenarios) {
  Start(kChores,
        "signals.alarm = {}\nroutines.ring = { who = 'Bob', upon = 'alarm', "
        "goal = 'Ring()' }");
  Assign("Ann", "Cry()");
  Run(60);
  Restart();

  EXPECT_THAT(Said("Bob"), ElementsAre("Dong"));
  EXPECT_EQ(Query("alarm(), not Open(gate), not Open([any])", "Cy"), "True");
}

TEST_F(CalendarTest, TheClockSetsASignalForAWhile) {
  Start("", "signals.fog = { at = 9, for_hours = 2 }");
  Run(2 * kHour);
  Restart();
  EXPECT_EQ(Query("fog() = True"), "True");

  Run(1.1 * kHour);
  EXPECT_EQ(Query("not fog()"), "True");
  EXPECT_THAT(AllEvents("signal_cleared"), SizeIs(1));
}

TEST_F(CalendarTest, ABuildersScriptGivesASignal) {
  Start("", "signals.rain = {}");
  v1::Observation seen;
  seen.mutable_signal()->set_fact("rain");
  seen.mutable_signal()->set_holds(true);
  simulation().Apply(seen);

  v1::Region region;
  simulation().inspector().Describe(region);
  ASSERT_EQ(region.facts_size(), 1);
  EXPECT_TRUE(region.facts(0).holds());
}

TEST_F(CalendarTest, RefusesWhatIsNoSignalAndWarnsOfOneThatNothingReads) {
  Start("", "signals.rain = {}");

  for (const char* fact :
       {"", "it rains", "Open([x])", "7", "Hour()", "Open(\"a\")"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(calls().Signal(fact, true).status()))
        << fact;
  }
  EXPECT_THAT(calls().Signal("rian", true)->warning(),
              HasSubstr("did you mean `rain`"));
  for (int i = 1; i < 256; ++i)
    ASSERT_OK(calls().Signal(absl::StrCat("lamp(", i, ")"), true));
  EXPECT_TRUE(absl::IsResourceExhausted(calls().Signal("rain", true).status()));
}

TEST_F(CalendarTest, NamesTheMistakesInItsTables) {
  const std::pair<const char*, const char*> cases[] = {
      {"routines.a = { goal = 'Ring()' }", "exactly one of `at`"},
      {"routines.a = { at = 25, goal = 'Ring()' }", "24"},
      {"routines.a = { at = 'noon', goal = 'Ring()' }", "an hour such as"},
      {"routines.a = { at = 9, who = 'smyth', goal = 'Ring()' }",
       "did you mean `smith`"},
      {"routines.a = { at = 9, on = 'fiar', goal = 'Ring()' }",
       "did you mean `fair`"},
      {"signals.rain = {}\nroutines.a = { upon = 'rian', goal = 'Ring()' }",
       "did you mean `rain`"},
      {"routines.a = { at = 9.30, goal = 'Ring()' }", "\"9:30\""},
      {"routines.a = { at = 9, when = 'Today(marketday)', goal = 'Ring()' }",
       "did you mean `market_day`"},
      {"routines.a = { at = 9, when = 'Weekday() = marss', goal = 'Ring()' }",
       "did you mean `mars`"},
      {"signals.Hour = {}", "computes"}};
  for (const auto& [toml, message] : cases) {
    EXPECT_THAT(Mistakes(kChores, absl::StrCat(toml, kYear)),
                HasSubstr(message));
  }
  EXPECT_THAT(Mistakes("",
                       "calendar = { months = { a = 3 }, feasts.b = { month = "
                       "'a', day = 4 } }"),
              HasSubstr("3"));
}

}  // namespace

}  // namespace agora::agents
