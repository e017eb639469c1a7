#include "agents/mind/motives.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace agora::agents {
namespace {

constexpr absl::Duration kFirstBackOff = absl::Seconds(15);
// Which makes the longest back-off eight minutes.
constexpr int kMaxDoublings = 5;

// The soonest of the needs that have been looked at. Body time costs more to
// work out than a need's own hours, so a need that is later in those is passed
// over.
class SoonestNeed {
 public:
  explicit SoonestNeed(const Clock& clock)
      : clock_(clock), now_(clock.moment()) {}

  // When the need will be so severe, but not before `earliest`; or infinite if
  // another is sooner anyway.
  absl::Duration Time(const Need& need, Severity severity,
                      absl::Duration earliest) {
    const double hours = need.Becomes(severity, now_);
    if (hours <= now_.time && need.SeverityAt(now_) >= severity) {
      return std::max(earliest, clock_.now());
    }
    if (hours >= hours_) return absl::InfiniteDuration();
    const absl::Duration time = clock_.At(hours);
    if (time < earliest) return earliest;
    hours_ = hours;
    return time;
  }

 private:
  const Clock& clock_;
  const Moment now_;
  double hours_ = kNever;
};

}  // namespace

Motives::Motives(const Actor& actor, const MotiveSources& sources)
    : actor_(actor),
      sources_(sources),
      scenario_(*actor.town.scenario),
      person_(actor.person),
      clock_(actor.town.clock) {}

size_t Motives::IndexOf(const Motive& motive) const {
  return motive.index + (motive.is_need() ? 0 : scenario_.needs.size());
}

Motives::Record Motives::RecordOf(const Motive& motive) const {
  const size_t index = IndexOf(motive);
  return index < records_.size() ? records_[index] : Record();
}

Motives::Record& Motives::EditRecord(const Motive& motive) {
  forecast_ = {};
  records_.resize(scenario_.needs.size() + sources_.size());
  return records_[IndexOf(motive)];
}

absl::Duration Motives::WhenDue(const Motive& of_source) const {
  return std::max(of_source.source->WhenDue(actor_),
                  RecordOf(of_source).not_before);
}

absl::Duration Motives::WhenDue(int need, Severity severity) const {
  const Motive motive = {nullptr, need};
  const Need& state = person_.body.needs()[need];
  const Moment now = clock_.moment();
  const bool resumes = severity == Severity::kPressing &&
                       RecordOf(motive).unfinished && !state.IsSated(now);
  const absl::Duration earliest = RecordOf(motive).not_before;
  return resumes ? std::max(earliest, clock_.now())
                 : SoonestNeed(clock_).Time(state, severity, earliest);
}

// A need that was interrupted presses until it is sated.
Motive Motives::MotiveOf(int need) const {
  const Need& state = person_.body.needs()[need];
  Motive motive = {nullptr, need, state.SeverityAt(clock_.moment())};
  if (RecordOf(motive).unfinished && !state.IsSated(clock_.moment())) {
    motive.severity = std::max(motive.severity, Severity::kPressing);
  }
  return motive;
}

std::optional<Motive> Motives::FirstNeed() const {
  const Moment now = clock_.moment();
  const auto rank = [&](const Motive& motive) {
    const NeedSpec& spec = scenario_.needs[motive.index];
    return std::tuple(spec.level, -static_cast<int>(motive.severity),
                      -person_.body.needs()[motive.index].IntensityAt(now),
                      spec.priority);
  };
  std::optional<Motive> first;
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    const Motive motive = MotiveOf(need);
    if (motive.severity >= Severity::kPressing &&
        RecordOf(motive).not_before <= clock_.now() &&
        (!first || rank(motive) < rank(*first))) {
      first = motive;
    }
  }
  return first;
}

std::optional<Motive> Motives::Choose() const {
  const std::optional<Motive> need = FirstNeed();
  if (need && need->severity >= Severity::kUrgent) return need;
  for (size_t i = 0; i < sources_.size(); ++i) {
    const bool yields = need && scenario_.needs[need->index].level <=
                                    sources_[i]->YieldsToLevel(person_);
    if (!yields && WhenDue(OfSource(i)) <= clock_.now()) return OfSource(i);
  }
  return need;
}

absl::Duration Motives::NextChoice() const {
  absl::Duration time = absl::InfiniteDuration();
  for (size_t i = 0; i < sources_.size(); ++i) {
    time = std::min(time, WhenDue(OfSource(i)));
  }
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    // Nothing is sooner than now.
    if (time <= clock_.now()) break;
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
    rest.EditRecord(*motive).not_before = absl::InfiniteDuration();
  }
  const auto add_if_later = [&](const Motive& motive, absl::Duration due) {
    if (due <= now) return;
    standings.push_back({motive, due, due == RecordOf(motive).not_before});
  };
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    add_if_later(MotiveOf(need), WhenDue(need, Severity::kPressing));
  }
  for (size_t i = 0; i < sources_.size(); ++i) {
    const absl::Duration due = WhenDue(OfSource(i));
    if (due != absl::InfiniteDuration()) add_if_later(OfSource(i), due);
  }
  std::stable_sort(
      standings.begin(), standings.end(),
      [](const Standing& a, const Standing& b) { return a.due < b.due; });
  return standings;
}

absl::Duration Motives::WhenBearable(int need) const {
  const Moment now = clock_.moment();
  const double time = person_.body.needs()[need].BecomesBearable(now);
  return time > now.time ? clock_.At(time) : absl::ZeroDuration();
}

Motives::Interruption Motives::NextNeed(const Motive& current) const {
  Interruption first;
  const auto consider = [&](const Motive& motive, absl::Duration time) {
    if (time < first.time) first = {time, motive};
  };
  SoonestNeed soonest(clock_);
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    Severity bar = Severity::kUrgent;
    absl::Duration earliest;
    if (current.is_need()) {
      const int above =
          scenario_.needs[need].level - scenario_.needs[current.index].level;
      if (need == current.index || above > 0) continue;
      if (above == 0 && current.severity >= bar) bar = Severity::kCritical;
      if (above == 0 && current.severity == Severity::kCritical) {
        earliest = WhenBearable(current.index);
      }
    }
    if (std::cmp_less(need, records_.size())) {
      earliest = std::max(
          {earliest, records_[need].not_before, records_[need].hopeless_until});
    }
    consider({nullptr, need, bar},
             soonest.Time(person_.body.needs()[need], bar, earliest));
  }
  if (first.time != absl::InfiniteDuration()) {
    const Need& need = person_.body.needs()[first.by.index];
    first.by.severity =
        std::max(first.by.severity, need.SeverityAt(clock_.moment()));
  }
  return first;
}

Motives::Interruption Motives::NextInterruption(const Motive& current) const {
  if (forecast_.next.time <= clock_.now() ||
      forecast_.body_revision != person_.body.revision() ||
      forecast_.clock_revision != clock_.revision()) {
    forecast_ = {NextNeed(current), person_.body.revision(), clock_.revision()};
  }
  Interruption first = forecast_.next;
  if (current.severity >= Severity::kUrgent) return first;
  for (size_t i = 0; i < sources_.size(); ++i) {
    if (sources_[i].get() == current.source) break;
    if (!sources_[i]->traits().interrupts ||
        sources_[i]->WhenDue(actor_) >= first.time) {
      continue;
    }
    const absl::Duration time = WhenDue(OfSource(i));
    if (time < first.time) first = {time, OfSource(i)};
  }
  return first;
}

void Motives::Succeeded(const Motive& motive) {
  EditRecord(motive) = {};
  if (!motive.is_need()) motive.source->OnEnd(actor_.person, /*failures=*/0);
}

void Motives::Failed(const Motive& motive) {
  Record& record = EditRecord(motive);
  const int doublings = std::min<int>(record.failures, kMaxDoublings);
  record = {.not_before = clock_.now() + (kFirstBackOff * (1 << doublings)),
            .failures = static_cast<uint8_t>(doublings + 1)};
  if (!motive.is_need() &&
      motive.source->OnEnd(actor_.person, record.failures)) {
    record = {};
  }
}

void Motives::Interrupted(const Motive& motive) {
  EditRecord(motive).unfinished = true;
}

void Motives::Hopeless(const Motive& motive) {
  EditRecord(motive).hopeless_until = clock_.now() + absl::Minutes(1);
}

}  // namespace agora::agents
