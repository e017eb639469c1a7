// Gives expressions their values and finds the solutions of conditions.
//
// `bindings` has a value for each variable slot of the expression's owner, and
// none where the variable is unbound. Conditions are solved left to right.
//
//   std::vector<Value> bindings(action.variables.size());
//   if (Solve(condition, absl::MakeSpan(bindings), self, world)) ...

#ifndef AGORA_PLANNER_EVALUATE_H_
#define AGORA_PLANNER_EVALUATE_H_

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "planner/expression.h"
#include "planner/value.h"
#include "planner/world.h"

namespace agora::planner {

// None if the value needs an unbound variable, a missing fact, arithmetic on
// what is no number, or a division by zero. A condition gives True or False.
Value Evaluate(const Expression& expression, absl::Span<const Value> bindings,
               Value self, const World& world);

// The parts of a composed name, each evaluated: a pattern, if some are none.
Name EvaluateParts(const Expression& name, absl::Span<const Value> bindings,
                   Value self, const World& world);

// Binds the unbound variables to the first solution. If there is none, returns
// false and leaves `bindings` as they were.
bool Solve(const Expression& condition, absl::Span<Value> bindings, Value self,
           const World& world);

// Calls `visit` with `bindings` set to each solution in turn, and leaves them
// as they were. The world must not change meanwhile.
void ForEachSolution(const Expression& condition, absl::Span<Value> bindings,
                     Value self, const World& world,
                     absl::FunctionRef<void()> visit);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_EVALUATE_H_
