// Real time for intervals, which setting the machine's clock does not disturb.

#ifndef AGORA_BASE_STEADY_CLOCK_H_
#define AGORA_BASE_STEADY_CLOCK_H_

#include <chrono>

#include "absl/time/time.h"

namespace agora {

// Counts from an arbitrary start.
inline absl::Duration SteadyNow() {
  return absl::FromChrono(std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace agora

#endif  // AGORA_BASE_STEADY_CLOCK_H_
