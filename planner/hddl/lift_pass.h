// Lifts the preconditions of subtasks into the methods that call them, where
// they bind variables and end hopeless branches early.

#ifndef AGORA_PLANNER_HDDL_LIFT_PASS_H_
#define AGORA_PLANNER_HDDL_LIFT_PASS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "planner/hddl/changes.h"
#include "planner/hddl/problem.h"

namespace agora::planner::hddl {

// A literal that holds in every successful use of a body, before each of its
// subtasks from `first` to `last`.
struct Requirement {
  static constexpr size_t kAlways = SIZE_MAX;  // As `last`: it is static.

  Literal literal;
  size_t first = 0;
  size_t last = 0;
  bool is_hint = false;  // A subtask checks it anyway.
};

// Borrows the problem's types.
class Requirements {
 public:
  explicit Requirements(const Problem& problem);

  // What the body must check, and what it may. A static literal that all of a
  // task's bodies need is left to the task's callers, and so on upwards.
  std::vector<Requirement> Of(size_t task, const Body& body) const;

 private:
  std::vector<Requirement> Gather(const Body& body) const;
  std::vector<Literal> CommonTo(const Task& task) const;

  Changes changes_;

  // By task: what holds of its parameters whenever it begins and succeeds.
  std::vector<std::vector<Literal>> on_entry_;
};

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_LIFT_PASS_H_
