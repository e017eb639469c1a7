// Which spots each kind of object has, for a real region in which only the kind
// is marked (docs/marking.md).

#ifndef AGORA_AGENTS_SCENARIO_SPOT_RULES_H_
#define AGORA_AGENTS_SCENARIO_SPOT_RULES_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "agents/scenario/scenario.h"
#include "base/toml_table.h"

namespace agora::agents {

struct SpotRule {
  // Where on or by the object its spots of this name are.
  enum class Way : uint8_t {
    kSit,
    kLie,
    kFront,
    kBehind,
    kAround,
    kInside,
    kUnder,
    kTop,
    kHanging,
  };

  bool has_perch() const { return way == Way::kSit || way == Way::kLie; }
  bool is_for_things() const { return way >= Way::kTop; }

  std::string name;
  Way way = Way::kAround;
  // At most: there may be room for fewer.
  int count = 1;
};

// Among a scenario's settings.
struct SpotRules {
  // By kind, with its case folded.
  std::map<std::string, std::vector<SpotRule>> by_kind;
};

// Reads one `[spots.KIND]`, which changes an earlier one key by key.
void ReadSpotRules(const TomlValue& table, SpotRules& rules,
                   Scenario& scenario);

// Those of the kind, or else of its last word, or else of `object`; and one for
// each other spot that the kind has in the scenario's ground plan.
std::vector<SpotRule> SpotRulesFor(absl::string_view kind,
                                   const Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_SPOT_RULES_H_
