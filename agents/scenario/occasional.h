// Kinds of object that a region has only at times, such as a ship in port. Only
// `agora check` needs to be told of them.

#ifndef AGORA_AGENTS_SCENARIO_OCCASIONAL_H_
#define AGORA_AGENTS_SCENARIO_OCCASIONAL_H_

#include <vector>

#include "agents/space/world_plan.h"

namespace agora::agents {

// Among a scenario's settings.
struct OccasionalKinds {
  // One of each kind, named after it, with the names of its spots.
  std::vector<PlannedThing> examples;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_OCCASIONAL_H_
