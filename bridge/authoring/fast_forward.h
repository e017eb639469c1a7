// Runs many towns side by side, as fast as the machine allows.

#ifndef AGORA_BRIDGE_AUTHORING_FAST_FORWARD_H_
#define AGORA_BRIDGE_AUTHORING_FAST_FORWARD_H_

#include <cstdint>
#include <functional>
#include <iosfwd>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "bridge/embedded/embedded_run.h"

namespace agora::bridge {

// Follows one town more closely than its events allow.
class TownWatcher {
 public:
  virtual ~TownWatcher() = default;

  // The latest body time for the next Look(). Each Look() at that time must
  // move it on.
  virtual absl::Duration NextLook() const = 0;

  // Gets the events since the last look. The last is at the end of the run.
  virtual void Look(EmbeddedRun& town, absl::Span<const v1::Event> events) = 0;
};

struct FastForwardOptions {
  // The body time that each town lives.
  absl::Duration length;
  uint64_t seed = 1;
  int towns = 1;
  int threads = 1;
  // If set, gets each event as a line of JSON, in order of time and then of
  // town. The bytes do not depend on `threads`.
  std::ostream* events = nullptr;
  // If set, watches the first town, which then keeps a decision log.
  TownWatcher* watcher = nullptr;
  // If set, is told the share of the run that is done.
  std::function<void(double)> progress;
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

#endif  // AGORA_BRIDGE_AUTHORING_FAST_FORWARD_H_
