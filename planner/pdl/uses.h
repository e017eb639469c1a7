// Checks the uses of tasks, actions and plans, which may precede definitions.

#ifndef AGORA_PLANNER_PDL_USES_H_
#define AGORA_PLANNER_PDL_USES_H_

#include <cstddef>

#include "absl/status/status.h"
#include "base/mistakes.h"
#include "planner/domain.h"

namespace agora::planner {

// A goal or a subtask is a task or an action; a script calls an action or a
// plan.
enum class Use { kAsTask, kInScript };

// InvalidArgument, without a place, unless `callee` is defined, can be used in
// this way, and takes so many arguments.
absl::Status CheckUse(const Domain& domain, Value callee, size_t arguments,
                      Use use);

// Checks each subtask and each call in a script, once every file is read. What
// was only mentioned is a Definition without a name.
void CheckUses(const Domain& domain, Mistakes& mistakes);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_PDL_USES_H_
