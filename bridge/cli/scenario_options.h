// How a subcommand is told its scenario.

#ifndef AGORA_BRIDGE_CLI_SCENARIO_OPTIONS_H_
#define AGORA_BRIDGE_CLI_SCENARIO_OPTIONS_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace agora::agents {
struct Scenario;
}  // namespace agora::agents

namespace agora::bridge {

struct ScenarioOptions {
  std::string folder;
  // The PDL that scenarios import. If empty, the one that came with the
  // program.
  std::string library;
};

// Loads the scenario, and prints its warnings on standard error.
absl::StatusOr<std::shared_ptr<const agents::Scenario>> OpenScenario(
    const ScenarioOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_SCENARIO_OPTIONS_H_
