// What an auditor is shown of a town.

#ifndef AGORA_TESTS_SCENARIOS_LAP_H_
#define AGORA_TESTS_SCENARIOS_LAP_H_

#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "agora/v1/agent.pb.h"
#include "agora/v1/entity.pb.h"

namespace agora::scenarios {

inline constexpr int kLapsPerHour = 10;
inline constexpr int kLapsPerDay = 24 * kLapsPerHour;

// Six minutes of the scenario's clock: what happened in them, and how things
// stood at their end.
struct Lap {
  // As a message begins.
  std::string When() const {
    return absl::StrFormat(
        "day %d, hour %.1f: ", 1 + ((number - 1) / kLapsPerDay), hour);
  }

  // From 1.
  int number = 0;
  double hour = 0;
  std::vector<v1::Event> events;
  // In the same order in every lap.
  std::vector<v1::Agent> agents;
  // Listed in the first lap and then once an hour, and otherwise empty.
  std::vector<v1::Entity> entities;
};

}  // namespace agora::scenarios

#endif  // AGORA_TESTS_SCENARIOS_LAP_H_
