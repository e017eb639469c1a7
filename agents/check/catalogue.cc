#include "agents/check/catalogue.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "agents/motions/built_ins.h"
#include "agents/motions/own_motions.h"
#include "agents/scenario/occasional.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/space/body_rules.h"
#include "base/mistakes.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

// In the order of Sort.
constexpr absl::string_view kNouns[] = {"good",
                                        "kind",
                                        "object, location or character",
                                        "spot",
                                        "role",
                                        "type",
                                        "task, action or plan",
                                        "animation",
                                        "part of the body",
                                        "activity"};

// `jug` for `jug-17`.
absl::string_view WithoutNumber(absl::string_view name) {
  const size_t dash = name.rfind('-');
  const bool is_numbered =
      dash != absl::string_view::npos &&
      absl::c_all_of(name.substr(dash + 1), absl::ascii_isdigit);
  return is_numbered ? name.substr(0, dash) : name;
}

}  // namespace

Catalogue::Catalogue(const Scenario& scenario) {
  names_[kGood] = names_[kKind] = NamesOf(scenario.goods, scenario);
  names_[kKind].insert(names_[kKind].end(), {"visitor", "npc"});
  names_[kThing] = NamesOf(scenario.cast, scenario);
  names_[kRole] = NamesOf(scenario.roles, scenario);
  names_[kActivity] = NamesOf(scenario.activities, scenario);
  names_[kType] = {"object", "location", "npc", "visitor"};
  for (const auto& definition : scenario.domain.definitions()) {
    names_[kTask].push_back(definition->name);
  }
  for (const BuiltIn& one : BuiltIns()) {
    names_[kAnimation].emplace_back(one.name);
  }
  for (const Motion& one : OwnMotions()) names_[kAnimation].push_back(one.name);
  for (const auto& [name, played] : scenario.animations) {
    names_[kAnimation].push_back(name);
  }
  absl::c_sort(names_[kAnimation]);
  for (const absl::string_view part : kBodyParts) {
    names_[kBodyPart].emplace_back(part);
  }
  if (scenario.world) {
    for (const auto* things :
         {&scenario.world->objects, &scenario.world->locations}) {
      for (const PlannedThing& thing : *things) {
        names_[kThing].push_back(thing.name);
        AddKindAndSpots(thing);
      }
    }
  } else {
    open_.set(kKind).set(kThing).set(kSpot);
  }
  for (const auto& thing : scenario.settings.Get<OccasionalKinds>().examples) {
    AddKindAndSpots(thing);
  }
  for (size_t sort = 0; sort < kSortCount; ++sort) {
    std::erase_if(names_[sort], [&](const std::string& name) {
      return !folded_[sort].insert(FoldCase(name)).second;
    });
  }
}

void Catalogue::AddKindAndSpots(const PlannedThing& thing) {
  names_[kKind].push_back(thing.kind);
  for (const PlannedSpot& spot : thing.spots)
    names_[kSpot].push_back(spot.name);
}

std::optional<std::string> Catalogue::Objection(absl::string_view name,
                                                Sorts sorts) const {
  // A name such as `jug-17` is made up while the town runs.
  const bool may_come_later = sorts[kThing] && WithoutNumber(name) != name;
  if (sorts.none() || (sorts & open_).any() || may_come_later) {
    return std::nullopt;
  }
  const std::string folded = FoldCase(name);
  for (size_t sort = 0; sort < kSortCount; ++sort) {
    if (sorts[sort] && folded_[sort].contains(folded)) return std::nullopt;
  }
  absl::string_view noun;
  std::vector<std::string> known;
  for (size_t sort = 0; sort < kSortCount; ++sort) {
    if (!sorts[sort]) continue;
    if (noun.empty()) noun = kNouns[sort];
    known.insert(known.end(), names_[sort].begin(), names_[sort].end());
  }
  std::string advice = DidYouMean(name, known);
  if (advice.empty() && sorts[kAnimation]) {
    advice = "; list one of your own under [animations]";
  } else if (advice.empty() && noun == kNouns[kKind]) {
    advice = absl::StrCat("; if it is there only at times, add [occasional.",
                          name, "] to scenario.toml");
  }
  return absl::StrCat("unknown ", noun, " `", name, "`", advice);
}

}  // namespace agora::agents
