#include "agents/person/view.h"

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/person/people.h"
#include "agents/world/region_state.h"

namespace agora::agents {
namespace {

using planner::FactVisitor;
using planner::NameView;

// A relation that does not hold is no fact at all.
Value FactIf(bool holds) { return holds ? Value::Truth(true) : Value(); }

Value Count(auto count) { return Value::Number(static_cast<double>(count)); }

Value TypeName(const Entity& entity, const Vocabulary& words) {
  if (entity.is_avatar()) return entity.kind;
  return entity.type == Entity::Type::kLocation ? words.location : words.object;
}

bool IsAt(Vec3 point, const Entity& place) {
  if (place.type == Entity::Type::kLocation) return place.GapTo(point) == 0;
  if (place.is_held()) return GroundDistance(point, place.whereabouts()) <= 2;
  return place.GapTo(point) <= 2 ||
         absl::c_any_of(place.spots, [&](const Spot& spot) {
           return GroundDistance(point, spot.position) <= 1;
         });
}

// For Role and Doing.
bool IsTrueOf(const Person& person, Fact fact, Value second) {
  if (fact == Fact::kRole) return person.character->role->name == second;
  return absl::c_any_of(person.doing, [&](const planner::Definition* task) {
    return task->symbol == second;
  });
}

template <typename Values>
void AddPeople(const People& people, Fact fact, Value second, Values& values) {
  for (const Person& person : people.all()) {
    if (second.is_none() || IsTrueOf(person, fact, second)) {
      values.push_back(person.name);
    }
  }
}

template <typename Values>
void AddNames(absl::Span<Entity* const> entities, Values& values) {
  for (const Entity* entity : entities) values.push_back(entity->name);
}

}  // namespace

std::string View::Describe(Value handle) const {
  return town_.names.Spell(handle);
}

absl::Status View::MayUse(const Entity& place, Value spot) const {
  if (!place.HasSpot(spot)) {
    return absl::NotFoundError(
        absl::StrCat(Describe(place.name), " has no spot ", Describe(spot)));
  }
  const Installation* rules =
      FindNamed(town_.scenario->installations, place.kind);
  const Value role = self_.character->role->name;
  if (rules == nullptr || rules->Admits(role, spot)) return absl::OkStatus();
  return absl::PermissionDeniedError(
      absl::StrCat(Describe(place.name), " is not for a ", Describe(role)));
}

// --- One fact ---

const Vocabulary::Signature* View::Computed(NameView name) const {
  const auto& facts = town_.scenario->words.facts;
  const auto found = facts.find(name[0]);
  return found != facts.end() && found->second.parameters == name.size() - 1
             ? &found->second
             : nullptr;
}

Value View::Lookup(NameView name) const {
  if (const Vocabulary::Signature* computed = Computed(name)) {
    if (computed->fact == Fact::kOfFeature) {
      Value found;
      MatchOfFeature(name, [&](NameView, Value value) {
        if (found.is_none()) found = value;
      });
      return found;
    }
    return Compute(computed->fact, name.size() > 1 ? name[1] : Value(),
                   name.size() > 2 ? name[2] : Value());
  }
  return name.size() == 2 ? Property(name[0], name[1]) : Stored(name);
}

Value View::Stored(NameView name) const {
  Value value = self_.memory.Lookup(name);
  if (value.is_none() && !town_.facts.empty()) value = town_.facts.Lookup(name);
  return value.is_none() ? town_.scenario->domain.facts().Lookup(name) : value;
}

Value View::Property(Value owner, Value key) const {
  const Vocabulary& words = town_.scenario->words;
  if (const Person* person = people_.Find(owner)) {
    if (key == words.motive) return person->motive;
    const Value own = person->body.Property(key, town_.clock.moment());
    if (!own.is_none()) return town_.InDistrict(own, person->district);
    const Value added = people_.Property(*person, key);
    if (!added.is_none()) return added;
  }
  const Value stored = Stored({owner, key});
  const Entity* entity = town_.entities.Find(owner);
  if (!stored.is_none() || entity == nullptr) return stored;
  return Stored({entity->kind, key});
}

Value View::Compute(Fact fact, Value first, Value second) const {
  switch (fact) {
    case Fact::kHour:
      return Value::Number(town_.clock.hour());
    case Fact::kRandom:
      return Value::Number(
          town_.random.Between(first.number(), second.number()));
    case Fact::kAvoids:
      return FactIf(self_.Avoids(first, town_.clock.now()));
    case Fact::kSated:
    case Fact::kPressing: {
      const Need* need = self_.body.FindNeed(first);
      const Moment now = town_.clock.moment();
      if (need == nullptr) return {};
      return FactIf(fact == Fact::kSated
                        ? need->IsSated(now)
                        : need->SeverityAt(now) >= Severity::kPressing);
    }
    default: {
      const Entity* thing = town_.entities.Find(first);
      return thing == nullptr ? Value() : ComputeOfThing(fact, *thing, second);
    }
  }
}

Value View::ComputeOfThing(Fact fact, const Entity& thing, Value second) const {
  const auto other = [&] { return town_.entities.Find(second); };
  switch (fact) {
    case Fact::kType:
      return FactIf(TypeName(thing, town_.scenario->words) == second);
    case Fact::kKind:
      return FactIf(thing.kind == second);
    case Fact::kRole:
    case Fact::kDoing: {
      const Person* person = people_.Find(thing.name);
      return FactIf(person && IsTrueOf(*person, fact, second));
    }
    case Fact::kHolds:
      return FactIf(thing.is_avatar() &&
                    absl::c_linear_search(thing.contents, other()));
    case Fact::kOn:
      return FactIf(thing.parent && !thing.is_held() &&
                    thing.parent->name == second);
    case Fact::kAt:
      return FactIf(other() && IsAt(thing.whereabouts(), *other()));
    case Fact::kFree:
      return FactIf(town_.reservations.IsFreeFor(self_.index, thing.name) &&
                    (!thing.is_held() || thing.parent->name == self_.name));
    case Fact::kCanUse:
      return FactIf(thing.HasSpot(second) && MayUse(thing, second).ok() &&
                    !self_.Avoids(thing.name, town_.clock.now()));
    case Fact::kDistance: {
      const Entity* end = other();
      if (end == nullptr) return {};
      return Value::Number(Distance(thing.whereabouts(), end->whereabouts()));
    }
    case Fact::kVacancies:
      return Count(absl::c_count_if(
          Repository::EmptySpots(thing, second), [&](const Spot* spot) {
            return !town_.reservations.IsTaken(thing, *spot) ||
                   town_.reservations.SpotOf(self_.index, thing) == spot;
          }));
    case Fact::kCount:
      return Count(absl::c_count_if(thing.contents, [&](const Entity* item) {
        return item->kind == second;
      }));
    default:
      return {};
  }
}

// --- The facts that fit a pattern ---

bool View::TryOneMore() const {
  if (tried_at_ != town_.clock.now()) {
    tried_at_ = town_.clock.now();
    facts_tried_ = 0;
  }
  if (facts_tried_ <= kBudget) ++facts_tried_;
  return facts_tried_ <= kBudget;
}

absl::Status View::CheckBudget() const {
  if (facts_tried_ <= kBudget || tried_at_ != town_.clock.now()) {
    return absl::OkStatus();
  }
  return absl::ResourceExhaustedError(absl::StrCat(
      "conditions tried over ", kBudget, " facts without an answer"));
}

void View::Match(NameView pattern, FactVisitor visit) const {
  if (!TryOneMore()) return;
  if (absl::c_none_of(pattern, [](Value part) { return part.is_none(); })) {
    const Value value = Lookup(pattern);
    if (!value.is_none()) visit(pattern, value);
    return;
  }
  if (const Vocabulary::Signature* computed = Computed(pattern)) {
    MatchComputed(computed->fact, pattern, visit);
    return;
  }
  const bool of_anyone = pattern.size() == 2 && !pattern[1].is_none();
  if (of_anyone) {
    for (const Person& person : people_.all()) {
      Match({person.name, pattern[1]}, visit);
    }
  }
  self_.memory.Match(pattern, [&](NameView name, Value value) {
    if (TryOneMore()) visit(name, value);
  });
  const auto visit_if_new = [&](NameView name, Value value) {
    const bool visited = !self_.memory.Lookup(name).is_none() ||
                         (of_anyone && people_.Find(name[0]) != nullptr);
    if (!visited && TryOneMore()) visit(name, value);
  };
  town_.facts.Match(pattern, visit_if_new);
  town_.scenario->domain.facts().Match(pattern,
                                       [&](NameView name, Value value) {
                                         if (town_.facts.Lookup(name).is_none())
                                           visit_if_new(name, value);
                                       });
}

void View::MatchOfFeature(NameView pattern, FactVisitor visit) const {
  const auto fits = [](Value wanted, Value part) {
    return wanted.is_none() || wanted == part;
  };
  people_.SourceOf(pattern[0])(self_, pattern, [&](NameView name, Value value) {
    if (absl::c_equal(pattern, name, fits) && TryOneMore()) visit(name, value);
  });
}

void View::MatchComputed(Fact fact, NameView pattern, FactVisitor visit) const {
  if (fact == Fact::kOfFeature) return MatchOfFeature(pattern, visit);
  if (fact >= Fact::kDistance) return;
  planner::Name name(pattern.begin(), pattern.end());
  const bool first_is_open = name[1].is_none();
  const Values candidates =
      first_is_open ? FirstCandidates(fact, name.size() > 2 ? name[2] : Value())
                    : SecondCandidates(fact, name[1]);
  // These come from an index, and need no second look.
  const bool are_sure =
      fact == Fact::kKind && first_is_open && !name[2].is_none();
  for (const Value candidate : candidates) {
    name[first_is_open ? 1 : 2] = candidate;
    if (!are_sure) {
      Match(name, visit);
    } else if (TryOneMore()) {
      visit(name, Value::Truth(true));
    }
  }
}

View::Values View::FirstCandidates(Fact fact, Value second) const {
  const Repository& entities = town_.entities;
  const Entity* other = entities.Find(second);
  Values values;
  if (fact == Fact::kSated || fact == Fact::kPressing) {
    for (const NeedSpec& need : town_.scenario->needs) {
      values.push_back(need.name);
    }
  } else if (fact == Fact::kRole || fact == Fact::kDoing) {
    AddPeople(people_, fact, second, values);
  } else if (fact == Fact::kType && !second.is_none()) {
    for (const Entity* entity : entities.all()) {
      if (TypeName(*entity, town_.scenario->words) == second) {
        values.push_back(entity->name);
      }
    }
  } else if (fact == Fact::kKind && !second.is_none()) {
    AddNames(entities.OfKind(second), values);
  } else if (fact == Fact::kOn && other != nullptr) {
    AddNames(other->contents, values);
  } else if (fact == Fact::kHolds && other != nullptr) {
    if (other->is_held()) values.push_back(other->parent->name);
  } else {
    AddNames(entities.all(), values);
  }
  return values;
}

View::Values View::SecondCandidates(Fact fact, Value first) const {
  const Entity* thing = town_.entities.Find(first);
  const Person* person = people_.Find(first);
  Values values;
  const auto add = [&](Value value) {
    if (!absl::c_linear_search(values, value)) values.push_back(value);
  };
  if (thing == nullptr) return values;
  switch (fact) {
    case Fact::kType:
      add(TypeName(*thing, town_.scenario->words));
      break;
    case Fact::kKind:
      add(thing->kind);
      break;
    case Fact::kRole:
      if (person != nullptr) add(person->character->role->name);
      break;
    case Fact::kDoing:
      if (person == nullptr) break;
      for (const planner::Definition* task : person->doing) add(task->symbol);
      break;
    case Fact::kHolds:
      AddNames(thing->contents, values);
      break;
    case Fact::kOn:
      if (thing->parent != nullptr) add(thing->parent->name);
      break;
    case Fact::kCanUse:
      for (const Spot& spot : thing->spots) {
        if (!spot.name.is_none()) add(spot.name);
      }
      break;
    default:
      AddNames(town_.entities.all(), values);
  }
  return values;
}

}  // namespace agora::agents
