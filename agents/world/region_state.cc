#include "agents/world/region_state.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/scenario/appearances.h"
#include "agents/space/messages.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"

namespace agora::agents {

RegionState::RegionState(std::shared_ptr<const Scenario> shared, uint64_t seed)
    : scenario(std::move(shared)),
      random(seed),
      clock(scenario->day_length, scenario->start_hour),
      names(scenario->symbols()),
      entities(names, scenario->words) {}

Value RegionState::InDistrict(Value name, int district) {
  if (district == 1 || !name.is_symbol()) return name;
  const Value local = names.Numbered(name, district);
  const Entity* original = entities.Find(name);
  // `jug-2` need not be the second district's `jug`: it may be any jug.
  const bool repeats = original != nullptr && !original->portable;
  return repeats && entities.Find(local) != nullptr ? local : name;
}

void RegionState::LeaveSpot(int agent) {
  for (const int next : reservations.Leave(agent)) Wake(next);
}

v1::Command RegionState::OrderToMake(const Good& good) const {
  v1::Command command;
  command.mutable_make()->set_kind(names.Spell(good.name));
  command.mutable_make()->set_display_name(good.display_name);
  ToMessage(good.size, command.mutable_make()->mutable_size());
  const auto& props = scenario->settings.Get<Appearances>().goods;
  if (const auto prop = props.find(good.name); prop != props.end()) {
    *command.mutable_make()->mutable_prop() = prop->second;
  }
  return command;
}

Value RegionState::VisitorAlias(absl::string_view display_name) const {
  const std::string name =
      dialog::Tidy(dialog::Truncate(display_name, Quotes::kMaxBytes));
  return names.Numbered(scenario->words.visitor,
                        Names::StableNumber(FoldCase(name)));
}

v1::Event& RegionState::Emit(Value agent, EventKind kind, std::string name) {
  v1::Event& event = outbox.events.emplace_back();
  event.set_time(static_cast<double>(absl::ToInt64Milliseconds(clock.now())) /
                 1000);
  event.set_id(++outbox.last_event);
  if (!agent.is_none()) event.set_agent(names.Spell(agent));
  if (const Entity* avatar = entities.Find(agent)) {
    ToMessage(avatar->position, event.mutable_position());
  }
  event.set_kind(std::string(kind.name));
  event.set_name(std::move(name));
  return event;
}

void RegionState::EmitDeed(Value deed, Value who, Value whom) {
  planner::Name people = {who};
  if (!whom.is_none()) people.push_back(whom);
  Emit(who, events::kDeed, Spell(names.Spell(deed), people));
}

void RegionState::Announce() {
  while (outbox.announced < outbox.events.size()) {
    // A listener may add events, and so move this one.
    const size_t index = outbox.announced++;
    for (Feature* feature : features.listeners())
      feature->OnEvent(outbox.events[index]);
  }
}

bool RegionState::IsVisitor(Value name) const {
  return name.is_handle() && names.WordOf(name) == scenario->words.visitor;
}

std::string RegionState::Spell(absl::string_view major,
                               planner::NameView parameters) const {
  const auto spell = [&](std::string* out, Value value) {
    // A well-formed name has no room for free text.
    out->append(value.is_text() ? "text" : names.Spell(value));
  };
  return absl::StrCat(major, "(", absl::StrJoin(parameters, ",", spell), ")");
}

std::string RegionState::Spell(const planner::GroundTask& task) const {
  return Spell(task.definition->name, task.arguments);
}

std::string RegionState::Spell(const Triple& triple) const {
  return Spell(names.Spell(triple[0]), {triple[1], triple[2]});
}

std::string RegionState::Wording(Value value) const {
  if (Quotes::IsQuote(value)) return std::string(quotes.TextOf(value));
  if (value.is_text()) return std::string(scenario->symbols().Spelling(value));
  if (value.is_number()) {
    return names.Spell(Value::Number(std::round(value.number() * 100) / 100));
  }
  if (const Good* good = FindNamed(scenario->goods, value)) {
    return good->display_name;
  }
  if (const Entity* entity = entities.Find(value)) {
    return entity->display_name.empty() ? names.Spell(entity->kind)
                                        : entity->display_name;
  }
  return names.Spell(value);
}

}  // namespace agora::agents
