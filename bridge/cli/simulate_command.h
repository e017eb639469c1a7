// `agora simulate`: fast-forwards a scenario on the embedded region.

#ifndef AGORA_BRIDGE_CLI_SIMULATE_COMMAND_H_
#define AGORA_BRIDGE_CLI_SIMULATE_COMMAND_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "bridge/cli/scenario_options.h"

namespace agora::bridge {

struct SimulateOptions {
  ScenarioOptions scenario;
  // Of the scenario's own length.
  double days = 1;
  uint64_t seed = 1;
  // In each region; 0 for the cast as written.
  int population = 0;
  int regions = 1;
  // 0 for one on each core.
  int threads = 0;
  // The file to write them to, if any.
  std::string events;
  bool json = false;
};

// Prints a summary on standard output.
absl::Status RunSimulate(const SimulateOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_SIMULATE_COMMAND_H_
