// `agora plan`: solves an HDDL problem.

#ifndef AGORA_BRIDGE_CLI_PLAN_COMMAND_H_
#define AGORA_BRIDGE_CLI_PLAN_COMMAND_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"

namespace agora::bridge {

struct PlanOptions {
  std::string domain_file;
  std::string problem_file;
  int64_t max_steps = 100'000'000;
};

// Prints the plan on standard output, in the planning competition's format.
// Fails if a file has a mistake, there is no plan, or the steps run out.
absl::Status RunPlan(const PlanOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_PLAN_COMMAND_H_
