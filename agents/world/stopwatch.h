// Lets a service time a simulation's work. The clock is the service's, and no
// decision ever depends on it.

#ifndef AGORA_AGENTS_WORLD_STOPWATCH_H_
#define AGORA_AGENTS_WORLD_STOPWATCH_H_

#include "absl/time/time.h"

namespace agora::agents {

class Stopwatch {
 public:
  enum class Work { kPlan, kReply };

  virtual ~Stopwatch() = default;

  virtual absl::Duration Now() const = 0;
  virtual void Record(Work work, absl::Duration elapsed) = 0;
};

// Returns `function()`, timed as `work` unless `stopwatch` is null.
template <typename Function>
auto Timed(Stopwatch* stopwatch, Stopwatch::Work work, Function function) {
  if (stopwatch == nullptr) return function();
  const absl::Duration start = stopwatch->Now();
  auto result = function();
  stopwatch->Record(work, stopwatch->Now() - start);
  return result;
}

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_STOPWATCH_H_
