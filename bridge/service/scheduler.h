// The service's time, and who runs when. Nothing ticks: a task says when it
// next has work, and whoever gives it work wakes it sooner.

#ifndef AGORA_BRIDGE_SERVICE_SCHEDULER_H_
#define AGORA_BRIDGE_SERVICE_SCHEDULER_H_

#include <memory>

#include "absl/time/time.h"

namespace agora::bridge {

// For a task that only someone else can give work.
inline constexpr absl::Duration kNever = absl::InfiniteDuration();

class Task {
 public:
  virtual ~Task() = default;

  // Does what is due, and returns the scheduler's time at which to run again.
  // One task never runs on two threads at once.
  virtual absl::Duration Run() = 0;
};

// Thread-safe.
class Scheduler {
 public:
  virtual ~Scheduler() = default;

  // The time since an arbitrary moment. It never jumps with the calendar.
  virtual absl::Duration Now() const = 0;

  // Runs `task` soon, but never from within this call. If it is running, it
  // runs once more afterwards.
  virtual void Wake(std::shared_ptr<Task> task) = 0;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_SCHEDULER_H_
