#include "agents/features/talk/phrasebook.h"

#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <tuple>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace agora::agents {
namespace {

constexpr double kPaceMetres = 0.75;
// How near to a place's rim is "here", and is a landmark for it.
constexpr double kHereMetres = 3;
constexpr double kLandmarkMetres = 10;

std::string Wording(const TalkRules::Wordings& wordings, Value key) {
  const auto found = wordings.find(key);
  return found == wordings.end() ? "" : found->second;
}

// That of the innermost task, action or plan that has one.
std::string Wording(const TalkRules::Wordings& wordings,
                    const Occupation& occupation) {
  std::string text;
  for (const planner::Definition* task : occupation.doing) {
    if (wordings.contains(task->symbol)) text = wordings.at(task->symbol);
  }
  return text;
}

// The one of `sectors` that lies `radians` anticlockwise from the first.
std::string Sector(const std::vector<std::string>& sectors, double radians) {
  if (sectors.empty()) return "";
  const double turns = -radians / (2 * std::numbers::pi);
  const double index =
      (turns - std::floor(turns)) * static_cast<double>(sectors.size());
  return sectors[std::lround(index) % sectors.size()];
}

// As one would guess it: 7, 25, 140.
std::string Roughly(double number) {
  double step = 1;
  if (number > 10) step = number > 50 ? 10 : 5;
  return absl::StrFormat("%.0f", std::round(number / step) * step);
}

std::string Decimal(double number, absl::string_view mark) {
  const std::string digits = absl::StrFormat("%.2f", number);
  const std::string shortest =
      digits.substr(0, digits.find_last_not_of('0') + 1);
  return absl::StrReplaceAll(absl::StripSuffix(shortest, "."), {{".", mark}});
}

}  // namespace

// --- Hearing ---

double Phrasebook::DistanceTo(Value thing) const {
  const Entity* self = town_.entities.Find(speaker_.name);
  const Entity* other = town_.entities.Find(thing);
  if (self == nullptr || other == nullptr) {
    return std::numeric_limits<double>::infinity();
  }
  return GroundDistance(self->position, other->whereabouts());
}

Value Phrasebook::Referent(Value symbol) const {
  if (FindNamed(town_.scenario->goods, symbol) != nullptr) return symbol;
  Value referent = town_.InDistrict(symbol, speaker_.district);
  if (town_.entities.Find(referent) != nullptr) return referent;
  const auto consider = [&](Value other) {
    if (DistanceTo(other) < DistanceTo(referent)) referent = other;
  };
  for (const Entity* thing : town_.entities.OfKind(symbol)) {
    consider(thing->name);
  }
  for (const Person& person : people_.all()) {
    if (person.character->role->name == symbol) consider(person.name);
  }
  return referent;
}

std::vector<Value> Phrasebook::Mentions(absl::string_view text,
                                        const dialog::Writing& writing,
                                        Words::Finder find) const {
  const Words line(text, writing);
  // Of two that start together the longer comes first. The speaker's own name
  // is more likely an address than a subject, and comes last.
  std::multimap<std::tuple<bool, size_t, size_t>, Value> found;
  const auto look_for = [&](absl::string_view name, Value symbol) {
    const Words phrase(name, writing);
    const std::optional<size_t> place = (line.*find)(phrase);
    if (!place) return;
    const Value value = Referent(symbol);
    found.insert(
        {{value == speaker_.name, *place, line.length() - phrase.length()},
         value});
  };
  const auto look_for_names = [&](Value symbol, absl::string_view shown) {
    look_for(town_.names.Spell(symbol), symbol);
    look_for(shown, symbol);
  };
  for (const TalkRules::Name& name : rules_.names) {
    for (const std::string& heard : name.heard) look_for(heard, name.symbol);
  }
  for (const Good& good : town_.scenario->goods) {
    look_for_names(good.name, good.display_name);
  }
  for (const Character& character : town_.scenario->cast) {
    look_for_names(character.name, FirstName(character.display_name));
  }
  for (const Entity* thing : town_.entities.all()) {
    if (thing->portable || thing->is_avatar()) continue;
    look_for_names(thing->name, thing->display_name);
  }

  std::vector<Value> values;
  for (const auto& [rank, value] : found) {
    if (!absl::c_linear_search(values, value)) values.push_back(value);
  }
  return values;
}

// --- Speaking ---

const TalkRules::Name* Phrasebook::NameOf(Value value) const {
  const Entity* thing = town_.entities.Find(value);
  const TalkRules::Name* of_kind = nullptr;
  for (const TalkRules::Name& name : rules_.names) {
    if (name.symbol == value ||
        town_.InDistrict(name.symbol, speaker_.district) == value) {
      return &name;
    }
    if (thing != nullptr && thing->kind == name.symbol) of_kind = &name;
  }
  return of_kind;
}

std::string Phrasebook::Say(Value value) const {
  if (value.is_number()) {
    return Decimal(value.number(), rules_.phrases.decimal_mark);
  }
  const Entity* thing = town_.entities.Find(value);
  if (thing != nullptr && thing->type == Entity::Type::kVisitor) {
    return FirstName(thing->display_name);
  }
  const TalkRules::Name* name = NameOf(value);
  return name != nullptr ? name->spoken : town_.Wording(value);
}

std::string Phrasebook::List(const std::vector<std::string>& items) const {
  const std::string& conjunction = rules_.phrases.conjunction;
  std::string list;
  for (const std::string& item : items) {
    if (&item == &items.front()) {
      list = item;
    } else if (&item == &items.back() && !conjunction.empty()) {
      absl::StrAppend(&list, " ", conjunction, " ", item);
    } else {
      absl::StrAppend(&list, ", ", item);
    }
  }
  return list;
}

std::string Phrasebook::Activity(const Occupation& occupation) const {
  const std::string task = Wording(rules_.activities, occupation);
  return task.empty() ? Wording(rules_.activities, occupation.activity) : task;
}

std::string Phrasebook::Reason(const Occupation& occupation) const {
  const Vocabulary& words = town_.scenario->words;
  std::string reason = Wording(rules_.reasons, occupation);
  if (reason.empty() && occupation.motive == words.work) {
    reason = Wording(rules_.reasons, speaker_.character->role->name);
  }
  if (!reason.empty()) return reason;
  return Wording(rules_.reasons,
                 occupation.motive.is_none() ? words.idle : occupation.motive);
}

std::string Phrasebook::PressingNeeds() const {
  std::vector<std::string> felt;
  for (const NeedSpec& spec : town_.scenario->needs) {
    const Need& need = *speaker_.body.FindNeed(spec.name);
    if (need.SeverityAt(town_.clock.moment()) >= Severity::kPressing &&
        rules_.needs.contains(spec.name)) {
      felt.push_back(rules_.needs.at(spec.name));
    }
  }
  return List(felt);
}

// The nearest object that has a name and is bigger than the place.
std::string Phrasebook::Landmark(const Entity& place) const {
  const auto bulk = [](const Entity& thing) {
    return thing.size.x * thing.size.y * thing.size.z;
  };
  if (place.type == Entity::Type::kLocation) return "";
  for (const Entity* other :
       town_.entities.Near(place.position, 2 * kLandmarkMetres)) {
    if (other->type == Entity::Type::kObject && bulk(*other) > bulk(place) &&
        other->GapTo(place.position) <= kLandmarkMetres &&
        NameOf(other->name) != nullptr) {
      return Fill(rules_.directions.landmark, {{"place", Say(other->name)}});
    }
  }
  return "";
}

std::string Phrasebook::Directions(Value place, const Entity* visitor) const {
  const TalkRules::Directions& phrases = rules_.directions;
  const Entity* target = town_.entities.Find(place);
  const Entity* origin =
      visitor != nullptr ? visitor : town_.entities.Find(speaker_.name);
  if (target == nullptr || target->portable || origin == nullptr) return "";

  const double metres = target->GapTo(origin->position);
  if (metres <= kHereMetres && !phrases.here.empty()) {
    return Fill(phrases.here, {{"place", Say(place)}});
  }
  const double heading = HeadingTo(origin->position, target->position);
  const double north = std::numbers::pi / 2;
  return Fill(
      phrases.way,
      {{"place", Say(place)},
       {"metres", Roughly(metres)},
       {"paces", Roughly(metres / kPaceMetres)},
       {"compass", Sector(phrases.compass, heading - north)},
       {"side", visitor == nullptr
                    ? ""
                    : Sector(phrases.sides, heading - visitor->heading)},
       {"landmark", Landmark(*target)}});
}

}  // namespace agora::agents
