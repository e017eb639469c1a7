// The interpreter of expressions, behind planner/evaluate.h and the search.

#ifndef AGORA_PLANNER_SOLVER_H_
#define AGORA_PLANNER_SOLVER_H_

#include <array>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "planner/expression.h"
#include "planner/value.h"
#include "planner/world.h"

namespace agora::planner {

// Every method leaves the bindings as it found them.
class Solver {
 public:
  enum class Verdict {
    kFalse,
    kTrue,
    kOpen,  // It has variables to bind: ask Solve().
  };

  // Is called with the bindings set to a solution. Returns true to stop.
  using Next = absl::FunctionRef<bool()>;

  // Is told of a conjunct that has no solution under the present bindings.
  using Unmet = absl::FunctionRef<void(const Expression&)>;

  // `bindings` must have a slot for every variable that will be met.
  Solver(Value* bindings, Value self, const World& world)
      : bindings_(bindings), self_(self), world_(world) {}

  Value Evaluate(const Expression& expression) {
    if (expression.is_variable()) return bindings_[expression.slot];
    if (expression.is_constant()) return expression.value;
    return Compute(expression);
  }

  Verdict Check(const Expression& condition) {
    return condition.is_name() ? CheckName(condition)
                               : CheckCompound(condition);
  }

  // These return true if `next` stopped them.
  bool Solve(const Expression& condition, Next next);
  bool SolveOpen(const Expression& condition, Next next);  // After kOpen.
  bool SolveAll(absl::Span<const Expression> conjuncts, Next next, Unmet unmet);

  // The two sides of the comparison that was checked last.
  const std::array<Value, 2>& compared() const { return compared_; }

 private:
  Value Compute(const Expression& expression);
  Value Calculate(const Expression& formula);
  Value LookUp(const Expression& name);
  bool HasSolution(const Expression& condition);
  bool HasUnbound(const Expression& expression) const;
  Verdict CheckName(const Expression& name);
  Verdict CheckCompound(const Expression& condition);
  Verdict CheckComparison(const Expression& comparison);
  Verdict CheckAny(absl::Span<const Expression> alternatives);

  // The innermost name in `expression` that has an unbound variable as a part.
  const Expression* FindOpenName(const Expression& expression) const;

  // Binds the name's variables to each fact that matches.
  bool ForEachMatch(const Expression& name, bool must_hold, Next next);
  bool Assign(const Expression& equation, Next next);

  Value* bindings_;
  Value self_;
  const World& world_;
  std::array<Value, 2> compared_;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_SOLVER_H_
