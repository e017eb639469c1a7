// Turns the scheduler's time into a region's body time.

#ifndef AGORA_BRIDGE_SERVICE_BODY_CLOCK_H_
#define AGORA_BRIDGE_SERVICE_BODY_CLOCK_H_

#include "absl/time/time.h"

namespace agora::bridge {

// A running clock. A region whose time stands still has none.
class BodyClock {
 public:
  // Shows `body_time` at `now`, and gains `speed` (> 0) seconds a second.
  BodyClock(absl::Duration now, absl::Duration body_time, double speed = 1)
      : start_(now), body_start_(body_time), speed_(speed) {}

  absl::Duration BodyTimeAt(absl::Duration now) const {
    return body_start_ + ((now - start_) * speed_);
  }

  // When it will show `body_time`, rounded up so that a task woken then finds
  // its work due.
  absl::Duration When(absl::Duration body_time) const {
    return start_ + ((body_time - body_start_) / speed_) +
           absl::Microseconds(1);
  }

 private:
  absl::Duration start_;
  absl::Duration body_start_;
  double speed_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_BODY_CLOCK_H_
