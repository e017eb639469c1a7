// Finds mistakes that lie between a scenario's files, and that would otherwise
// only make a condition false or a rule idle.

#ifndef AGORA_AGENTS_SCENARIO_CHECK_H_
#define AGORA_AGENTS_SCENARIO_CHECK_H_

#include "agents/scenario/scenario.h"
#include "base/mistakes.h"

namespace agora::agents {

// Computed facts that have the wrong number of parameters or name a need that
// the scenario lacks.
void CheckConditions(const Scenario& scenario, Mistakes& mistakes);

// Things of the ground plan that have a character's name.
void CheckWorld(const Scenario& scenario, Mistakes& mistakes);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_CHECK_H_
