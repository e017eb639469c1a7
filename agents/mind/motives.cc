#include "agents/mind/motives.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace agora::agents {
namespace {

using Source = Motive::Source;

constexpr size_t kSources = 5;
constexpr absl::Duration kFirstBackOff = absl::Seconds(15);
// Which makes the longest back-off eight minutes.
constexpr int kMaxDoublings = 5;
constexpr int kTriesOfAssigned = 5;

// 0 within the role's hours.
double HoursUntilWork(const Role& role, double hour) {
  const double since_start = std::fmod(hour - role.from_hour + 24, 24);
  const double length = role.to_hour - role.from_hour;
  return since_start < (length < 0 ? length + 24 : length) ? 0
                                                           : 24 - since_start;
}

}  // namespace

Motives::Motives(const Scenario& scenario, const Person& person,
                 const Clock& clock)
    : scenario_(scenario),
      person_(person),
      clock_(clock),
      records_(kSources + scenario.needs.size()) {}

size_t Motives::IndexOf(const Motive& motive) const {
  return motive.source == Source::kNeed ? kSources + motive.need
                                        : static_cast<size_t>(motive.source);
}

absl::Duration Motives::Earliest(const Motive& motive,
                                 absl::Duration time) const {
  return std::max(time, records_[IndexOf(motive)].not_before);
}

absl::Duration Motives::WhenDue(Source source) const {
  const Role& role = *person_.character->role;
  bool calls = role.idle.has_value();
  absl::Duration time = clock_.now();
  if (source == Source::kVisitor) calls = time < person_.listens_until;
  if (source == Source::kAssigned) calls = !assigned_.empty();
  if (source == Source::kWork) {
    calls = role.work.has_value();
    const double hours = HoursUntilWork(role, clock_.hour());
    if (hours > 0) time = clock_.InHours(hours);
  }
  return calls ? Earliest({source}, time) : absl::InfiniteDuration();
}

absl::Duration Motives::WhenDue(int need, Severity severity) const {
  const Motive motive = {Source::kNeed, need};
  const Need& state = person_.body.needs()[need];
  const Moment now = clock_.moment();
  const bool resumes = severity == Severity::kPressing &&
                       records_[IndexOf(motive)].unfinished &&
                       !state.IsSated(now);
  return Earliest(motive, resumes || state.SeverityAt(now) >= severity
                              ? clock_.now()
                              : clock_.At(state.Becomes(severity, now)));
}

// A need that was interrupted presses until it is sated.
Motive Motives::MotiveOf(int need) const {
  const Need& state = person_.body.needs()[need];
  Motive motive = {Source::kNeed, need, state.SeverityAt(clock_.moment())};
  if (records_[IndexOf(motive)].unfinished && !state.IsSated(clock_.moment())) {
    motive.severity = std::max(motive.severity, Severity::kPressing);
  }
  return motive;
}

std::optional<Motive> Motives::FirstNeed() const {
  const Moment now = clock_.moment();
  const auto rank = [&](const Motive& motive) {
    const NeedSpec& spec = scenario_.needs[motive.need];
    return std::tuple(spec.level, -static_cast<int>(motive.severity),
                      -person_.body.needs()[motive.need].IntensityAt(now),
                      spec.priority);
  };
  std::optional<Motive> first;
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    const Motive motive = MotiveOf(need);
    if (motive.severity >= Severity::kPressing &&
        records_[IndexOf(motive)].not_before <= clock_.now() &&
        (!first || rank(motive) < rank(*first))) {
      first = motive;
    }
  }
  return first;
}

std::optional<Motive> Motives::Choose() const {
  const auto is_due = [&](Source source) {
    return WhenDue(source) <= clock_.now();
  };
  const std::optional<Motive> need = FirstNeed();
  if (need && need->severity >= Severity::kUrgent) return need;
  if (is_due(Source::kVisitor)) return Motive{Source::kVisitor};
  if (is_due(Source::kAssigned)) return Motive{Source::kAssigned};
  const bool need_is_above_work =
      need &&
      scenario_.needs[need->need].level <= person_.character->role->work_level;
  if (!need_is_above_work && is_due(Source::kWork))
    return Motive{Source::kWork};
  if (!need && is_due(Source::kIdle)) return Motive{Source::kIdle};
  return need;
}

absl::Duration Motives::NextChoice() const {
  absl::Duration time =
      std::min({WhenDue(Source::kVisitor), WhenDue(Source::kAssigned),
                WhenDue(Source::kWork), WhenDue(Source::kIdle)});
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    time = std::min(time, WhenDue(need, Severity::kPressing));
  }
  return time;
}

std::vector<Motives::Standing> Motives::Standings() const {
  const absl::Duration now = clock_.now();
  std::vector<Standing> standings;
  Motives rest = *this;
  while (const std::optional<Motive> motive = rest.Choose()) {
    standings.push_back({*motive, now});
    rest.records_[IndexOf(*motive)].not_before = absl::InfiniteDuration();
  }
  const auto add_if_later = [&](const Motive& motive, absl::Duration due) {
    if (due <= now) return;
    standings.push_back(
        {motive, due, due == records_[IndexOf(motive)].not_before});
  };
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    add_if_later(MotiveOf(need), WhenDue(need, Severity::kPressing));
  }
  for (const Source source :
       {Source::kAssigned, Source::kWork, Source::kIdle}) {
    const absl::Duration due = WhenDue(source);
    if (due != absl::InfiniteDuration()) add_if_later({source}, due);
  }
  std::stable_sort(
      standings.begin(), standings.end(),
      [](const Standing& a, const Standing& b) { return a.due < b.due; });
  return standings;
}

Motives::Interruption Motives::NextInterruption(const Motive& current) const {
  Interruption first;
  const auto consider = [&](const Motive& motive, absl::Duration time) {
    if (time < first.time) first = {time, motive};
  };
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    Severity bar = Severity::kUrgent;
    if (current.source == Source::kNeed) {
      const int above =
          scenario_.needs[need].level - scenario_.needs[current.need].level;
      if (need == current.need || above > 0) continue;
      if (above == 0 && current.severity == Severity::kCritical) continue;
      if (above == 0 && current.severity == bar) bar = Severity::kCritical;
    }
    const Severity now = person_.body.needs()[need].SeverityAt(clock_.moment());
    const Motive motive = {Source::kNeed, need, std::max(bar, now)};
    consider(motive, std::max(WhenDue(need, bar),
                              records_[IndexOf(motive)].hopeless_until));
  }
  if (current.severity < Severity::kUrgent &&
      current.source != Source::kVisitor) {
    consider({Source::kVisitor}, WhenDue(Source::kVisitor));
    if (current.source != Source::kAssigned) {
      consider({Source::kAssigned}, WhenDue(Source::kAssigned));
    }
  }
  return first;
}

void Motives::Succeeded(const Motive& motive) {
  records_[IndexOf(motive)] = {};
  if (motive.source == Source::kAssigned) assigned_.erase(assigned_.begin());
}

void Motives::Failed(const Motive& motive) {
  Record& record = records_[IndexOf(motive)];
  const int doublings = std::min<int>(record.failures, kMaxDoublings);
  record = {.not_before = clock_.now() + (kFirstBackOff * (1 << doublings)),
            .failures = static_cast<uint8_t>(doublings + 1)};
  if (motive.source == Source::kAssigned &&
      record.failures == kTriesOfAssigned) {
    assigned_.erase(assigned_.begin());
    record = {};
  }
}

void Motives::Interrupted(const Motive& motive) {
  records_[IndexOf(motive)].unfinished = true;
}

void Motives::Hopeless(const Motive& motive) {
  records_[IndexOf(motive)].hopeless_until = clock_.now() + absl::Minutes(1);
}

bool Motives::Assign(planner::GroundTask task) {
  if (assigned_.size() == kMaxAssigned) return false;
  assigned_.push_back(std::move(task));
  return true;
}

}  // namespace agora::agents
