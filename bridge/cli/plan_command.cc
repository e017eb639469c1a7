#include "bridge/cli/plan_command.h"

#include <iostream>
#include <utility>

#include "base/files.h"
#include "base/status_macros.h"
#include "bridge/cli/scenario_options.h"
#include "bridge/embedded/embedded_run.h"
#include "planner/hddl/solve.h"

namespace agora::bridge {
namespace {

absl::Status PlanProblem(const PlanOptions& options) {
  planner::hddl::File domain = {options.domain};
  planner::hddl::File problem = {options.problem_file};
  ASSIGN_OR_RETURN(domain.text, ReadFile(domain.path));
  ASSIGN_OR_RETURN(problem.text, ReadFile(problem.path));
  return planner::hddl::Solve(domain, problem, options.limits, std::cout);
}

absl::Status PlanTask(const PlanOptions& options) {
  ASSIGN_OR_RETURN(auto scenario,
                   OpenScenario({options.domain, options.library}));
  ASSIGN_OR_RETURN(const TownPlan plan, TownPlan::Create(std::move(scenario)));
  EmbeddedRun town(plan, options.seed);
  // Long enough for the cast to appear and the first crops to grow.
  town.RunUntil(absl::Seconds(1));
  ASSIGN_OR_RETURN(
      const std::string tree,
      town.simulation().inspector().TryTask(options.agent, options.task));
  std::cout << tree;
  return absl::OkStatus();
}

}  // namespace

absl::Status RunPlan(const PlanOptions& options) {
  if (options.problem_file.empty() && options.task.empty()) {
    return absl::InvalidArgumentError(
        "expected DOMAIN PROBLEM, or SCENARIO --agent NAME --task TASK");
  }
  RETURN_IF_ERROR(options.task.empty() ? PlanProblem(options)
                                       : PlanTask(options));
  return std::cout.flush() ? absl::OkStatus()
                           : absl::DataLossError("cannot write the plan");
}

}  // namespace agora::bridge
