#include "agents/features/calendar/signals.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/person/requests.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/script/speech.h"
#include "agora/v1/director.pb.h"
#include "agora/v1/inspector.pb.h"
#include "base/status_macros.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

using planner::Expression;

constexpr size_t kMaxFactBytes = 256;

// Empty after a mistake.
planner::Name ReadSignalName(absl::string_view text, const TomlValue& place,
                             Scenario& scenario) {
  const absl::StatusOr<planner::ParsedName> name = planner::ParseName(text);
  const auto is_symbol = [](const planner::NamePart& part) {
    return part.kind == planner::NamePart::Kind::kConstant;
  };
  if (!name.ok() || !absl::c_all_of(name->parts, is_symbol)) {
    place.Fail(absl::StrCat(
        "expected a signal such as `rain` or `Open(gate)`, found `", text,
        "`"));
    return {};
  }
  std::vector<Value> fact;
  fact.reserve(name->parts.size());
  for (const planner::NamePart& part : name->parts) {
    fact.push_back(scenario.domain.symbols().Intern(part.spelling));
  }
  return {fact.begin(), fact.end()};
}

// So that `agora check` knows that something gives the fact.
void NoteGiven(const planner::Name& fact, const TomlValue& place,
               Scenario& scenario) {
  std::vector<Expression> parts;
  for (const Value part : fact) parts.push_back(Expression::Constant(part));
  scenario.AddExpression(FeatureExpression::Use::kRemember,
                         std::make_shared<const Expression>(Expression::Of(
                             Expression::Kind::kName, std::move(parts))),
                         place.where());
}

Routine ChangeSignal(Call& call, bool holds) {
  const Expression& item = call.Items(0)[0];
  const planner::Name fact = item.is_name()
                                 ? call.frame.Parts(item)
                                 : planner::Name{call.frame.Evaluate(item)};
  if (!fact[0].is_symbol() || absl::c_any_of(fact, [](Value part) {
        return part.is_none() || part.is_text();
      })) {
    co_return absl::FailedPreconditionError(absl::StrCat(
        call.frame.Source(item), " is no fact of symbols and numbers"));
  }
  co_return call.town.features.Get<Signals>().Set(fact, holds,
                                                  call.actor.person.name);
}

}  // namespace

void ReadSignals(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  std::vector<SignalRule>& rules = scenario.settings.Add<SignalRules>().all;
  for (const TomlValue& file : loading.files) {
    for (const TomlValue& table : file["signals"].Entries()) {
      SignalRule rule = {ReadSignalName(table.key(), table, scenario),
                         ReadSchedule(table, scenario),
                         table["for_hours"].NumberOr(1, {0.01, 24 * 365})};
      if (rule.fact.empty()) continue;
      if (scenario.words.facts.contains(rule.fact[0])) {
        table.Fail("expected another name: the region computes this fact");
      }
      NoteGiven(rule.fact, table, scenario);
      std::erase_if(rules,
                    [&](const auto& old) { return old.fact == rule.fact; });
      rules.push_back(std::move(rule));
    }
  }
}

planner::Name ReadDeclaredSignal(const TomlValue& text, Scenario& scenario) {
  const planner::Name fact = ReadSignalName(text.Text(), text, scenario);
  std::vector<std::string> known;
  for (const SignalRule& rule : scenario.settings.Get<SignalRules>().all) {
    if (rule.fact == fact) return fact;
    known.emplace_back(scenario.symbols().Spelling(rule.fact[0]));
  }
  text.Expected("one of [signals]", known);
  return fact;
}

Routine SetSignal(Call& call) { return ChangeSignal(call, /*holds=*/true); }
Routine ClearSignal(Call& call) { return ChangeSignal(call, /*holds=*/false); }

Signals::Signals(RegionState& town, Population& population)
    : town_(town), population_(population) {
  const Scenario& scenario = *town.scenario;
  for (const SignalRule& rule : scenario.settings.Get<SignalRules>().all) {
    timers_.push_back(
        {rule, {rule.schedule, scenario.calendar, town.clock, {}}});
  }
  town.Wake(place_);
}

bool Signals::Holds(planner::NameView fact) const {
  const Value value = town_.facts.Lookup(fact);
  return (value.is_none() ? town_.scenario->domain.facts().Lookup(fact) : value)
      .holds();
}

std::string Signals::Spell(planner::NameView fact) const {
  return town_.Spell(town_.names.Spell(fact[0]), fact.subspan(1));
}

Signals::Timer* Signals::TimerOf(planner::NameView fact) {
  for (Timer& timer : timers_) {
    if (planner::NameView(timer.rule.fact) == fact) return &timer;
  }
  return nullptr;
}

absl::Status Signals::Set(const planner::Name& fact, bool holds, Value by) {
  if (town_.scenario->words.facts.contains(fact[0])) {
    return absl::InvalidArgumentError(absl::StrCat(
        "fact: the region computes `", town_.names.Spell(fact[0]), "` itself"));
  }
  if (Timer* timer = TimerOf(fact)) timer->end = absl::InfiniteDuration();
  if (Holds(fact) == holds) return absl::OkStatus();
  // Only what differs from the scenario's own facts is kept.
  if (!town_.facts.Erase(fact)) {
    if (town_.facts.size() == kMaxFacts) {
      return absl::ResourceExhaustedError(
          absl::StrCat("fact: the town already has ", kMaxFacts, " signals"));
    }
    town_.facts.Set(fact, Value::Truth(holds));
  }
  town_.Emit(by, holds ? events::kSignalSet : events::kSignalCleared,
             Spell(fact));
  listener_(fact, holds);
  return absl::OkStatus();
}

absl::StatusOr<planner::Name> Signals::Read(absl::string_view text) {
  if (text.empty()) return Missing("fact");
  absl::Status mistake = absl::InvalidArgumentError(
      "fact: expected a word or a fact, such as `rain` or `Open(gate)`");
  if (text.size() > kMaxFactBytes) return mistake;
  const absl::StatusOr<planner::ParsedName> name = planner::ParseName(text);
  if (!name.ok()) return mistake;
  planner::Name fact;
  for (const planner::NamePart& part : name->parts) {
    ASSIGN_OR_RETURN(const Value value,
                     ReadValue(town_, "fact", part.ToString()));
    fact.push_back(value);
  }
  if (!fact[0].is_symbol() && !fact[0].is_handle()) return mistake;
  return fact;
}

absl::StatusOr<v1::SignalResponse> Signals::Set(absl::string_view text,
                                                bool holds) {
  ASSIGN_OR_RETURN(const planner::Name fact, Read(text));
  RETURN_IF_ERROR(Set(fact, holds));
  v1::SignalResponse response;
  const std::string major = town_.names.Spell(fact[0]);
  if (!town_.scenario->symbols().Find(major).is_none()) return response;
  std::vector<std::string> known;
  for (const Timer& timer : timers_) {
    known.push_back(town_.names.Spell(timer.rule.fact[0]));
  }
  response.set_warning(absl::StrCat("nothing in the scenario reads `", major,
                                    "`", DidYouMean(major, known)));
  return response;
}

void Signals::TakeTurn() {
  const std::list<Person>& people = population_.people().all();
  for (Timer& timer : timers_) {
    const SignalRule& rule = timer.rule;
    if (timer.end <= town_.clock.now()) Set(rule.fact, false).IgnoreError();
    if (timer.timetable.Take() && !Holds(rule.fact) && !people.empty() &&
        agents::Holds(population_.MindOf(people.front()).actor(),
                      rule.schedule.when) &&
        Set(rule.fact, true).ok()) {
      timer.end = town_.clock.InHours(rule.hours);
    }
    town_.agenda.WakeBy(place_,
                        std::min(timer.end, timer.timetable.NextTurn()));
  }
}

void Signals::Observe(const v1::Observation& seen) {
  if (!seen.has_signal()) return;
  const auto outcome = Set(seen.signal().fact(), seen.signal().holds());
  const std::string trouble = outcome.ok()
                                  ? outcome->warning()
                                  : std::string(outcome.status().message());
  if (trouble.empty()) return;
  town_.Emit(Value(), events::kSignalFailed, "Signal()").set_reason(trouble);
}

void Signals::OnNotice(const Notice& notice) {
  std::vector<std::pair<planner::Name, bool>> undone;
  const auto undo_if = [&](auto is_meant) {
    town_.facts.ForEach([&](planner::NameView fact, Value value) {
      if (is_meant(fact))
        undone.push_back({{fact.begin(), fact.end()}, !value.holds()});
    });
  };
  if (const auto* set = std::get_if<notice::ClockSet>(&notice)) {
    for (Timer& timer : timers_) timer.end = set->Moved(timer.end);
    town_.Wake(place_);
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    undo_if([&](planner::NameView fact) { return forget->CoversAny(fact); });
  } else if (std::holds_alternative<notice::FreshVisit>(notice)) {
    undo_if([](planner::NameView) { return true; });
    for (Timer& timer : timers_) timer.timetable.Reset();
    town_.Wake(place_);
  }
  for (const auto& [fact, holds] : undone) Set(fact, holds).IgnoreError();
}

bool Signals::Handle(const input::Request& request) {
  const auto* signal = request.As<v1::SignalRequest>();
  if (signal == nullptr) return false;
  town_.outbox.Respond(request.caller, Set(signal->fact(), signal->holds()));
  return true;
}

void Signals::Describe(Value /*agent*/,
                       google::protobuf::Message& answer) const {
  auto* region = dynamic_cast<v1::Region*>(&answer);
  if (region == nullptr) return;
  std::vector<planner::Name> facts;
  for (const Timer& timer : timers_) facts.push_back(timer.rule.fact);
  town_.facts.ForEach([&](planner::NameView view, Value) {
    const planner::Name fact(view.begin(), view.end());
    if (!absl::c_linear_search(facts, fact)) facts.push_back(fact);
  });
  for (const planner::Name& fact : facts) {
    v1::TownFact& described = *region->add_facts();
    described.set_fact(Spell(fact));
    described.set_holds(Holds(fact));
  }
}

void Signals::Save(SavedRegion& saved) const {
  town_.facts.ForEach([&](planner::NameView fact, Value value) {
    RecordKey key = {.kind = "signal", .name = Spell(fact)};
    for (const Value part : fact) {
      if (town_.IsVisitor(part)) key.visitor = town_.names.Spell(part);
    }
    saved.records[key].fields["holds"] = value.holds() ? 1.0 : 0.0;
  });
  for (const Timer& timer : timers_) {
    const std::string name = Spell(timer.rule.fact);
    timer.timetable.Save({.kind = "signal_times", .name = name}, saved.records);
    if (timer.end == absl::InfiniteDuration()) continue;
    saved.records[{.kind = "signal", .name = name}].fields["end"] =
        absl::ToDoubleSeconds(timer.end);
  }
}

bool Signals::Restore(const RecordKey& key, const Record& record) {
  if (key.kind != "signal" && key.kind != "signal_times") return false;
  const absl::StatusOr<planner::Name> fact = Read(key.name);
  if (!fact.ok()) return false;
  Timer* timer = TimerOf(*fact);
  if (key.kind == "signal_times") {
    if (timer != nullptr) timer->timetable.Restore(record);
    return true;
  }
  const bool holds = record.Get<double>("holds") != 0;
  if (Holds(*fact) != holds) town_.facts.Set(*fact, Value::Truth(holds));
  if (timer != nullptr && record.fields.contains("end")) {
    timer->end = absl::Seconds(record.Get<double>("end"));
  }
  return true;
}

}  // namespace agora::agents
