// Measures how alive the Agora is to someone who stands in it
// (docs/society.md), from its events and from what the inspector shows.

#ifndef AGORA_TESTS_SCENARIOS_LIVELINESS_H_
#define AGORA_TESTS_SCENARIOS_LIVELINESS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "bridge/embedded/embedded_run.h"

namespace agora::scenarios {

struct Liveliness {
  void Merge(const Liveliness& other);
  std::string ToString() const;
  // A line for each target that is missed.
  std::vector<std::string> Misses() const;

  // Of each stretch of 20 real minutes from 9 to 17, within earshot of the
  // market's centre.
  std::vector<int> lines_heard;
  std::vector<double> shares_different;
  // For each day.
  std::vector<double> longest_silences_seconds;

  int64_t lines = 0;
  int64_t lines_about_events = 0;
  // Lines that do not fit their event, and knowledge that came from nowhere.
  std::vector<std::string> untruths;

  // Looks at those in the market, once a real minute.
  int64_t looks = 0;
  int64_t idle_looks = 0;

  // For each piece of news that was given at 8, how much of the town knew it.
  std::vector<double> shares_by_evening;
  std::vector<double> shares_in_two_days;

  // With a visitor who speaks to a player of each.
  int scenes_due = 0;
  int scenes_played = 0;
  std::vector<std::string> scenes_spoiled;

  // At the end, of everyone for everyone of whom they have a view.
  std::vector<double> likings;
  // What a save holds after a tenth of the days, and at the end.
  size_t early_records = 0;
  size_t late_records = 0;
};

// Runs the town twice: undisturbed, and then with the visitor.
Liveliness MeasureLiveliness(const bridge::TownPlan& plan, int days,
                             uint64_t seed);

}  // namespace agora::scenarios

#endif  // AGORA_TESTS_SCENARIOS_LIVELINESS_H_
