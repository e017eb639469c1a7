// Solves an HDDL problem, from its text to the printed plan.

#ifndef AGORA_PLANNER_HDDL_SOLVE_H_
#define AGORA_PLANNER_HDDL_SOLVE_H_

#include <cstdint>
#include <iosfwd>

#include "absl/status/status.h"
#include "planner/hddl/sexp.h"

namespace agora::planner::hddl {

struct Limits {
  int64_t steps = 100'000'000;
  // For reading the files, and then for the search.
  int64_t mebibytes = 512;
};

// Writes a plan to `out`, or else writes nothing and returns InvalidArgument
// for a mistake in a file, NotFound with the reason if there is no plan, or
// ResourceExhausted at a limit.
absl::Status Solve(const File& domain, const File& problem, Limits limits,
                   std::ostream& out);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_SOLVE_H_
