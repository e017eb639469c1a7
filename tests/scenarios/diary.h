// Audits one agent's life: its goals, its needs and its sleep.

#ifndef AGORA_TESTS_SCENARIOS_DIARY_H_
#define AGORA_TESTS_SCENARIOS_DIARY_H_

#include <cstddef>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "tests/scenarios/lap.h"
#include "tests/scenarios/report.h"
#include "tests/scenarios/terms.h"

namespace agora::scenarios {

bool IsAsleep(const v1::Agent& agent);

// Keeps counts only, so it never grows. A day is 24 hours from the run's start.
class Diary {
 public:
  // One of the agent's own events.
  void Note(const v1::Event& event, const Terms& terms);

  // After the events of each lap.
  void Review(const v1::Agent& agent, const Lap& lap, Report& report);

  // A hash of the goals that it began on the last full day, in their order.
  size_t yesterday() const { return yesterday_; }

 private:
  void ReviewGoals(const v1::Agent& agent, const Lap& lap, Report& report);
  void ReviewNeeds(const v1::Agent& agent, const Lap& lap, Report& report);
  void CloseDay(const v1::Agent& agent, const Lap& lap, Report& report);

  int laps_since_goal_done_ = 0;
  int waking_laps_in_goal_ = 0;
  int goals_this_hour_ = 0;
  bool owes_a_reason_ = false;
  // For each need that is critical now.
  absl::flat_hash_map<std::string, int> critical_laps_;

  int laps_asleep_ = 0;
  int laps_asleep_at_night_ = 0;
  size_t today_ = 0;
  size_t yesterday_ = 0;
};

}  // namespace agora::scenarios

#endif  // AGORA_TESTS_SCENARIOS_DIARY_H_
