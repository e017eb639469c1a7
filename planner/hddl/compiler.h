// Turns an HDDL problem into a Domain for the search that PDL uses too.

#ifndef AGORA_PLANNER_HDDL_COMPILER_H_
#define AGORA_PLANNER_HDDL_COMPILER_H_

#include "absl/container/flat_hash_set.h"
#include "planner/domain.h"
#include "planner/hddl/problem.h"

namespace agora::planner::hddl {

struct CompiledProblem {
  Domain domain;  // Its facts are the initial state.
  const Definition* root = nullptr;
  absl::flat_hash_set<const Definition*> hidden;
  Names names;
};

// Lifts preconditions and schedules bindings. The goal must have been placed.
CompiledProblem Compile(Problem problem);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_COMPILER_H_
