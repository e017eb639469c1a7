// Loads a scenario folder (docs/scenarios.md).

#ifndef AGORA_AGENTS_SCENARIO_LOAD_SCENARIO_H_
#define AGORA_AGENTS_SCENARIO_LOAD_SCENARIO_H_

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "agents/scenario/scenario.h"

namespace agora::agents {

// `library` holds the modules that a scenario may import. Returns NotFound for
// a file that cannot be read, and InvalidArgument, as `file:line:column:
// message`, for the first mistake in one.
absl::StatusOr<std::shared_ptr<const Scenario>> LoadScenario(
    const std::filesystem::path& folder, const std::filesystem::path& library);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_LOAD_SCENARIO_H_
