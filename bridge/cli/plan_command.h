// `agora plan`: solves an HDDL problem, or a task of one of a scenario's
// agents.

#ifndef AGORA_BRIDGE_CLI_PLAN_COMMAND_H_
#define AGORA_BRIDGE_CLI_PLAN_COMMAND_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "planner/hddl/solve.h"

namespace agora::bridge {

struct PlanOptions {
  // An HDDL domain's file, or a scenario's folder.
  std::string domain;

  // For HDDL.
  std::string problem_file;
  planner::hddl::Limits limits;

  // For a scenario.
  std::string agent;
  std::string task;
  std::string library;
  uint64_t seed = 1;
};

// Prints the plan on standard output: for HDDL in the planning competition's
// format, and for a scenario as a tree. Fails if a file has a mistake, there is
// no plan, or the search reaches a limit.
absl::Status RunPlan(const PlanOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_PLAN_COMMAND_H_
