#include "agents/marking/marker.h"

#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/marking/description.h"
#include "agents/marking/slips.h"
#include "agents/marking/spot_finder.h"
#include "agents/scenario/scenario.h"
#include "agents/scenario/spot_rules.h"
#include "agents/space/messages.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

bool IsSame(const v1::Entity& a, const v1::Entity& b) {
  return a.SerializeAsString() == b.SerializeAsString();
}

bool IsMarked(const v1::Entity& entity) {
  return (entity.type() == v1::ENTITY_TYPE_OBJECT ||
          entity.type() == v1::ENTITY_TYPE_LOCATION) &&
         !(entity.description().empty() && entity.name().empty() &&
           entity.spots().empty());
}

// Whether a character starts there, or has a trait that names it.
bool CastNames(const Scenario& scenario, absl::string_view word) {
  const Value name = scenario.symbols().Find(word);
  return !name.is_none() &&
         absl::c_any_of(scenario.cast, [&](const Character& character) {
           return character.start == name ||
                  absl::c_any_of(character.properties, [&](const auto& trait) {
                    return trait.second == name;
                  });
         });
}

// Whether the ground plan has an object of that name, which a scene or a quest
// may ask for.
bool PlanNames(const Scenario& scenario, absl::string_view word) {
  return scenario.world &&
         absl::c_any_of(scenario.world->objects,
                        [&](const PlannedThing& thing) {
                          return FoldCase(thing.name) == FoldCase(word);
                        });
}

// `stall wine` is `wine_stall` where that is the scenario's word for it, or
// where `wine` would be taken for the good.
std::string NameFor(const Description& description, const Scenario& scenario) {
  const std::string& name = description.name;
  if (name.empty()) {
    const std::string& kind = description.kind;
    return CastNames(scenario, kind) || PlanNames(scenario, kind) ? kind : "";
  }
  const bool is_good =
      FindNamed(scenario.goods, scenario.symbols().Find(name)) != nullptr;
  if (name == description.kind || (!is_good && CastNames(scenario, name))) {
    return name;
  }
  std::string both = absl::StrCat(name, "_", description.kind);
  return is_good || !scenario.symbols().Find(both).is_none() ? both : name;
}

}  // namespace

Marker::Marker(std::shared_ptr<const Scenario> scenario)
    : scenario_(std::move(scenario)) {}

void Marker::Complete(v1::Observation& seen) {
  if (seen.has_entity()) {
    Complete(*seen.mutable_entity());
  } else if (seen.has_removed()) {
    Forget(seen.removed().id());
  } else if (seen.has_snapshot()) {
    std::set<std::string> gone;
    for (const auto& [id, object] : objects_) gone.insert(id);
    for (v1::Entity& entity : *seen.mutable_snapshot()->mutable_entities()) {
      gone.erase(entity.id());
      Complete(entity);
    }
    for (const std::string& id : gone) Forget(id);
  }
}

void Marker::Complete(v1::Entity& entity) {
  if (!IsMarked(entity)) return Forget(entity.id());
  Object& object = objects_[entity.id()];
  if (stale_.erase(entity.id()) > 0 || !IsSame(object.reported, entity)) {
    const std::string earlier_name = object.completed.name();
    object.reported = entity;
    Work(object);
    if (earlier_name != object.completed.name()) Free(earlier_name);
  }
  entity = object.completed;
}

void Marker::Work(Object& object) const {
  v1::Entity& entity = object.completed = object.reported;
  object.note = {entity.name()};
  if (entity.description().empty()) {
    if (entity.spots().empty() || entity.portable()) return;
    return FindPerches(region_, SpotRulesFor(entity.kind(), *scenario_),
                       entity);
  }
  const absl::StatusOr<Description> read =
      ReadDescription(entity.description());
  if (!read.ok()) {
    object.note.mistake = absl::StrCat("its description cannot be read: ",
                                       read.status().message());
    return;
  }
  entity.set_type(read->is_location ? v1::ENTITY_TYPE_LOCATION
                                    : v1::ENTITY_TYPE_OBJECT);
  entity.set_kind(read->kind);
  entity.set_name(NameFor(*read, *scenario_));
  if (!read->name.empty()) object.note.name = entity.name();
  // An open door may be reported as none, so that no one touches it shut.
  if (read->mark != Mark::kDoor) entity.set_mark(ToMessage(read->mark));
  std::vector<SpotRule> rules;
  if (!read->is_location && read->mark == Mark::kNone && !entity.portable()) {
    rules = SpotRulesFor(read->kind, *scenario_);
  }
  if (read->mark == Mark::kNone && !entity.portable()) {
    object.note.mistake = SlipIn(*read, *scenario_);
  }
  FindSpots(region_, rules, read->spots, entity);
}

void Marker::Forget(const std::string& id) {
  const auto gone = objects_.extract(id);
  if (gone.empty()) return;
  stale_.erase(id);
  Free(gone.mapped().completed.name());
}

void Marker::Free(absl::string_view name) {
  if (name.empty()) return;
  const std::string folded = FoldCase(name);
  for (auto& [id, object] : objects_) {
    if (FoldCase(object.completed.name()) != folded) continue;
    object.completed.clear_id();  // So that it counts as news.
    stale_.insert(id);
  }
}

void Marker::SetScenario(const std::shared_ptr<const Scenario>& scenario) {
  if (scenario == scenario_) return;
  scenario_ = scenario;
  for (const auto& [id, object] : objects_) stale_.insert(id);
}

void Marker::SetMesh(std::shared_ptr<const NavMesh> mesh) {
  region_ = IndexedMesh(std::move(mesh));
  for (const auto& [id, object] : objects_) stale_.insert(id);
}

std::optional<v1::Observation> Marker::DoSome() {
  Object& object = objects_.at(stale_.extract(stale_.begin()).value());
  const v1::Entity before = object.completed;
  Work(object);
  if (IsSame(before, object.completed)) return std::nullopt;
  v1::Observation seen;
  *seen.mutable_entity() = object.completed;
  return seen;
}

MarkingNotes Marker::notes() const {
  MarkingNotes notes;
  for (const auto& [id, object] : objects_) notes[id] = object.note;
  return notes;
}

}  // namespace agora::agents
