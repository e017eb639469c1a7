// Decides where in a method each literal is checked, and which literals bind
// its variables: each as late as it can be, from the fewest candidates.

#ifndef AGORA_PLANNER_HDDL_BINDING_PASS_H_
#define AGORA_PLANNER_HDDL_BINDING_PASS_H_

#include <cstddef>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "planner/hddl/lift_pass.h"
#include "planner/hddl/problem.h"

namespace agora::planner::hddl {

// The literals to solve, in order, before each subtask. There is always a
// first, after which the method's formulas can be checked too.
using Schedule = std::vector<std::vector<Literal>>;

// Borrows the problem.
class Scheduler {
 public:
  explicit Scheduler(const Problem& problem);

  Schedule Arrange(const Body& body, size_t arity,
                   std::vector<Requirement> requirements) const;

 private:
  class Draft;

  // What the initial state tells of a predicate.
  struct Census {
    double facts = 0;
    std::vector<double> distinct;  // Objects in each place.
  };

  const Types& types_;
  absl::flat_hash_map<Value, Census> census_;
};

// Marks the slots of the variables in `expression`.
void MarkVariables(const Expression& expression, std::vector<bool>& slots);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_BINDING_PASS_H_
