#include "planner/hddl/solve.h"

#include <utility>
#include <cstdlib>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "planner/hddl/compiler.h"
#include "planner/hddl/goal_pass.h"
#include "planner/hddl/plan_writer.h"
#include "planner/hddl/reader.h"
#include "planner/search.h"

namespace agora::planner::hddl {

absl::Status Solve(const File& domain, const File& problem, int64_t step_budget,
                   std::ostream& out) {
  ASSIGN_OR_RETURN(Problem read, ReadProblem(domain, problem));
  PlaceGoal(read, getenv("OWN") ? Deadline::kOwnTask : Deadline::kLastChance);
  const CompiledProblem compiled = Compile(std::move(read));
  if (getenv("DUMP")) for (auto& d : compiled.domain.definitions()) for (auto& m : d->methods) {
    fprintf(stderr, "%s: %s\n", m.name.c_str(), ToString(m.condition, compiled.domain.symbols()).c_str());
    for (auto& s : m.subtasks) fprintf(stderr, "    %s => %s\n", ToString(s.guard, compiled.domain.symbols()).c_str(), s.definition->name.c_str());
  }
  Search search(compiled.domain);
  search.Start({compiled.root}, Value(), 1);
  const Outcome outcome = search.Run(compiled.domain.facts(), step_budget);
  fprintf(stderr, "steps %ld\n", search.steps());
  if (outcome != Outcome::kFound) return absl::NotFoundError(search.Explain(compiled.domain.facts()));
  WritePlan(compiled, search.plan(), out);
  return absl::OkStatus();
}

}  // namespace agora::planner::hddl
