#include "planner/evaluate.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "planner/solver.h"

namespace agora::planner {
namespace {

// A caller's bindings, with a slot for every variable there can be.
class Slots {
 public:
  explicit Slots(absl::Span<const Value> bindings)
      : used_(std::min<size_t>(bindings.size(), kMaxVariables)) {
    std::copy_n(bindings.begin(), used_, slots_.begin());
  }

  Value* data() { return slots_.data(); }

  void CopyTo(absl::Span<Value> bindings) const {
    std::copy_n(slots_.begin(), used_, bindings.begin());
  }

 private:
  size_t used_;
  std::array<Value, kMaxVariables> slots_;
};

}  // namespace

Value Evaluate(const Expression& expression, absl::Span<const Value> bindings,
               Value self, const World& world) {
  if (expression.is_constant()) return expression.value;
  Slots slots(bindings);
  return Solver(slots.data(), self, world).Evaluate(expression);
}

Name EvaluateParts(const Expression& name, absl::Span<const Value> bindings,
                   Value self, const World& world) {
  Slots slots(bindings);
  Solver solver(slots.data(), self, world);
  Name parts;
  for (const Expression& part : name.operands) {
    parts.push_back(solver.Evaluate(part));
  }
  return parts;
}

bool Solve(const Expression& condition, absl::Span<Value> bindings, Value self,
           const World& world) {
  Slots slots(bindings);
  return Solver(slots.data(), self, world).Solve(condition, [&] {
    slots.CopyTo(bindings);
    return true;
  });
}

void ForEachSolution(const Expression& condition, absl::Span<Value> bindings,
                     Value self, const World& world,
                     absl::FunctionRef<void()> visit) {
  Slots slots(bindings);
  Solver(slots.data(), self, world).Solve(condition, [&] {
    slots.CopyTo(bindings);
    visit();
    return false;
  });
  slots.CopyTo(bindings);
}

}  // namespace agora::planner
