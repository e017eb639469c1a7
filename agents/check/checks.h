// Finds the mistakes that do not keep a scenario from loading, and that would
// otherwise only make a condition false or a goal fail (docs/checking.md).

#ifndef AGORA_AGENTS_CHECK_CHECKS_H_
#define AGORA_AGENTS_CHECK_CHECKS_H_

#include <cstdint>
#include <filesystem>
#include <memory>

#include "agents/check/findings.h"
#include "agents/check/outline.h"
#include "agents/load_scenario.h"

namespace agora::agents {

// Runs all the checks below, and adds to `draft.mistakes` and to the
// scenario's warnings.
void CheckThoroughly(ScenarioDraft& draft,
                     const std::filesystem::path& library);

// What a bot's file that cannot be read does to the loading of its scenario.
enum class LostFiles : uint8_t { kWarn, kFail };

// As LoadScenario(), with the findings of all checks but CheckSpots() among the
// scenario's warnings.
absl::StatusOr<std::shared_ptr<const Scenario>> LoadAndCheck(
    const std::filesystem::path& folder, const std::filesystem::path& library,
    LostFiles lost_files);

// Things, kinds, spots, roles, goods, tasks and animations that do not exist.
void CheckNames(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings);

// Facts and properties that are read, but that nothing ever gives, and
// properties of goods that look like a slip for one that is read.
void CheckFacts(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings);

// Conditions such as `A, B or C, D`, which authors misread.
void CheckCommas(const Scenario& scenario, const Outline& outline,
                 Findings& findings);

// Variables that are used before anything has given them a value.
void CheckVariables(const Scenario& scenario, Findings& findings);

// Needs that a character has no way to meet, and work that it cannot do.
void CheckGoals(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings);

// Quests that cannot be finished, or whose points cannot be won.
void CheckQuests(const ScenarioDraft& draft, Findings& findings);

// Spots, and places in quests, to which no one can walk.
void CheckSpots(const Scenario& scenario, Findings& findings);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_CHECK_CHECKS_H_
