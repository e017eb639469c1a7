#include "agents/scenario/spot_rules.h"

#include "absl/algorithm/container.h"
#include "agents/scenario/toml_pdl.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

// Both in the order of SpotRule::Way.
constexpr absl::string_view kWayNames[] = {"sit",    "lie",    "front",
                                           "behind", "around", "inside",
                                           "under",  "top",    "hanging"};
constexpr int kUsualSpotCounts[] = {6, 2, 2, 1, 4, 2, 2, 4, 4};

constexpr int kMostSpotsOfRule = 32;

auto* RuleNamed(auto& rules, absl::string_view name) {
  const auto found = absl::c_find_if(rules, [&](const SpotRule& rule) {
    return FoldCase(rule.name) == FoldCase(name);
  });
  return found == rules.end() ? nullptr : &*found;
}

const std::vector<SpotRule>* TableFor(const SpotRules& rules,
                                      const std::string& kind) {
  const std::string last_word = kind.substr(kind.find_last_of("_-") + 1);
  for (const std::string& key : {kind, last_word}) {
    const auto found = rules.by_kind.find(key);
    if (found != rules.by_kind.end()) return &found->second;
  }
  return nullptr;
}

// A spot is taken to be like those of its name on other kinds.
SpotRule RuleLike(const PlannedSpot& spot, const PlannedThing& thing,
                  const SpotRules& rules) {
  SpotRule rule = {
      spot.name, spot.standing ? SpotRule::Way::kAround : SpotRule::Way::kTop};
  for (const auto& [kind, table] : rules.by_kind) {
    const SpotRule* other = RuleNamed(table, spot.name);
    if (other != nullptr && other->is_for_things() != spot.standing) {
      rule.way = other->way;
    }
  }
  const auto count = absl::c_count_if(
      thing.spots, [&](const auto& each) { return each.name == spot.name; });
  rule.count = std::min(static_cast<int>(count), kMostSpotsOfRule);
  return rule;
}

}  // namespace

void ReadSpotRules(const TomlValue& table, SpotRules& rules,
                   Scenario& scenario) {
  ReadKey(table, scenario);
  std::vector<SpotRule>& of_kind = rules.by_kind[FoldCase(table.key())];
  for (const TomlValue& entry : table.Entries()) {
    ReadKey(entry, scenario);
    const int way = (entry.is_table() ? entry["at"] : entry).Choice(kWayNames);
    SpotRule rule = {entry.key(), static_cast<SpotRule::Way>(way),
                     kUsualSpotCounts[way]};
    if (entry.is_table()) {
      rule.count = entry["count"].IntegerOr(rule.count, {0, kMostSpotsOfRule});
    }
    SpotRule* earlier = RuleNamed(of_kind, rule.name);
    (earlier != nullptr ? *earlier : of_kind.emplace_back()) = rule;
  }
}

std::vector<SpotRule> SpotRulesFor(absl::string_view kind,
                                   const Scenario& scenario) {
  const auto& rules = scenario.settings.Get<SpotRules>();
  const std::string folded = FoldCase(kind);
  const std::vector<SpotRule>* table = TableFor(rules, folded);
  std::vector<SpotRule> found;
  if (table != nullptr) found = *table;
  if (scenario.world) {
    for (const PlannedThing& thing : scenario.world->objects) {
      if (thing.spots.empty() || FoldCase(thing.kind) != folded) continue;
      for (const PlannedSpot& spot : thing.spots) {
        if (RuleNamed(found, spot.name) != nullptr) continue;
        found.push_back(RuleLike(spot, thing, rules));
      }
      break;
    }
  }
  if (table == nullptr && found.empty()) table = TableFor(rules, "object");
  return found.empty() && table != nullptr ? *table : found;
}

}  // namespace agora::agents
