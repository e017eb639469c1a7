// Goals that agents take up at set times, or at a signal: a scenario's
// `[routines]`.

#ifndef AGORA_AGENTS_FEATURES_CALENDAR_ROUTINES_H_
#define AGORA_AGENTS_FEATURES_CALENDAR_ROUTINES_H_

#include <list>
#include <vector>

#include "agents/mind/feature_spec.h"
#include "agents/world/timetable.h"

namespace agora::agents {

// After ReadSignals().
void ReadRoutines(const Loading& loading);

struct RoutineRule;

class Routines : public Feature {
 public:
  // Adds two motives to `population`, if the scenario has any routine.
  Routines(RegionState& town, Population& population);

  void OnSignal(planner::NameView fact, bool holds);

  void OnNotice(const Notice& notice) override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  class Source;

  struct Timer {
    const RoutineRule& rule;
    Timetable timetable;
  };

  void TakeTurn();
  // Gives the routine to the agent, if it is for them.
  void Call(const RoutineRule& rule, const Person& person);
  Source& SourceOf(const RoutineRule& rule) const;

  RegionState& town_;
  Population& population_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  std::list<Timer> timers_;
  // The population owns them. Null if there are no routines.
  Source* timed_ = nullptr;
  Source* signalled_ = nullptr;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_CALENDAR_ROUTINES_H_
