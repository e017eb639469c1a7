// Solves an HDDL problem, from its text to the printed plan.

#ifndef AGORA_PLANNER_HDDL_SOLVE_H_
#define AGORA_PLANNER_HDDL_SOLVE_H_

#include <cstdint>
#include <iosfwd>

#include "absl/status/status.h"
#include "planner/hddl/sexp.h"

namespace agora::planner::hddl {

// Writes a plan to `out`, or else writes nothing and returns InvalidArgument
// for a mistake in a file, NotFound with the reason if there is no plan, or
// ResourceExhausted after `step_budget` steps of search.
absl::Status Solve(const File& domain, const File& problem, int64_t step_budget,
                   std::ostream& out);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_SOLVE_H_
