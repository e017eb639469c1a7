#include "bridge/cli/plan_command.h"

#include <iostream>

#include "base/source.h"
#include "base/status_macros.h"
#include "planner/hddl/solve.h"

namespace agora::bridge {

absl::Status RunPlan(const PlanOptions& options) {
  planner::hddl::File domain = {options.domain_file};
  planner::hddl::File problem = {options.problem_file};
  ASSIGN_OR_RETURN(domain.text, ReadFile(domain.path));
  ASSIGN_OR_RETURN(problem.text, ReadFile(problem.path));
  RETURN_IF_ERROR(
      planner::hddl::Solve(domain, problem, options.max_steps, std::cout));
  return std::cout.flush() ? absl::OkStatus()
                           : absl::DataLossError("cannot write the plan");
}

}  // namespace agora::bridge
