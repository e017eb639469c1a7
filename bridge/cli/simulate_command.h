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
  // Of the scenario's own length. May be 0 with visitors, for time enough.
  double days = 0;
  // How many stand-ins go through the quests, in the first region.
  int visitors = 0;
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

// Prints a summary on standard output. Fails if an expectation is broken,
// or a stand-in has not finished a quest.
absl::Status RunSimulate(const SimulateOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_SIMULATE_COMMAND_H_
