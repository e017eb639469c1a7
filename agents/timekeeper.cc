#include "agents/timekeeper.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "agora/v1/inspector.pb.h"

namespace agora::agents {
namespace {

// Needs run on while the hour is corrected, so small differences are left be.
constexpr double kSunToleranceHours = 0.1;
// Once the sun's pace is known, this much is made up without a jump.
constexpr double kMostCaughtUpHours = 0.5;
// Each change of pace wakes everyone.
constexpr double kPaceTolerance = 0.05;
// The working day ends before anyone is tired. A town that slept through an
// endless night would have nothing to show, so that one is an evening.
constexpr std::pair<double, double> kFixedDayHours = {8, 16};
constexpr std::pair<double, double> kFixedNightHours = {18, 22};
constexpr double kShortestOpeningHours = 0.25;
// Keeps rounding from leaving the hands just short of where they were set.
constexpr double kNudgeHours = 1e-6;

// False for NaN.
bool IsHour(double hour) { return hour >= 0 && hour <= 24; }

double LengthOf(const v1::OpeningHours& hours) {
  const double length = hours.to_hour() - hours.from_hour();
  return length < 0 ? length + 24 : length;
}

double SinceOpening(const v1::OpeningHours& hours, double hour) {
  return std::fmod(hour - hours.from_hour() + 24, 24);
}

std::string TimeOfDay(double hour) {
  const int64_t minutes = std::llround(hour * 60);
  return absl::StrFormat("%02d:%02d", minutes / 60, minutes % 60);
}

// Fills each reserve that keeps a daily rhythm, as sleep's does, so that it
// lasts through a fixed sky's hours whatever someone's bedtime is.
void MeetNeedsOfTheNight(People& people, Moment now) {
  for (Person& person : people.all()) {
    const std::vector<Need>& needs = person.body.needs();
    for (int i = 0; std::cmp_less(i, needs.size()); ++i) {
      if (needs[i].thresholds.swing > 0) person.body.SetFraction(i, 1, now);
    }
  }
}

}  // namespace

void Timekeeper::Observe(const v1::Observation& seen) {
  if (!seen.has_sun()) return;
  if (!follows_sun() || town_.clock.paused()) {
    sun_watch_ = {};
    return;
  }
  const auto sun = sun_watch_.See(seen.sun(), town_.clock.now());
  if (!sun) return;
  if (sun->is_fixed) {
    KeepHoursOfFixedSky(sun->is_light());
  } else {
    Follow(*sun);
  }
}

void Timekeeper::Follow(const SunWatch::Reading& sun) {
  Clock& clock = town_.clock;
  sky_hours_.reset();
  double behind = std::remainder(sun.hour - clock.hour(), 24);
  const bool was_in_step = std::exchange(is_in_step_, sun.pace.has_value());
  if (std::abs(behind) >
      (was_in_step && is_in_step_ ? kMostCaughtUpHours : kSunToleranceHours)) {
    clock.SetHour(sun.hour);
    AnnounceJump();
    behind = 0;
  }
  if (!sun.pace) return;
  const absl::Duration pace = *sun.pace / (1 + behind);
  if (std::abs(absl::FDivDuration(pace, clock.pace()) - 1) > kPaceTolerance) {
    SetPace(pace);
  }
}

void Timekeeper::SetPace(absl::Duration pace) {
  const double stretch = absl::FDivDuration(pace, town_.clock.pace());
  if (stretch == 1) return;
  town_.clock.SetPace(pace);
  AnnounceJump(stretch);
}

void Timekeeper::KeepHoursOfFixedSky(bool is_light) {
  const auto [from, to] = is_light ? kFixedDayHours : kFixedNightHours;
  if (sky_hours_ && sky_hours_->from_hour() == from) return;
  sky_hours_.emplace();
  sky_hours_->set_from_hour(from);
  sky_hours_->set_to_hour(to);
  SetPace(town_.clock.hour_length());
  MeetNeedsOfTheNight(people_, town_.clock.moment());
  KeepOpen();
  AnnounceJump();
}

bool Timekeeper::Handle(const input::Request& request) {
  absl::Status status;
  if (const auto* set = request.As<v1::SetClockRequest>()) {
    status = Set(*set);
  } else if (request.As<v1::PauseRequest>() != nullptr) {
    town_.clock.set_paused(true);
  } else if (request.As<v1::ResumeRequest>() != nullptr) {
    town_.clock.set_paused(false);
  } else {
    return false;
  }
  town_.outbox.Respond(request.caller, status);
  return true;
}

void Timekeeper::Describe(Value /*agent*/,
                          google::protobuf::Message& answer) const {
  auto* region = dynamic_cast<v1::Region*>(&answer);
  if (region == nullptr) return;
  double whole_days = 0;
  region->set_hour(24 * std::modf(town_.clock.days(), &whole_days));
  region->set_day(static_cast<int>(whole_days) + 1);
  region->set_time(absl::ToDoubleSeconds(town_.clock.now()));
  region->set_paused(town_.clock.paused());
  region->set_follows_sun(follows_sun());
  if (opening_hours_) *region->mutable_opening_hours() = *opening_hours_;
}

absl::Status Timekeeper::Set(const v1::SetClockRequest& request) {
  std::optional<double> hour;
  std::optional<v1::OpeningHours> opening_hours;
  if (request.has_hour()) hour = request.hour();
  if (request.has_opening_hours()) opening_hours = request.opening_hours();
  const bool release = request.release();
  if (!hour && !opening_hours && !release) {
    return absl::InvalidArgumentError(
        "hour: is required, unless there is opening_hours or release");
  }
  if (hour && !IsHour(*hour)) {
    return absl::InvalidArgumentError("hour: expected a number from 0 to 24");
  }
  const std::optional<v1::OpeningHours> held =
      opening_hours || release ? opening_hours : opening_hours_;
  if (held && !(IsHour(held->from_hour()) && IsHour(held->to_hour()) &&
                LengthOf(*held) >= kShortestOpeningHours)) {
    return absl::InvalidArgumentError(
        "opening_hours: expected two hours from 0 to 24, at least a quarter of "
        "an hour apart");
  }
  if (hour && held && SinceOpening(*held, *hour) >= LengthOf(*held)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "hour: is outside the opening hours, from ",
        TimeOfDay(held->from_hour()), " up to ", TimeOfDay(held->to_hour())));
  }
  opening_hours_ = held;
  ignores_sun_ = hour || held;
  if (ignores_sun_) {
    sky_hours_.reset();
    SetPace(town_.clock.hour_length());
  }
  if (hour) town_.clock.SetHour(*hour + kNudgeHours);
  KeepOpen();
  AnnounceJump();
  return absl::OkStatus();
}

void Timekeeper::AnnounceJump(double stretch) {
  people_.WakeAll();
  town_.features.Notify(notice::ClockSet{town_.clock.now(), stretch});
}

void Timekeeper::KeepOpen() {
  const auto& hours = opening_hours_ ? opening_hours_ : sky_hours_;
  if (!hours) return;
  const double length = LengthOf(*hours);
  double open_for = SinceOpening(*hours, town_.clock.hour());
  if (open_for >= length) {
    town_.clock.Skip(24 - open_for + kNudgeHours);
    for (Person& person : people_.all()) {
      person.body.LiveThrough(24 - open_for, person.motive,
                              town_.clock.moment(), town_.random);
    }
    if (sky_hours_) MeetNeedsOfTheNight(people_, town_.clock.moment());
    AnnounceJump();
    open_for = 0;
  }
  town_.agenda.WakeBy(place_, town_.clock.InHours(length - open_for));
}

void Timekeeper::Save(SavedRegion& region) const {
  SavedControls& saved = region.controls;
  saved.paused = town_.clock.paused();
  saved.ignores_sun = ignores_sun_;
  if (!opening_hours_) return;
  saved.from_hour = opening_hours_->from_hour();
  saved.to_hour = opening_hours_->to_hour();
}

void Timekeeper::Resume(const SavedControls& saved) {
  town_.clock.set_paused(saved.paused);
  ignores_sun_ = saved.ignores_sun;
  v1::OpeningHours hours;
  hours.set_from_hour(saved.from_hour);
  hours.set_to_hour(saved.to_hour);
  if (LengthOf(hours) >= kShortestOpeningHours) opening_hours_ = hours;
  KeepOpen();
}

}  // namespace agora::agents
