// Finds the mistakes that do not keep a scenario from loading, and that would
// otherwise only make a condition false or a goal fail (docs/checking.md).

#ifndef AGORA_AGENTS_CHECK_CHECKS_H_
#define AGORA_AGENTS_CHECK_CHECKS_H_

#include <filesystem>

#include "agents/check/findings.h"
#include "agents/check/outline.h"
#include "agents/scenario/load_scenario.h"

namespace agora::agents {

// Runs all the checks below, and adds to `draft.mistakes`.
void CheckThoroughly(ScenarioDraft& draft,
                     const std::filesystem::path& library);

// Things, kinds, spots, roles, goods, tasks and animations that do not exist.
void CheckNames(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings);

// Facts and properties that are read, but that nothing ever gives.
void CheckFacts(const Scenario& scenario, const Outline& outline,
                Findings& findings);

// Variables that are used before anything has given them a value.
void CheckVariables(const Scenario& scenario, Findings& findings);

// Needs that a character has no way to meet, and work that it cannot do.
void CheckGoals(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings);

// Spots to which no one can walk.
void CheckSpots(const Scenario& scenario, Findings& findings);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_CHECK_CHECKS_H_
