// Formulas and conditions, as trees. planner/evaluate.h gives them values.

#ifndef AGORA_PLANNER_EXPRESSION_H_
#define AGORA_PLANNER_EXPRESSION_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "planner/value.h"

namespace agora::planner {

class SymbolTable;
class World;

// The most variables that one method, action, plan or formula may have.
inline constexpr int kMaxVariables = 64;

struct Expression {
  enum class Kind : uint8_t {
    kConstant,  // `value`: a truth, a number, a symbol or a text.
    kVariable,  // `slot`. `value` is a text, the variable's spelling.
    kSelf,
    kName,  // `operands`: the major symbol, then the parameters.
    // Arithmetic on `operands`.
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kNegate,
    kMin,
    kMax,
    kAbs,
    // Conditions on `operands`. kAnd and kOr take any number.
    kEqual,
    kNotEqual,
    kLess,
    kLessOrEqual,
    kGreater,
    kGreaterOrEqual,
    kNot,
    kAnd,
    kOr,
  };

  static Expression Constant(Value value) {
    return {.kind = Kind::kConstant, .value = value};
  }
  static Expression Variable(int slot, Value spelling) {
    return {.kind = Kind::kVariable, .slot = slot, .value = spelling};
  }
  static Expression Of(Kind kind, std::vector<Expression> operands) {
    return {.kind = kind, .operands = std::move(operands)};
  }

  bool is_constant() const { return kind == Kind::kConstant; }
  bool is_symbol() const { return is_constant() && value.is_symbol(); }
  bool is_text() const { return is_constant() && value.is_text(); }
  bool is_variable() const { return kind == Kind::kVariable; }
  bool is_self() const { return kind == Kind::kSelf; }
  bool is_name() const { return kind == Kind::kName; }
  bool is_comparison() const {
    return kind >= Kind::kEqual && kind <= Kind::kGreaterOrEqual;
  }

  // The parts that must all hold: the operands of kAnd, or else just this.
  absl::Span<const Expression> conjuncts() const {
    if (kind == Kind::kAnd) return operands;
    return {this, 1};
  }

  // However they were written.
  friend bool operator==(const Expression& a, const Expression& b) {
    return a.kind == b.kind && a.literal == b.literal && a.slot == b.slot &&
           a.value == b.value && a.operands == b.operands;
  }

  // The default is the empty conjunction, which always holds.
  Kind kind = Kind::kAnd;
  bool literal = false;  // A name written with `#`, which is never looked up.
  // An `or` that was written next to a comma, without parentheses.
  bool among_commas = false;
  int slot = 0;
  Value value;
  std::vector<Expression> operands;
};

// The expression in PDL, with the author's names.
std::string ToString(const Expression& expression, const SymbolTable& symbols);

// The same, with values in place of [SELF] and of the bound variables.
std::string ToString(const Expression& expression, const SymbolTable& symbols,
                     absl::Span<const Value> bindings, Value self,
                     const World& world);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_EXPRESSION_H_
