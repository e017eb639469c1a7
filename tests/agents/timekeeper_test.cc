// The hour, as opening hours and a region's sun set it.

#include <cmath>
#include <numbers>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "agents/load_scenario.h"
#include "agents/space/messages.h"
#include "bridge/embedded/embedded_run.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/agents/calls.h"
#include "tests/agents/village.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

TEST(OpeningHoursTest, EachMorningFindsTheTownRestedFedAndAwake) {
  ASSERT_OK_AND_ASSIGN(auto scenario,
                       LoadScenario("scenarios/agora", "library"));
  ASSERT_OK_AND_ASSIGN(const bridge::TownPlan plan,
                       bridge::TownPlan::Create(scenario));
  bridge::EmbeddedRun run(plan, /*seed=*/1);
  v1::SetClockRequest hours;
  hours.set_hour(8);
  hours.mutable_opening_hours()->set_from_hour(8);
  hours.mutable_opening_hours()->set_to_hour(17);
  ASSERT_OK(Calls(run.simulation()).Make(hours).status);

  for (int day = 1; day <= 5; ++day) {
    run.RunUntil((day * scenario->day_length * 9 / 24) + absl::Seconds(1));
    ASSERT_NEAR(run.simulation().inspector().ClockDays(), day + (8.0 / 24),
                0.01);
    for (const v1::Agent& agent : run.simulation().inspector().ListAgents()) {
      EXPECT_THAT(agent.needs(), testing::IsEmpty()) << agent.name() << day;
    }
  }
  for (const v1::Event& event : run.simulation().TakeEvents()) {
    if (!event.reason().starts_with("sleep is")) continue;
    const double lived = absl::FDivDuration(absl::Seconds(event.time()),
                                            scenario->day_length / 24);
    EXPECT_GT(8 + std::fmod(lived, 9), 16) << event.agent() << " went to bed";
  }
}

v1::Observation SunAt(double hour, bool fixed = false) {
  v1::Observation seen;
  seen.mutable_sun()->set_hour(std::fmod(hour, 24));
  seen.mutable_sun()->set_fixed(fixed);
  return seen;
}

// On a circle that leans to the south, as far as a script's six decimals say.
v1::Observation SunToward(double hour) {
  const double angle = (hour - 6) * std::numbers::pi / 12;
  const auto rounded = [](double x) { return std::round(x * 1e6) / 1e6; };
  v1::Observation seen;
  ToMessage(Vec3{rounded(std::cos(angle)), rounded(-0.6 * std::sin(angle)),
                 rounded(0.8 * std::sin(angle))},
            seen.mutable_sun()->mutable_direction());
  return seen;
}

// OpenSimulator's own sky is light for three quarters of its day.
double StockHour(double days) {
  double whole = 0;
  const double part = std::modf(days, &whole);
  return 6 + (24 * whole) +
         (part < 0.75 ? part * 16 : 12 + ((part - 0.75) * 48));
}

class SunTest : public Village {
 protected:
  double Hours() { return 24 * simulation().inspector().ClockDays(); }

  // Reports twice a minute for a day and a half, from a little after sunrise.
  void ExpectToFollow(absl::Duration day,
                      absl::FunctionRef<v1::Observation(double)> report) {
    Start("");
    const double step = absl::FDivDuration(absl::Seconds(30), day);
    for (int i = 0; i * step < 1.5; ++i) {
      const double hour = StockHour(0.1 + (i * step));
      const double before = Hours();
      simulation().Apply(report(hour));
      if (i >= 10) {
        ASSERT_NEAR(Hours(), before, 1e-9) << "the hands jumped at " << hour;
        ASSERT_NEAR(Hours(), hour, 0.25);
      }
      Run(30);
    }
  }
};

TEST_F(SunTest, HandsKeepUpWithLongDaysAndShortNights) {
  ExpectToFollow(absl::Hours(4), [](double hour) { return SunAt(hour); });
}

TEST_F(SunTest, ADayOfTwentyFourHoursTurnsNoHourBack) {
  ExpectToFollow(absl::Hours(24), [](double hour) { return SunAt(hour); });
}

TEST_F(SunTest, ItsDirectionIsEnough) {
  ExpectToFollow(absl::Hours(4), SunToward);
}

TEST_F(SunTest, ItsDirectionIsEnoughWhenItIsSlow) {
  ExpectToFollow(absl::Hours(24), SunToward);
}

TEST_F(SunTest, OneThatStandsUnderTheHorizonMakesAnEndlessEvening) {
  Start("");
  for (int i = 0; i < 100; ++i) {
    simulation().Apply(SunToward(1));
    Run(30);
    if (i > 0) {
      ASSERT_NEAR(std::fmod(Hours(), 24), 20, 2.001);
    }
  }
  simulation().Apply(SunToward(10));
  Run(30);
  simulation().Apply(SunToward(10.05));
  EXPECT_NEAR(std::fmod(Hours(), 24), 10.05, 0.1)
      << "once a builder has moved it";
}

TEST_F(SunTest, AnHourOfRainEndsByTheNewPace) {
  Start("", "signals.rain = { at = 9, for_hours = 1 }");
  for (const double hour : {8.55, 8.75, 8.95}) {
    simulation().Apply(SunAt(hour));
    Run(20);
  }
  ASSERT_EQ(Query("rain()"), "True");
  for (int i = 1; i <= 30; ++i) {
    simulation().Apply(SunAt(8.95 + (i * 0.05)));
    if (std::abs(Hours() - 10) > 0.02) {
      EXPECT_EQ(Query(Hours() < 10 ? "rain()" : "not rain()"), "True")
          << Hours();
    }
    Run(20);
  }
}

class FixedSkyTest : public testing::TestWithParam<int> {};

TEST_P(FixedSkyTest, NoOneSleepsThroughAnEndlessNoon) {
  ASSERT_OK_AND_ASSIGN(auto scenario,
                       LoadScenario("scenarios/agora", "library"));
  ASSERT_OK_AND_ASSIGN(const bridge::TownPlan plan,
                       bridge::TownPlan::Create(scenario));
  bridge::EmbeddedRun run(plan, /*seed=*/GetParam());
  const auto sleepers = [&] {
    return absl::c_count_if(
        run.simulation().inspector().ListAgents(),
        [](const v1::Agent& agent) { return agent.activity() == "sleep"; });
  };
  absl::Duration now = scenario->day_length * (26 - scenario->start_hour) / 24;
  run.RunUntil(now);
  ASSERT_GT(sleepers(), 10);

  const absl::Duration end = now + scenario->day_length;
  while (now < end) {
    run.simulation().Apply(SunAt(12, /*fixed=*/true));
    run.RunUntil(now += absl::Seconds(30));
    ASSERT_EQ(sleepers(), 0) << run.simulation().inspector().ClockDays();
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, FixedSkyTest, testing::Range(1, 5));

}  // namespace
}  // namespace agora::agents
