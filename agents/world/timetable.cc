#include "agents/world/timetable.h"

#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace agora::agents {
namespace {

constexpr int64_t kDayMinutes = int64_t{24} * 60;

}  // namespace

std::optional<int64_t> Timetable::Next() const {
  if (schedule_.minutes.empty()) return std::nullopt;
  const double earliest = Now() - (60 * window_.late_hours);
  for (auto day = static_cast<int64_t>(earliest) / kDayMinutes;; ++day) {
    for (const int of_day : schedule_.minutes) {
      const int64_t minute = (day * kDayMinutes) + of_day;
      if (static_cast<double>(minute) >= earliest && !taken_.contains(minute)) {
        return minute;
      }
    }
  }
}

absl::Duration Timetable::NextTurn() const {
  const std::optional<int64_t> next = Next();
  if (!next) return absl::InfiniteDuration();
  return std::max(clock_.now(), BodyTimeOf(*next) - window_.early);
}

std::optional<absl::Duration> Timetable::Take() {
  while (NextTurn() <= clock_.now() + absl::Milliseconds(1)) {
    const int64_t minute = Next().value_or(0);
    taken_.erase(taken_.begin(),
                 taken_.lower_bound(minute - (2 * kDayMinutes)));
    taken_.insert(minute);
    const auto fits = [&](Value name) {
      return calendar_.Is(static_cast<int>(1 + (minute / kDayMinutes)), name);
    };
    if (schedule_.days.empty() || absl::c_any_of(schedule_.days, fits)) {
      return BodyTimeOf(minute);
    }
  }
  return std::nullopt;
}

void Timetable::Save(RecordKey key, Records& records) const {
  if (taken_.empty()) return;
  Record::Texts minutes;
  for (const int64_t minute : taken_) minutes.push_back(absl::StrCat(minute));
  records[std::move(key)].fields["minutes"] = std::move(minutes);
}

void Timetable::Restore(const Record& record) {
  for (const std::string& text : record.Get<Record::Texts>("minutes")) {
    if (int64_t minute = 0; absl::SimpleAtoi(text, &minute)) {
      taken_.insert(minute);
    }
  }
}

}  // namespace agora::agents
