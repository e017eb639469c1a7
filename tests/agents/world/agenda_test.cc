#include "agents/world/agenda.h"

#include <algorithm>
#include <vector>

#include "base/random.h"
#include "gtest/gtest.h"

namespace agora::agents {
namespace {

TEST(AgendaTest, WakesTheEarliestAndThenTheLowestAsSleepersAreAdded) {
  Random random(1);
  Agenda agenda;
  std::vector<absl::Duration> times;
  int woken = -1;
  EXPECT_EQ(agenda.next_time(), absl::InfiniteDuration());
  for (int step = 0; step < 5000; ++step) {
    if (step % 70 == 0) {
      const int sleeper = agenda.size();
      ASSERT_EQ(agenda.Add([&woken, sleeper] { woken = sleeper; }), sleeper);
      times.push_back(absl::InfiniteDuration());
    }
    const auto sleeper = static_cast<int>(random.Below(times.size()));
    const absl::Duration time = absl::Seconds(random.Below(20));
    agenda.WakeBy(sleeper, time);
    times[sleeper] = std::min(times[sleeper], time);

    const auto first = std::ranges::min_element(times);
    ASSERT_EQ(agenda.next_time(), *first);
    if (random.Below(2) == 0) continue;
    agenda.WakeNext();
    ASSERT_EQ(woken, first - times.begin());
    *first = absl::InfiniteDuration();
  }
}

}  // namespace
}  // namespace agora::agents
