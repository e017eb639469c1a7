// Visits every part of a script or an expression, outermost first.

#ifndef AGORA_PLANNER_WALK_H_
#define AGORA_PLANNER_WALK_H_

#include "absl/functional/function_ref.h"
#include "planner/expression.h"
#include "planner/script.h"

namespace agora::planner {

inline void ForEachStatement(const Script& script,
                             absl::FunctionRef<void(const Statement&)> visit) {
  for (const Statement& statement : script) {
    visit(statement);
    ForEachStatement(statement.body, visit);
    ForEachStatement(statement.otherwise, visit);
  }
}

// Starts with `expression` itself.
inline void ForEachPart(const Expression& expression,
                        absl::FunctionRef<void(const Expression&)> visit) {
  visit(expression);
  for (const Expression& part : expression.operands) ForEachPart(part, visit);
}

}  // namespace agora::planner

#endif  // AGORA_PLANNER_WALK_H_
