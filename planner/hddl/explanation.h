// Says why a problem has no plan, in HDDL and in the author's names alone.

#ifndef AGORA_PLANNER_HDDL_EXPLANATION_H_
#define AGORA_PLANNER_HDDL_EXPLANATION_H_

#include <string>

#include "planner/failure.h"
#include "planner/hddl/compiler.h"

namespace agora::planner::hddl {

// Such as "no method of (deliver oil) works: method carry needs (aboard oil)".
std::string Explain(const CompiledProblem& problem, const Failure& failure);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_EXPLANATION_H_
