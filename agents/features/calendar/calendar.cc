// The date, the town's shared facts and its routines (docs/calendar.md).

#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/features/calendar/routines.h"
#include "agents/features/calendar/signals.h"
#include "agents/mind/feature_spec.h"
#include "agora/v1/inspector.pb.h"

namespace agora::agents {
namespace {

using planner::FactVisitor;
using planner::NameView;

void ReadTimes(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  if (scenario.calendar.is_given()) {
    for (const char* fact : {"Day", "Weekday", "Month", "DayOfMonth"}) {
      scenario.AddFact(fact, /*parameters=*/0);
    }
    for (const char* fact : {"Today", "Feast", "DaysUntil"}) {
      scenario.AddFact(fact, /*parameters=*/1);
      scenario.LimitFact(fact, scenario.calendar.Names());
    }
    scenario.LimitFact("Weekday", scenario.calendar.weekdays());
    scenario.LimitFact("Month", scenario.calendar.Names());
  }
  ReadSignals(loading);
  ReadRoutines(loading);
}

// Shows the date to conditions and to the inspector.
class Dates : public Feature {
 public:
  Dates(const RegionState& town, People& people)
      : town_(town), calendar_(town.scenario->calendar) {
    const auto add = [&](const char* fact, auto value) {
      people.AddFact(fact,
                     [value](const Person&, NameView name, FactVisitor visit) {
                       if (const Value now = value(); !now.is_none())
                         visit(name, now);
                     });
    };
    add("Day", [this] { return Value::Number(day()); });
    add("Weekday", [this] { return date().weekday; });
    add("Month", [this] { return date().month; });
    add("DayOfMonth", [this] { return Value::Number(date().day_of_month); });

    people.AddFact(
        "Today", [this](const Person&, NameView name, FactVisitor visit) {
          for (const Value one :
               name[1].is_none() ? calendar_.Names() : std::vector{name[1]}) {
            if (calendar_.Is(day(), one))
              visit({name[0], one}, Value::Truth(true));
          }
        });
    people.AddFact("Feast",
                   [this](const Person&, NameView name, FactVisitor visit) {
                     for (const Calendar::Feast& feast : calendar_.feasts()) {
                       visit({name[0], feast.name}, Value::Truth(true));
                     }
                   });
    people.AddFact("DaysUntil",
                   [this](const Person&, NameView name, FactVisitor visit) {
                     if (name[1].is_none()) return;
                     if (const std::optional<int> days = DaysUntil(name[1])) {
                       visit(name, Value::Number(*days));
                     }
                   });
  }

  void Describe(Value /*agent*/,
                google::protobuf::Message& answer) const override {
    auto* region = dynamic_cast<v1::Region*>(&answer);
    if (region == nullptr) return;
    const Names& names = town_.names;
    const auto [weekday, month, day_of_month] = date();
    v1::Date& described = *region->mutable_date();
    if (!weekday.is_none()) described.set_weekday(names.Spell(weekday));
    if (!month.is_none()) described.set_month(names.Spell(month));
    described.set_day_of_month(day_of_month);
    for (const Calendar::Feast& feast : calendar_.feasts()) {
      if (calendar_.Is(day(), feast.name))
        described.add_feasts(names.Spell(feast.name));
    }
  }

 private:
  int day() const { return town_.clock.day(); }
  Calendar::Date date() const { return calendar_.DateOf(day()); }

  std::optional<int> DaysUntil(Value name) {
    if (std::exchange(counted_on_, day()) != day()) days_until_.clear();
    const auto [entry, is_new] = days_until_.try_emplace(name);
    if (is_new) entry->second = calendar_.DaysUntil(day(), name);
    return entry->second;
  }

  const RegionState& town_;
  const Calendar& calendar_;
  // As they were counted on that day.
  int counted_on_ = 0;
  absl::flat_hash_map<Value, std::optional<int>> days_until_;
};

}  // namespace

FeatureSpec CalendarFeature() {
  return {.forms = {{SetSignal, "signal", "FACT"},
                    {ClearSignal, "clear", "signal FACT"}},
          .read = ReadTimes,
          .add = [](RegionState& town, Population& population,
                    const SimulationOptions&) {
            if (town.scenario->calendar.is_given()) {
              town.features.Add<Dates>(town, population.people());
            }
            auto& signals = town.features.Add<Signals>(town, population);
            auto& routines = town.features.Add<Routines>(town, population);
            signals.set_listener([&routines](NameView fact, bool holds) {
              routines.OnSignal(fact, holds);
            });
          }};
}

}  // namespace agora::agents
