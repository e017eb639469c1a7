// A region's two clocks. Bodies walk and wait in real seconds; needs and daily
// routine follow the scenario's day, whose length the scenario sets.

#ifndef AGORA_AGENTS_WORLD_CLOCK_H_
#define AGORA_AGENTS_WORLD_CLOCK_H_

#include <cmath>

#include "absl/time/time.h"

namespace agora::agents {

// A moment on both of the clocks that needs follow.
struct Moment {
  // Scenario hours that have really passed.
  double time = 0;
  // The time of day, which jumps when the sun is moved.
  double hour = 0;
};

class Clock {
 public:
  Clock(absl::Duration day_length, double start_hour)
      : hour_length_(day_length / 24), start_hour_(start_hour) {}

  // Body time since the region came to life.
  absl::Duration now() const { return now_; }

  void AdvanceTo(absl::Duration time) {
    now_ = time;
    hours_passed_ = absl::FDivDuration(time, hour_length_);
  }

  // While it is paused no turn is due, and what visitors say or touch goes
  // unnoticed. Whoever advances it keeps it still.
  bool paused() const { return paused_; }
  void set_paused(bool paused) { paused_ = paused; }

  // Days since the first midnight.
  double days() const { return (start_hour_ + hours_passed_) / 24; }
  // From 1.
  int day() const { return static_cast<int>(days()) + 1; }
  double hour() const { return 24 * (days() - std::floor(days())); }
  // Changes only when the hands are turned.
  double start_hour() const { return start_hour_; }
  absl::Duration hour_length() const { return hour_length_; }
  Moment moment() const { return {.time = hours_passed_, .hour = hour()}; }

  // Turns the hands the shorter way to `new_hour`, but not to before the first
  // midnight. Reserves are as they were.
  void SetHour(double new_hour) {
    start_hour_ += std::remainder(new_hour - hour(), 24);
    if (days() < 0) start_hour_ += 24;
  }

  // Turns the hands forward. Reserves are as they were.
  void Skip(double hours) { start_hour_ += hours; }

  // The body time just after a Moment's `time`; infinite for kNever.
  absl::Duration At(double time) const {
    return (hour_length_ * time) + absl::Milliseconds(1);
  }

  // The body time at which so many scenario hours from now have passed.
  absl::Duration InHours(double hours) const {
    return At(hours_passed_ + hours);
  }

 private:
  absl::Duration hour_length_;
  double start_hour_;
  absl::Duration now_;
  double hours_passed_ = 0;
  bool paused_ = false;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_CLOCK_H_
