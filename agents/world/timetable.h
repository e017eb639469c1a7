// Follows a Schedule on a region's clock. Each of its times comes only once,
// even if the hands are turned back over it.

#ifndef AGORA_AGENTS_WORLD_TIMETABLE_H_
#define AGORA_AGENTS_WORLD_TIMETABLE_H_

#include <cstdint>
#include <optional>
#include <set>

#include "absl/time/time.h"
#include "agents/scenario/calendar.h"
#include "agents/world/clock.h"
#include "agents/world/record.h"

namespace agora::agents {

class Timetable {
 public:
  // How long before a time it comes, and how long after it it still may if the
  // hands jump.
  struct Window {
    absl::Duration early;
    double late_hours = 0.25;
  };

  // All but `window` must outlive it.
  Timetable(const Schedule& schedule, const Calendar& calendar,
            const Clock& clock, Window window)
      : schedule_(schedule),
        calendar_(calendar),
        clock_(clock),
        window_(window) {}

  // The body time of a time that has come, if any. The schedule's `when` is for
  // the caller to test.
  std::optional<absl::Duration> Take();

  // When to call Take() again, unless the clock is set. Infinite if never.
  absl::Duration NextTurn() const;

  // Lets today's times come again.
  void Reset() { taken_.clear(); }

  void Save(RecordKey key, Records& records) const;
  void Restore(const Record& record);

 private:
  // Both in minutes since the first midnight.
  double Now() const { return clock_.days() * 24 * 60; }
  std::optional<int64_t> Next() const;

  absl::Duration BodyTimeOf(int64_t minute) const {
    return clock_.InHours((static_cast<double>(minute) - Now()) / 60);
  }

  const Schedule& schedule_;
  const Calendar& calendar_;
  const Clock& clock_;
  const Window window_;
  std::set<int64_t> taken_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_TIMETABLE_H_
