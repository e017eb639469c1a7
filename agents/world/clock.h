// A region's two clocks. Bodies walk and wait in real seconds; needs and daily
// routine follow the scenario's day, whose length the scenario sets, unless the
// region's sun sets another pace.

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
      : hour_length_(day_length / 24),
        pace_(hour_length_),
        start_hour_(start_hour) {}

  // Body time since the region came to life.
  absl::Duration now() const { return now_; }

  void AdvanceTo(absl::Duration time) {
    now_ = time;
    hours_passed_ = HoursAt(time);
  }

  // The `time` of the Moment at a body time, at the present pace.
  double HoursAt(absl::Duration time) const {
    return paced_from_hours_ + absl::FDivDuration(time - paced_from_, pace_);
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
  // Changes when the hands are turned or take another pace.
  int revision() const { return revision_; }
  // As the scenario has it.
  absl::Duration hour_length() const { return hour_length_; }
  // How long an hour takes at present.
  absl::Duration pace() const { return pace_; }
  Moment moment() const { return {.time = hours_passed_, .hour = hour()}; }

  // Turns the hands the shorter way to `new_hour`, but not to before the first
  // midnight. Reserves are as they were.
  void SetHour(double new_hour) {
    Skip(std::remainder(new_hour - hour(), 24));
    if (days() < 0) Skip(24);
  }

  // Turns the hands forward. Reserves are as they were.
  void Skip(double hours) {
    start_hour_ += hours;
    ++revision_;
  }

  // From now on an hour takes this long, for the hands and for reserves.
  void SetPace(absl::Duration pace) {
    pace_ = pace;
    paced_from_ = now_;
    paced_from_hours_ = hours_passed_;
    ++revision_;
  }

  // The body time just after a Moment's `time`; infinite for kNever.
  absl::Duration At(double time) const {
    return paced_from_ + (pace_ * (time - paced_from_hours_)) +
           absl::Milliseconds(1);
  }

  // The body time at which so many scenario hours from now have passed.
  absl::Duration InHours(double hours) const {
    return At(hours_passed_ + hours);
  }

 private:
  absl::Duration hour_length_;
  absl::Duration pace_;
  absl::Duration paced_from_;
  double paced_from_hours_ = 0;
  double start_hour_;
  int revision_ = 0;
  absl::Duration now_;
  double hours_passed_ = 0;
  bool paused_ = false;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_CLOCK_H_
