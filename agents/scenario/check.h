// Finds mistakes that lie between a scenario's files, and that would otherwise
// only make a condition false or a rule idle.

#ifndef AGORA_AGENTS_SCENARIO_CHECK_H_
#define AGORA_AGENTS_SCENARIO_CHECK_H_

#include "absl/status/status.h"
#include "agents/scenario/scenario.h"

namespace agora::agents {

// InvalidArgument, with its place, for the first computed fact that has the
// wrong number of parameters or names a need that the scenario lacks.
absl::Status CheckConditions(const Scenario& scenario);

// InvalidArgument if a thing of the ground plan has a character's name.
absl::Status CheckWorld(const Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_CHECK_H_
