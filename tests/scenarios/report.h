// What an audit found: which promises were broken, and by how much the others
// were kept.

#ifndef AGORA_TESTS_SCENARIOS_REPORT_H_
#define AGORA_TESTS_SCENARIOS_REPORT_H_

#include <cstdint>
#include <limits>
#include <map>
#include <string>

namespace agora::scenarios {

// docs/agora.md says what each means.
enum class Promise : uint8_t {
  kEveryBehaviour,
  kFewFailures,
  kDailyGoal,
  kNoNeglect,
  kNoHanging,
  kNoSpinning,
  kSaysWhy,
  kOnePlace,
  kOneOnASpot,
  kMoney,
  kGoods,
  kEnoughSleep,
  kSleepAtNight,
  kSomeoneAwake,
  kOwnDay,
  kNewDay,
  kContrast,
};

// The lowest and the highest of some numbers.
struct Extremes {
  void Add(double value);
  void Merge(const Extremes& other);

  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

// Hours are those of the scenario's clock.
struct Report {
  // Keeps the first breach of each promise.
  void Break(Promise promise, std::string how);

  // Adds the findings of another town.
  void Merge(const Report& other);

  // The figures and then the breaches, one to a line.
  std::string ToString() const;

  std::map<Promise, std::string> broken;

  int64_t goals_done = 0;
  int64_t goals_failed = 0;
  Extremes sleep_hours;
  Extremes share_of_sleep_at_night;
  Extremes hours_without_a_goal_done;
  Extremes hours_critical;
  Extremes waking_hours_in_one_goal;
  Extremes goals_in_an_hour;
  // How long before the end of a run each behaviour last happened.
  Extremes days_since_behaviour;
  // Of the characters in a Contrast, by `Name Goal()`.
  std::map<std::string, Extremes> times_a_day;
};

}  // namespace agora::scenarios

#endif  // AGORA_TESTS_SCENARIOS_REPORT_H_
