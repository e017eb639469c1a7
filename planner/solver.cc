#include "planner/solver.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "absl/container/inlined_vector.h"

namespace agora::planner {
namespace {

using Kind = Expression::Kind;
using Verdict = Solver::Verdict;

Verdict VerdictOf(bool holds) {
  return holds ? Verdict::kTrue : Verdict::kFalse;
}

// What is no number reads as NaN, for which every ordering is false.
bool Compare(Kind kind, Value left, Value right) {
  switch (kind) {
    case Kind::kEqual:
      return left == right && !left.is_none();
    case Kind::kNotEqual:
      return left != right || left.is_none();
    case Kind::kLess:
      return left.number() < right.number();
    case Kind::kLessOrEqual:
      return left.number() <= right.number();
    case Kind::kGreater:
      return left.number() > right.number();
    default:
      return left.number() >= right.number();
  }
}

double Combine(Kind kind, double left, double right) {
  switch (kind) {
    case Kind::kAdd:
      return left + right;
    case Kind::kSubtract:
      return left - right;
    case Kind::kMultiply:
      return left * right;
    case Kind::kDivide:
      return left / right;
    case Kind::kMin:
      return std::min(left, right);
    default:
      return std::max(left, right);
  }
}

}  // namespace

Value Solver::Calculate(const Expression& formula) {
  const Value first = Evaluate(formula.operands[0]);
  if (!first.is_number()) return {};
  double result = first.number();
  if (formula.kind == Kind::kNegate) return Value::Number(-result);
  if (formula.kind == Kind::kAbs) return Value::Number(std::abs(result));
  for (size_t i = 1; i < formula.operands.size(); ++i) {
    const Value operand = Evaluate(formula.operands[i]);
    if (!operand.is_number()) return {};
    result = Combine(formula.kind, result, operand.number());
  }
  return Value::Number(result);
}

Value Solver::LookUp(const Expression& name) {
  absl::InlinedVector<Value, 8> parts;
  for (const Expression& operand : name.operands) {
    const Value part = Evaluate(operand);
    if (part.is_none()) return {};
    parts.push_back(part);
  }
  return world_.Lookup(parts);
}

Value Solver::Compute(const Expression& expression) {
  if (expression.is_name()) {
    return expression.literal ? Value() : LookUp(expression);
  }
  if (expression.is_self()) return self_;
  if (expression.kind < Kind::kEqual) return Calculate(expression);
  return Value::Truth(HasSolution(expression));
}

inline bool Solver::HasSolution(const Expression& condition) {
  const Verdict verdict = Check(condition);
  if (verdict != Verdict::kOpen) return verdict == Verdict::kTrue;
  return SolveOpen(condition, [] { return true; });
}

bool Solver::HasUnbound(const Expression& expression) const {
  if (expression.is_variable()) return bindings_[expression.slot].is_none();
  for (const Expression& operand : expression.operands) {
    if (operand.is_variable() ? bindings_[operand.slot].is_none()
                              : !operand.is_constant() && HasUnbound(operand)) {
      return true;
    }
  }
  return false;
}

// Most of a search is spent here, on names that are short and ground.
Verdict Solver::CheckName(const Expression& name) {
  std::array<Value, 4> parts;
  bool complete = name.operands.size() <= parts.size();
  size_t size = 0;
  for (auto operand = name.operands.begin();
       complete && operand != name.operands.end(); ++operand) {
    parts[size] = Evaluate(*operand);
    complete = !parts[size++].is_none();
  }
  if (complete) return VerdictOf(world_.Lookup({parts.data(), size}).holds());
  return HasUnbound(name) ? Verdict::kOpen : VerdictOf(LookUp(name).holds());
}

Verdict Solver::CheckCompound(const Expression& condition) {
  if (condition.is_comparison()) return CheckComparison(condition);
  switch (condition.kind) {
    case Kind::kNot:
      return VerdictOf(!HasSolution(condition.operands[0]));
    case Kind::kOr:
      return CheckAny(condition.operands);
    case Kind::kAnd:
      for (const Expression& conjunct : condition.operands) {
        const Verdict verdict = Check(conjunct);
        if (verdict != Verdict::kTrue) return verdict;
      }
      return Verdict::kTrue;
    default:
      return VerdictOf(Evaluate(condition).holds());
  }
}

Verdict Solver::CheckComparison(const Expression& comparison) {
  const Value left = Evaluate(comparison.operands[0]);
  const Value right = Evaluate(comparison.operands[1]);
  compared_ = {left, right};
  if ((left.is_none() || right.is_none()) && HasUnbound(comparison)) {
    return Verdict::kOpen;
  }
  return VerdictOf(Compare(comparison.kind, left, right));
}

Verdict Solver::CheckAny(absl::Span<const Expression> alternatives) {
  Verdict result = Verdict::kFalse;
  for (const Expression& alternative : alternatives) {
    // Once one holds, the others matter only for what they might bind.
    if (result == Verdict::kTrue && !HasUnbound(alternative)) continue;
    const Verdict verdict = Check(alternative);
    if (verdict == Verdict::kOpen) return verdict;
    if (verdict == Verdict::kTrue) result = verdict;
  }
  return result;
}

bool Solver::Solve(const Expression& condition, Next next) {
  if (condition.kind == Kind::kAnd) return SolveOpen(condition, next);
  const Verdict verdict = Check(condition);
  if (verdict == Verdict::kOpen) return SolveOpen(condition, next);
  return verdict == Verdict::kTrue && next();
}

bool Solver::SolveOpen(const Expression& condition, Next next) {
  if (condition.kind == Kind::kAnd) {
    return SolveAll(condition.operands, next, [](const Expression&) {});
  }
  if (condition.kind == Kind::kOr) {
    return world_.TryOneMore() &&
           std::any_of(condition.operands.begin(), condition.operands.end(),
                       [&](const Expression& way) { return Solve(way, next); });
  }
  const Expression* name = FindOpenName(condition);
  if (name == &condition) return ForEachMatch(*name, /*must_hold=*/true, next);
  if (name != nullptr) {
    return ForEachMatch(*name, /*must_hold=*/false,
                        [&] { return Solve(condition, next); });
  }
  return condition.kind == Kind::kEqual && Assign(condition, next);
}

bool Solver::SolveAll(absl::Span<const Expression> conjuncts, Next next,
                      Unmet unmet) {
  for (size_t i = 0; i < conjuncts.size(); ++i) {
    const Verdict verdict = Check(conjuncts[i]);
    if (verdict == Verdict::kTrue) continue;
    bool met = false;
    const bool stopped =
        verdict == Verdict::kOpen && SolveOpen(conjuncts[i], [&] {
          met = true;
          return SolveAll(conjuncts.subspan(i + 1), next, unmet);
        });
    if (!met) unmet(conjuncts[i]);
    return stopped;
  }
  return next();
}

const Expression* Solver::FindOpenName(const Expression& expression) const {
  bool open = false;
  for (const Expression& operand : expression.operands) {
    if (operand.is_variable()) {
      open = open || bindings_[operand.slot].is_none();
    } else if (operand.kind >= Kind::kName && operand.kind < Kind::kEqual) {
      if (const Expression* inner = FindOpenName(operand)) return inner;
    }
  }
  return open && expression.is_name() ? &expression : nullptr;
}

bool Solver::ForEachMatch(const Expression& name, bool must_hold, Next next) {
  struct Gap {
    size_t place;
    Value* binding;
  };
  absl::InlinedVector<Gap, 8> gaps;
  absl::InlinedVector<Value, 8> pattern;
  for (const Expression& operand : name.operands) {
    const Value part = Evaluate(operand);
    if (part.is_none()) {
      if (!operand.is_variable()) return false;
      gaps.push_back({pattern.size(), &bindings_[operand.slot]});
    }
    pattern.push_back(part);
  }

  // Gathered first, so that the world is never entered from its own visitor.
  absl::InlinedVector<Value, 32> fillers;
  world_.Match(pattern, [&](NameView fact, Value value) {
    if (must_hold && !value.holds()) return;
    for (const Gap& gap : gaps) fillers.push_back(fact[gap.place]);
  });

  bool stopped = false;
  for (size_t i = 0; i < fillers.size() && !stopped;) {
    // A variable that fills two gaps needs the same value in both.
    bool consistent = true;
    for (const Gap& gap : gaps) {
      const Value filler = fillers[i++];
      consistent &= gap.binding->is_none() || *gap.binding == filler;
      *gap.binding = filler;
    }
    stopped = consistent && next();
    for (const Gap& gap : gaps) *gap.binding = Value();
  }
  return stopped;
}

bool Solver::Assign(const Expression& equation, Next next) {
  for (const int side : {0, 1}) {
    const Expression& variable = equation.operands[side];
    if (!variable.is_variable() || !HasUnbound(variable)) continue;
    const Value value = Evaluate(equation.operands[1 - side]);
    if (value.is_none()) return false;
    bindings_[variable.slot] = value;
    const bool stopped = next();
    bindings_[variable.slot] = Value();
    return stopped;
  }
  return false;
}

}  // namespace agora::planner
