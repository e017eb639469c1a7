// Turns the goal into hidden actions among the problem's tasks, so that a
// search learns early that it has missed.

#ifndef AGORA_PLANNER_HDDL_GOAL_PASS_H_
#define AGORA_PLANNER_HDDL_GOAL_PASS_H_

#include "planner/hddl/problem.h"

namespace agora::planner::hddl {

// When a literal of the goal falls due.
enum class Deadline {
  // After the last task that may achieve it. This loses no plan.
  kLastChance,
  // After the last task that may achieve it and names its subject, if there is
  // one. That is nearly always what the author meant, but may lose plans.
  kOwnTask,
};

// Each literal is checked when it falls due. No action may undo it from
// then on. Returns whether plans may have been lost.
bool PlaceGoal(Problem& problem, Deadline deadline);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_GOAL_PASS_H_
