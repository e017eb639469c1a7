// Reads the table [facts], which states in TOML what a `facts` block does in
// PDL (docs/scenarios.md).

#ifndef AGORA_AGENTS_READ_FACTS_H_
#define AGORA_AGENTS_READ_FACTS_H_

#include <vector>

#include "base/toml_table.h"
#include "planner/pdl/reader.h"

namespace agora::agents {

struct Scenario;

// Gives the scenario each fact of `table`, and adds it to `stated`. Leaves
// mistakes in the TomlFile that the table came from.
void ReadFacts(const TomlValue& table, Scenario& scenario,
               std::vector<planner::StatedFact>& stated);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_READ_FACTS_H_
