#include "planner/expression.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "planner/fact_store.h"
#include "planner/symbol_table.h"
#include "planner/world.h"

namespace agora::planner {
namespace {

using Kind = Expression::Kind;

// Loosest first.
enum Level { kOr, kAnd, kNot, kComparison, kSum, kProduct, kSign, kAtom };

struct Notation {
  absl::string_view mark;
  Level level;
};

Notation NotationOf(Kind kind) {
  switch (kind) {
    case Kind::kOr:
      return {" or ", kOr};
    case Kind::kAnd:
      return {" and ", kAnd};
    case Kind::kNot:
      return {"not ", kNot};
    case Kind::kEqual:
      return {" = ", kComparison};
    case Kind::kNotEqual:
      return {" != ", kComparison};
    case Kind::kLess:
      return {" < ", kComparison};
    case Kind::kLessOrEqual:
      return {" <= ", kComparison};
    case Kind::kGreater:
      return {" > ", kComparison};
    case Kind::kGreaterOrEqual:
      return {" >= ", kComparison};
    case Kind::kAdd:
      return {" + ", kSum};
    case Kind::kSubtract:
      return {" - ", kSum};
    case Kind::kMultiply:
      return {" * ", kProduct};
    case Kind::kDivide:
      return {" / ", kProduct};
    case Kind::kNegate:
      return {"-", kSign};
    case Kind::kMin:
      return {"min", kAtom};
    case Kind::kMax:
      return {"max", kAtom};
    case Kind::kAbs:
      return {"abs", kAtom};
    default:
      return {"", kAtom};
  }
}

struct Printer {
  // In parentheses if it binds more loosely than `needed`.
  std::string Print(const Expression& expression, int needed = kOr) const {
    const std::string text = Bare(expression);
    const bool loose = NotationOf(expression.kind).level < needed;
    return loose ? absl::StrCat("(", text, ")") : text;
  }

  std::string Bare(const Expression& expression) const {
    const absl::Span<const Expression> operands = expression.operands;
    const auto [mark, level] = NotationOf(expression.kind);
    switch (expression.kind) {
      case Kind::kConstant:
        return ToString(expression.value, symbols, world);
      case Kind::kVariable:
        return Variable(expression);
      case Kind::kSelf:
        return self.is_none() ? "[SELF]" : ToString(self, symbols, world);
      case Kind::kName:
        return absl::StrCat(expression.literal ? "#" : "", Print(operands[0]),
                            "(", Join(operands.subspan(1), ",", kOr), ")");
      case Kind::kMin:
      case Kind::kMax:
      case Kind::kAbs:
        return absl::StrCat(mark, "(", Join(operands, ", ", kOr), ")");
      case Kind::kNot:
      case Kind::kNegate:
        return absl::StrCat(mark, Print(operands[0], level));
      case Kind::kAnd:
      case Kind::kOr:
        if (operands.empty()) return level == kAnd ? "True" : "False";
        return Join(operands, mark, level + 1);
      default:
        return absl::StrCat(
            Print(operands[0], level == kComparison ? kSum : level), mark,
            Print(operands[1], level + 1));
    }
  }

  std::string Variable(const Expression& variable) const {
    const size_t slot = variable.slot;
    if (slot < bindings.size() && !bindings[slot].is_none()) {
      return ToString(bindings[slot], symbols, world);
    }
    return absl::StrCat("[", symbols.Spelling(variable.value), "]");
  }

  std::string Join(absl::Span<const Expression> operands,
                   absl::string_view separator, int needed) const {
    return absl::StrJoin(operands, separator,
                         [&](std::string* text, const Expression& operand) {
                           text->append(Print(operand, needed));
                         });
  }

  const SymbolTable& symbols;
  absl::Span<const Value> bindings;
  Value self;
  const World& world;
};

}  // namespace

std::string ToString(const Expression& expression, const SymbolTable& symbols) {
  return ToString(expression, symbols, {}, Value(), FactStore());
}

std::string ToString(const Expression& expression, const SymbolTable& symbols,
                     absl::Span<const Value> bindings, Value self,
                     const World& world) {
  return Printer{symbols, bindings, self, world}.Print(expression);
}

}  // namespace agora::planner
