#include "planner/engine/failure.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace agora::planner {
namespace {

bool IsGround(const Expression& expression, absl::Span<const Value> bindings) {
  if (expression.is_variable()) return !bindings[expression.slot].is_none();
  return std::all_of(
      expression.operands.begin(), expression.operands.end(),
      [&](const Expression& operand) { return IsGround(operand, bindings); });
}

}  // namespace

std::string Failure::ToString(const SymbolTable& symbols, Value self,
                              const World& world) const {
  if (depth == 0) return "nothing has failed";
  std::string text;
  if (task.definition != nullptr) {
    text = absl::StrCat("no method of ",
                        planner::ToString(task, symbols, world), " works: ");
  }
  if (reason == Reason::kNoMethod) return text + "it has none to try";
  if (reason == Reason::kLoop) {
    return absl::StrCat(text, "method ", method->name,
                        " goes round in circles");
  }

  if (action == nullptr) {
    absl::StrAppend(&text, "method ", method->name, " needs ");
  } else {
    if (task.definition != nullptr) {
      absl::StrAppend(&text, "in method ", method->name, ", ");
    }
    const GroundTask step = {
        action, Name(bindings.begin(), bindings.begin() + action->arity)};
    absl::StrAppend(&text, planner::ToString(step, symbols, world),
                    " requires ");
  }
  if (reason == Reason::kNoValue) {
    return absl::StrCat(
        text, "a value for ",
        planner::ToString(*expression, symbols, bindings, self, world));
  }
  return text +
         DescribeUnmet(*expression, bindings, compared, symbols, self, world);
}

std::string DescribeUnmet(const Expression& condition,
                          absl::Span<const Value> bindings,
                          std::array<Value, 2> compared,
                          const SymbolTable& symbols, Value self,
                          const World& world) {
  std::string text = ToString(condition, symbols, bindings, self, world);
  if (!condition.is_comparison() || !IsGround(condition, bindings)) return text;
  for (const int side : {0, 1}) {
    const Expression& operand = condition.operands[side];
    // The value of a constant or a variable is there to be read already.
    if (operand.operands.empty()) continue;
    absl::StrAppend(&text, "; ",
                    ToString(operand, symbols, bindings, self, world),
                    compared[side].is_none()
                        ? " has no value"
                        : " is " + ToString(compared[side], symbols, world));
  }
  return text;
}

}  // namespace agora::planner
