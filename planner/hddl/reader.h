// Reads totally ordered HDDL, the language of the International Planning
// Competition's hierarchical tracks (Höller and others, AAAI 2020).

#ifndef AGORA_PLANNER_HDDL_READER_H_
#define AGORA_PLANNER_HDDL_READER_H_

#include "absl/status/statusor.h"
#include "planner/hddl/problem.h"
#include "planner/hddl/sexp.h"

namespace agora::planner::hddl {

// A mistake or an unsupported construct is InvalidArgument, as
// `file:line:column: message`.
absl::StatusOr<Problem> ReadProblem(const File& domain, const File& problem);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_READER_H_
