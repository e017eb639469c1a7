// `agora check`: finds the mistakes in a scenario.

#ifndef AGORA_BRIDGE_CLI_CHECK_COMMAND_H_
#define AGORA_BRIDGE_CLI_CHECK_COMMAND_H_

#include "absl/status/status.h"
#include "bridge/cli/scenario_options.h"

namespace agora::bridge {

struct CheckOptions {
  ScenarioOptions scenario;
};

// Warnings are printed, but only errors make it fail.
absl::Status RunCheck(const CheckOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_CHECK_COMMAND_H_
