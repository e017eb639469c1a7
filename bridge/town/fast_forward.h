// Runs many towns side by side, as fast as the machine allows.

#ifndef AGORA_BRIDGE_TOWN_FAST_FORWARD_H_
#define AGORA_BRIDGE_TOWN_FAST_FORWARD_H_

#include <cstdint>
#include <iosfwd>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "bridge/town/town.h"

namespace agora::bridge {

struct FastForwardOptions {
  // The body time that each town lives.
  absl::Duration length;
  uint64_t seed = 1;
  int towns = 1;
  int threads = 1;
  // If set, gets each event as a line of JSON, in order of time and then of
  // town. The bytes do not depend on `threads`.
  std::ostream* events = nullptr;
};

// Sums over all towns.
struct Totals {
  int64_t agents = 0;
  int64_t events = 0;
  int64_t goals_done = 0;
  int64_t goals_failed = 0;
  int64_t goals_interrupted = 0;
};

// All towns are alive at once and keep pace with each other, as in a service.
// Stops with DataLoss when `events` cannot be written.
absl::StatusOr<Totals> FastForward(const TownPlan& plan,
                                   const FastForwardOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_TOWN_FAST_FORWARD_H_
