// Checks the uses of tasks, actions and plans, which may precede definitions.

#ifndef AGORA_PLANNER_PDL_USES_H_
#define AGORA_PLANNER_PDL_USES_H_

#include "absl/status/status.h"
#include "planner/domain.h"

namespace agora::planner {

// Once every file is read: checks that each subtask and each call in a script
// names a definition of the right kind, with the right number of arguments.
// What was only mentioned is a Definition without a name.
absl::Status CheckUses(const Domain& domain);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_PDL_USES_H_
