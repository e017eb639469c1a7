#include "agents/person/need.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "absl/functional/function_ref.h"

namespace agora::agents {
namespace {

// Keeps a reserve that has just reached a level from counting as short of it.
constexpr double kTolerance = 1e-9;

// A swinging level has no closed formula for its crossing. It moves slowly, so
// this looks ahead in quarters of an hour and then halves the last of them.
double FirstTime(Moment now, absl::FunctionRef<bool(Moment)> holds) {
  constexpr int kQuartersAhead = 4 * 24 * 7;
  const auto holds_after = [&](double hours) {
    return holds({.time = now.time + hours, .hour = now.hour + hours});
  };
  for (int quarter = 0; quarter <= kQuartersAhead; ++quarter) {
    double late = quarter / 4.0;
    if (!holds_after(late)) continue;
    double early = std::max(0.0, late - 0.25);
    while (late - early > 1e-4) {
      const double middle = (early + late) / 2;
      (holds_after(middle) ? late : early) = middle;
    }
    return now.time + late;
  }
  return kNever;
}

}  // namespace

double Need::SwingAt(double hour) const {
  if (thresholds.swing == 0) return 0;
  return thresholds.swing *
         std::cos((hour - thresholds.peak_hour) * std::numbers::pi / 12);
}

Severity Need::SeverityAt(Moment now) const {
  const double fraction = reserve.FractionAt(now.time) - kTolerance;
  if (fraction <= thresholds.critical) return Severity::kCritical;
  if (fraction <= thresholds.urgent) return Severity::kUrgent;
  // The first test spares a cosine.
  if (fraction <= thresholds.low + std::abs(thresholds.swing) &&
      fraction <= thresholds.low + SwingAt(now.hour)) {
    return Severity::kPressing;
  }
  return Severity::kComfortable;
}

bool Need::IsSated(Moment now) const {
  return reserve.FractionAt(now.time) + kTolerance >=
         std::min(1.0, thresholds.high + SwingAt(now.hour));
}

double Need::Becomes(Severity severity, Moment now) const {
  if (severity == Severity::kComfortable) return now.time;
  if (severity == Severity::kPressing && thresholds.swing != 0) {
    return FirstTime(now,
                     [&](Moment then) { return SeverityAt(then) >= severity; });
  }
  double level = thresholds.critical;
  if (severity <= Severity::kUrgent) level = std::max(level, thresholds.urgent);
  if (severity <= Severity::kPressing) level = std::max(level, thresholds.low);
  return reserve.FractionAt(now.time) - kTolerance <= level
             ? now.time
             : reserve.FallsTo(now.time, level);
}

double Need::BecomesBearable(Moment now) const {
  return reserve.RisesTo(now.time, thresholds.urgent > thresholds.critical
                                       ? thresholds.urgent
                                       : thresholds.low);
}

double Need::BecomesSated(Moment now) const {
  if (IsSated(now)) return now.time;
  if (thresholds.swing == 0) return reserve.RisesTo(now.time, thresholds.high);
  return FirstTime(now, [&](Moment then) { return IsSated(then); });
}

}  // namespace agora::agents
