// Prints a plan in the format of the International Planning Competition:
//
//   ==>
//   ID action arguments...
//   root ID...
//   ID task arguments... -> method child-ID...
//   <==

#ifndef AGORA_PLANNER_HDDL_PLAN_WRITER_H_
#define AGORA_PLANNER_HDDL_PLAN_WRITER_H_

#include <iosfwd>

#include "planner/hddl/compiler.h"
#include "planner/plan.h"

namespace agora::planner::hddl {

// `plan` decomposes the problem's root.
void WritePlan(const CompiledProblem& problem, const Plan& plan,
               std::ostream& out);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_PLAN_WRITER_H_
