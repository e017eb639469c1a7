// Reads the hour, and how fast it passes, from a region's reports of its sun.

#ifndef AGORA_AGENTS_SUN_WATCH_H_
#define AGORA_AGENTS_SUN_WATCH_H_

#include <optional>

#include "absl/time/time.h"
#include "agora/v1/observation.pb.h"
#include "base/geometry.h"

namespace agora::agents {

class SunWatch {
 public:
  struct Reading {
    // From 0 up to 24, with sunrise at 6 and sunset at 18.
    double hour = 0;
    // How long an hour has taken since the last reading. Unknown at first, and
    // when a builder has moved the sun.
    std::optional<absl::Duration> pace;
    bool is_fixed = false;

    // A sun that rests on the horizon still gives light.
    bool is_light() const { return hour > 5.5 && hour < 18.5; }
  };

  // Nothing if the sun has not moved far enough to tell.
  std::optional<Reading> See(const v1::Sun& sun, absl::Duration now);

 private:
  template <typename T>
  struct Dated {
    T value;
    absl::Duration time;
  };

  std::optional<Reading> SeeDirection(Vec3 direction, absl::Duration now);
  Reading Paced(double hour, absl::Duration now);

  std::optional<Dated<double>> last_hour_;
  // Of length 1.
  std::optional<Dated<Vec3>> last_direction_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SUN_WATCH_H_
