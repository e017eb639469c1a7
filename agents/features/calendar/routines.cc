#include "agents/features/calendar/routines.h"

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "agents/features/calendar/signals.h"
#include "agents/mind/duties.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/script/speech.h"

namespace agora::agents {

struct RoutineRule {
  Value name;
  Selection who;
  Formula goal;
  Schedule schedule;
  // Empty for a routine of the clock.
  planner::Name signal;
  // It is taken up again and again while the signal holds.
  bool lasts = false;
  bool wakes = false;
  // After so long it is too late to begin.
  double within_hours = 1;
};

namespace {

struct RoutineRules {
  std::vector<RoutineRule> all;
  // The motives' names.
  Value routine;
  Value signal;
};

void ReadRoutine(const TomlValue& table, Scenario& scenario,
                 RoutineRule& rule) {
  rule = {.name = rule.name,
          .who = ReadSelection(table["who"], scenario),
          .goal = ReadGoal(table["goal"], scenario),
          .schedule = ReadSchedule(table, scenario),
          .lasts = table["during"].exists(),
          .wakes = table["wakes"].BoolOr(false),
          .within_hours = table["within_hours"].NumberOr(1, {0.01, 24})};
  const auto is_given = [&](const char* key) { return table[key].exists(); };
  if (absl::c_count_if(std::array{"at", "upon", "during"}, is_given) != 1) {
    table.Fail(
        "expected exactly one of `at`, `upon` and `during` in a routine");
  } else if (!is_given("at")) {
    rule.signal =
        ReadDeclaredSignal(table[rule.lasts ? "during" : "upon"], scenario);
  }
}

}  // namespace

void ReadRoutines(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  auto& rules = scenario.settings.Add<RoutineRules>();
  for (const TomlValue& file : loading.files) {
    for (const TomlValue& table : file["routines"].Entries()) {
      ReadRoutine(table, scenario, ItemFor(table, rules.all, scenario));
    }
  }
  for (const RoutineRule& rule : rules.all) {
    scenario.feature_expressions.push_back({FeatureExpression::Use::kCall,
                                            &rule.goal.expression,
                                            rule.goal.where});
    rules.routine = scenario.AddMotive("routine");
    rules.signal = scenario.AddMotive("signal");
  }
}

// The routines that agents have been called to, and have yet to finish.
class Routines::Source : public MotiveSource {
 public:
  struct Duty {
    const RoutineRule* rule;
    absl::Duration lapses;
    bool is_begun = false;
  };

  // Unless it `is_urgent`, it waits for a need's goal to end.
  Source(Traits traits, bool is_urgent)
      : MotiveSource(std::move(traits)), is_urgent_(is_urgent) {}

  // By agent, the oldest first.
  std::map<Value, std::vector<Duty>>& duties() { return duties_; }

  void OnClockSet(const notice::ClockSet& set) {
    for (auto& [agent, duties] : duties_) {
      for (Duty& duty : duties) duty.lapses = set.Moved(duty.lapses);
    }
  }

  // Returns whether the agent was at it.
  bool Drop(Value agent, const RoutineRule* rule) {
    const auto found = duties_.find(agent);
    if (found == duties_.end()) return false;
    bool was_begun = false;
    std::erase_if(found->second, [&](const Duty& duty) {
      was_begun |= duty.rule == rule && duty.is_begun;
      return duty.rule == rule;
    });
    if (found->second.empty()) duties_.erase(found);
    return was_begun;
  }

  absl::Duration WhenDue(const Actor& actor) const override {
    return NextFor(actor) == nullptr ? absl::InfiniteDuration() : actor.now();
  }

  int YieldsToLevel(const Person& /*person*/) const override {
    return is_urgent_ ? 0 : 1;
  }

  std::vector<planner::GroundTask> Tasks(const Actor& actor) const override {
    const RoutineRule* rule = NextFor(actor);
    if (rule == nullptr) return {};
    return {TaskOf(rule->goal, actor)};
  }

  Routine Pursue(Mind& mind, planner::GroundTask task) override {
    const RoutineRule* rule = NextFor(mind.actor());
    for (Duty& duty : duties_[mind.actor().person.name]) {
      duty.is_begun = duty.rule == rule;
    }
    return MotiveSource::Pursue(mind, std::move(task));
  }

  bool OnEnd(Person& person, int failures) override {
    constexpr int kTries = 3;
    const auto found = duties_.find(person.name);
    if (found == duties_.end()) return true;
    const auto duty =
        absl::c_find_if(found->second, std::mem_fn(&Duty::is_begun));
    if (duty == found->second.end()) return true;
    if (failures > 0 ? failures < kTries : duty->rule->lasts) return false;
    Drop(person.name, duty->rule);
    return true;
  }

 private:
  const RoutineRule* NextFor(const Actor& actor) const {
    const Person& person = actor.person;
    const auto found = duties_.find(person.name);
    if (found == duties_.end()) return nullptr;
    const bool is_asleep = actor.people.IsAsleep(person);
    const bool can_wait =
        !is_urgent_ && person.body.FindNeed(person.motive) != nullptr;
    for (const Duty& duty : found->second) {
      const bool is_free = is_asleep ? duty.rule->wakes : !can_wait;
      if (is_free && actor.now() < duty.lapses) return duty.rule;
    }
    return nullptr;
  }

  const bool is_urgent_;
  std::map<Value, std::vector<Duty>> duties_;
};

Routines::Routines(RegionState& town, Population& population)
    : town_(town), population_(population) {
  const Scenario& scenario = *town.scenario;
  const auto& rules = scenario.settings.Get<RoutineRules>();
  if (rules.all.empty()) return;
  for (const RoutineRule& rule : rules.all) {
    timers_.push_back(
        {rule, {rule.schedule, scenario.calendar, town.clock, {}}});
  }
  const auto add = [&](MotiveSource::Traits traits, bool is_urgent) {
    traits.interrupts = true;
    auto source = std::make_unique<Source>(std::move(traits), is_urgent);
    Source* borrowed = source.get();
    population.AddSource(std::move(source));
    return borrowed;
  };
  signalled_ = add(
      {.name = rules.signal, .priority = 15, .beats = "gives way to a signal"},
      /*is_urgent=*/true);
  timed_ = add({.name = rules.routine,
                .priority = 25,
                .beats = "gives way to a routine"},
               /*is_urgent=*/false);
  town.Wake(place_);
}

Routines::Source& Routines::SourceOf(const RoutineRule& rule) const {
  return rule.signal.empty() ? *timed_ : *signalled_;
}

void Routines::Call(const RoutineRule& rule, const Person& person) {
  if (!rule.who.Has(*person.character) ||
      !Holds(population_.MindOf(person).actor(), rule.schedule.when)) {
    return;
  }
  SourceOf(rule).Drop(person.name, &rule);
  SourceOf(rule).duties()[person.name].push_back(
      {&rule, rule.lasts ? absl::InfiniteDuration()
                         : town_.clock.InHours(rule.within_hours)});
  town_.Wake(person.index);
}

void Routines::TakeTurn() {
  for (Timer& timer : timers_) {
    if (timer.timetable.Take()) {
      for (const Person& person : population_.people().all())
        Call(timer.rule, person);
    }
    town_.agenda.WakeBy(place_, timer.timetable.NextTurn());
  }
}

void Routines::OnSignal(planner::NameView fact, bool holds) {
  for (const auto& [rule, timetable] : timers_) {
    if (planner::NameView(rule.signal) != fact) continue;
    for (const Person& person : population_.people().all()) {
      if (holds) {
        Call(rule, person);
      } else if (rule.lasts && signalled_->Drop(person.name, &rule) &&
                 person.motive == signalled_->traits().name) {
        population_.MindOf(person).DropGoal("the signal was cleared");
        town_.Wake(person.index);
      }
    }
  }
}

void Routines::OnNotice(const Notice& notice) {
  if (timers_.empty()) return;
  if (const auto* set = std::get_if<notice::ClockSet>(&notice)) {
    timed_->OnClockSet(*set);
    signalled_->OnClockSet(*set);
    town_.Wake(place_);
  } else if (const auto* added = std::get_if<notice::AgentAdded>(&notice)) {
    for (const auto& [rule, timetable] : timers_) {
      if (!rule.lasts || !town_.facts.Lookup(rule.signal).holds()) continue;
      Call(rule, *population_.people().Find(added->agent));
    }
  } else if (const auto* removed = std::get_if<notice::AgentRemoved>(&notice)) {
    timed_->duties().erase(removed->agent);
    signalled_->duties().erase(removed->agent);
  } else if (std::holds_alternative<notice::FreshVisit>(notice)) {
    for (Timer& timer : timers_) timer.timetable.Reset();
    town_.Wake(place_);
  }
}

void Routines::Save(SavedRegion& saved) const {
  if (timers_.empty()) return;
  const Names& names = town_.names;
  for (const auto& [rule, timetable] : timers_) {
    timetable.Save({.kind = "routine_times", .name = names.Spell(rule.name)},
                   saved.records);
  }
  for (Source* source : {timed_, signalled_}) {
    for (const auto& [agent, duties] : source->duties()) {
      if (!population_.people().Find(agent)->is_saved()) continue;
      for (const Source::Duty& duty : duties) {
        if (duty.lapses <= town_.clock.now()) continue;
        saved
            .records[{.kind = "routine",
                      .agent = names.Spell(agent),
                      .name = names.Spell(duty.rule->name)}]
            .fields["lapses"] =
            duty.rule->lasts ? 0 : absl::ToDoubleSeconds(duty.lapses);
      }
    }
  }
}

// What belongs to a routine that the scenario no longer has is dropped.
bool Routines::Restore(const RecordKey& key, const Record& record) {
  if (key.kind != "routine" && key.kind != "routine_times") return false;
  const Value agent = town_.names.Find(key.agent);
  for (auto& [rule, timetable] : timers_) {
    if (rule.name != town_.names.Find(key.name)) continue;
    if (key.kind == "routine_times") {
      timetable.Restore(record);
    } else if (!rule.lasts || town_.facts.Lookup(rule.signal).holds()) {
      SourceOf(rule).Drop(agent, &rule);
      SourceOf(rule).duties()[agent].push_back(
          {&rule, rule.lasts ? absl::InfiniteDuration()
                             : absl::Seconds(record.Get<double>("lapses"))});
    }
  }
  return true;
}

}  // namespace agora::agents
