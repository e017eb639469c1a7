// What a viewer is to show of a scenario's goods, tools and people
// (docs/looks.md). No agent's decision depends on it.

#ifndef AGORA_AGENTS_SCENARIO_APPEARANCES_H_
#define AGORA_AGENTS_SCENARIO_APPEARANCES_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "agents/scenario/scenario.h"
#include "agents/space/shape_reader.h"
#include "agora/v1/command.pb.h"
#include "base/toml_table.h"

namespace agora::agents {

// What `look` tables say, for each sex.
struct Look {
  // By a field of v1::Appearance, the values from which each character gets
  // one.
  using Choices = std::map<std::string, std::vector<uint32_t>>;

  Choices female;
  Choices male;
};

// Among a scenario's settings.
struct Appearances {
  // Only those that have `parts`.
  absl::flat_hash_map<Value, v1::Prop> goods;
  // Each as the command that shows it.
  absl::flat_hash_map<Value, v1::Wield> tools;

  Look everyone;
  absl::flat_hash_map<Value, Look> roles;
  absl::flat_hash_map<Value, Look> characters;
};

// `name` decides among the choices, so each district's copy of a character has
// a look of its own.
v1::Dress LookOf(const Character& character, absl::string_view name,
                 const Scenario& scenario);

// The readers leave mistakes in the TomlFile that the values came from.

// A later file changes what an earlier one says. The rules and the cast must be
// there already.
void ReadAppearances(absl::Span<const TomlValue> files, Scenario& scenario);

// The `parts`, `grip` and `hangs` of a good or a tool, if it has parts.
std::optional<v1::Prop> ReadProp(const TomlValue& table,
                                 const Palette& palette);

// Changes `look` key by key.
void ReadLook(const TomlValue& table, const Palette& palette, Look& look);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_APPEARANCES_H_
