// `agora simulate`: fast-forwards a scenario on the embedded region.

#ifndef AGORA_BRIDGE_CLI_SIMULATE_COMMAND_H_
#define AGORA_BRIDGE_CLI_SIMULATE_COMMAND_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "bridge/cli/scenario_options.h"

namespace agora::bridge {

struct SimulateOptions {
  ScenarioOptions scenario;
  // Of the scenario's own length.
  double days = 1;
  uint64_t seed = 1;
  // With how many to try the scenario's expectations. By default as many as it
  // says, or none for a crowd.
  std::optional<int> seeds;
  // In each region; 0 for the cast as written.
  int population = 0;
  int regions = 1;
  // 0 for one on each core.
  int threads = 0;
  // The file to write them to, if any.
  std::string events;
  // The HTML file to write a report to, if any.
  std::string report;
  bool json = false;
};

// Prints a summary on standard output. Fails if an expectation is broken.
absl::Status RunSimulate(const SimulateOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_SIMULATE_COMMAND_H_
