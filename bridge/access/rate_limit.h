// A token bucket.

#ifndef AGORA_BRIDGE_ACCESS_RATE_LIMIT_H_
#define AGORA_BRIDGE_ACCESS_RATE_LIMIT_H_

#include <algorithm>

#include "absl/time/time.h"

namespace agora::bridge {

// Allows `per_second` (> 0) requests a second, and a second's worth at once.
// Not thread-safe.
class RateLimit {
 public:
  explicit RateLimit(int per_second) : gap_(absl::Seconds(1) / per_second) {}

  // `now` must never go back. A request that is refused does not count.
  bool Allow(absl::Duration now) {
    const absl::Duration paid_until = std::max(paid_until_, now) + gap_;
    if (paid_until > now + absl::Seconds(1)) return false;
    paid_until_ = paid_until;
    return true;
  }

 private:
  absl::Duration gap_;
  // When the requests so far would have come at an even pace.
  absl::Duration paid_until_ = -absl::InfiniteDuration();
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_ACCESS_RATE_LIMIT_H_
