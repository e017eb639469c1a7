// The calendar behind `<date>` and `<interval>`.

#ifndef AGORA_DIALOG_TEXT_DATES_H_
#define AGORA_DIALOG_TEXT_DATES_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace agora::dialog {

// How dates are written. Any member may be empty.
struct DateStyle {
  std::string format;     // As for strftime: "%B %d".
  std::string jformat;    // As for Java: "MMMM dd". It wins over `format`.
  std::string locale;     // "de" or "es_ES". English unless it is known.
  std::string time_zone;  // Hours east of Greenwich, or "Europe/Athens".
};

// `zone` counts unless the style names one.
std::string FormatDate(absl::Time time, absl::TimeZone zone,
                       const DateStyle& style);

// The number of whole `unit`s ("years", "months", "weeks", "days", "hours",
// "minutes" or "seconds") between two dates, if both can be read.
std::optional<int> Interval(absl::string_view from, absl::string_view to,
                            absl::string_view unit, const DateStyle& style);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_DATES_H_
