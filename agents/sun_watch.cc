#include "agents/sun_watch.h"

#include <cmath>
#include <numbers>

#include "agents/space/messages.h"

namespace agora::agents {
namespace {

// Reports that are closer together say more about the network than the sun.
constexpr absl::Duration kShortestWatch = absl::Seconds(10);
constexpr absl::Duration kFastestPace = absl::Minutes(1);
constexpr absl::Duration kSlowestPace = absl::Hours(24);

// In radians. Less is lost in rounding, and more is another sky.
constexpr double kLeastMove = 0.005;
constexpr double kMostMove = 0.5;

// On any circle round the viewer, a sun's height goes as the sine of the time
// since it rose, and its climb for each radian of its way as the cosine.
double HourOf(double height, double climb) {
  return std::fmod(30 + (std::atan2(height, climb) * 12 / std::numbers::pi),
                   24);
}

}  // namespace

std::optional<SunWatch::Reading> SunWatch::See(const v1::Sun& sun,
                                               absl::Duration now) {
  if (sun.has_direction()) {
    const Vec3 toward = FromMessage(sun.direction());
    const double length = Distance(toward, {});
    if (length == 0) return std::nullopt;
    return SeeDirection(toward * (1 / length), now);
  }
  if (!sun.fixed()) return Paced(sun.hour(), now);
  last_hour_.reset();
  return Reading{.hour = sun.hour(), .is_fixed = true};
}

std::optional<SunWatch::Reading> SunWatch::SeeDirection(Vec3 direction,
                                                        absl::Duration now) {
  // Until it is seen to move, a sun in the east is taken to be rising.
  const double guess = HourOf(
      direction.z, std::copysign(GroundDistance(direction, {}), direction.x));
  const auto last = last_direction_;
  const double moved = last ? Distance(direction, last->value) : HUGE_VAL;
  if (last && moved == 0 && now - last->time >= kShortestWatch) {
    return Reading{.hour = guess, .is_fixed = true};
  }
  if (moved < kLeastMove) return std::nullopt;
  last_direction_ = {direction, now};
  if (!last || moved > kMostMove) {
    last_hour_.reset();
    return Reading{.hour = guess};
  }
  const double climb = (direction.z - last->value.z) / moved;
  return Paced(HourOf(direction.z, climb), now);
}

SunWatch::Reading SunWatch::Paced(double hour, absl::Duration now) {
  Reading reading = {.hour = hour};
  if (last_hour_ && now - last_hour_->time >= kShortestWatch) {
    const absl::Duration pace =
        (now - last_hour_->time) / std::remainder(hour - last_hour_->value, 24);
    if (pace >= kFastestPace && pace <= kSlowestPace) reading.pace = pace;
  }
  last_hour_ = {hour, now};
  return reading;
}

}  // namespace agora::agents
