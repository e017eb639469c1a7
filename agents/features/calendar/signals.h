// The facts that a whole town shares, and those of them that a scenario
// declares in `[signals]`.

#ifndef AGORA_AGENTS_FEATURES_CALENDAR_SIGNALS_H_
#define AGORA_AGENTS_FEATURES_CALENDAR_SIGNALS_H_

#include <functional>
#include <list>
#include <vector>

#include "agents/mind/feature_spec.h"
#include "agents/scenario/calendar.h"
#include "agents/script/call.h"
#include "agents/world/timetable.h"
#include "agora/v1/director.pb.h"

namespace agora::agents {

struct SignalRule {
  planner::Name fact;
  // When the clock sets it, and for how long.
  Schedule schedule;
  double hours = 1;
};

struct SignalRules {
  std::vector<SignalRule> all;
};

void ReadSignals(const Loading& loading);

// The declared signal that a text names, as `rain` or `Open(gate)`.
planner::Name ReadDeclaredSignal(const TomlValue& text, Scenario& scenario);

// The commands `signal FACT` and `clear signal FACT`.
Routine SetSignal(Call& call);
Routine ClearSignal(Call& call);

class Signals : public Feature {
 public:
  static constexpr size_t kMaxFacts = 256;

  using Listener = std::function<void(planner::NameView fact, bool holds)>;

  Signals(RegionState& town, Population& population);

  // To be told of each change.
  void set_listener(Listener listener) { listener_ = std::move(listener); }

  // `by` is the agent who does it, or none. ResourceExhausted past kMaxFacts.
  absl::Status Set(const planner::Name& fact, bool holds, Value by = {});

  void Observe(const v1::Observation& seen) override;
  void OnNotice(const Notice& notice) override;
  bool Handle(const input::Request& request) override;
  void Describe(Value agent, google::protobuf::Message& answer) const override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  struct Timer {
    const SignalRule& rule;
    Timetable timetable;
    // When the clock is to clear what it has set.
    absl::Duration end = absl::InfiniteDuration();
  };

  void TakeTurn();
  absl::StatusOr<planner::Name> Read(absl::string_view text);
  absl::StatusOr<v1::SignalResponse> Set(absl::string_view text, bool holds);
  bool Holds(planner::NameView fact) const;
  std::string Spell(planner::NameView fact) const;
  Timer* TimerOf(planner::NameView fact);

  RegionState& town_;
  Population& population_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  std::list<Timer> timers_;
  Listener listener_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_CALENDAR_SIGNALS_H_
