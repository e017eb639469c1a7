// Reads scenario.toml, and the TOML files of the library that it imports.

#ifndef AGORA_AGENTS_SCENARIO_SETTINGS_H_
#define AGORA_AGENTS_SCENARIO_SETTINGS_H_

#include "absl/types/span.h"
#include "agents/scenario/scenario.h"
#include "base/toml_table.h"

namespace agora::agents {

// Both leave mistakes in the TomlFile that the values came from.

// Needs, activities, animations, goods and kinds of object. A later file
// changes an earlier one's tables key by key.
void ReadRules(absl::Span<const TomlValue> files, Scenario& scenario);

// Traits, roles and the cast. The rules must be there already.
void ReadCast(absl::Span<const TomlValue> files, Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_SETTINGS_H_
