#include "planner/pdl/expression_parser.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "base/unicode.h"

namespace agora::planner {
namespace {

using Kind = Expression::Kind;
using Result = absl::StatusOr<Expression>;

struct Operator {
  absl::string_view mark;
  Kind kind;
};

std::optional<Kind> TakeOperator(Tokens& tokens,
                                 std::initializer_list<Operator> operators) {
  for (const Operator& candidate : operators) {
    if (tokens.TakeIf(candidate.mark)) return candidate.kind;
  }
  return std::nullopt;
}

Expression Binary(Kind kind, Expression left, Expression right) {
  Expression result = {.kind = kind};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

bool IsSelf(const Token& token) {
  return token.kind == Token::Kind::kVariable &&
         absl::EqualsIgnoreCase(token.text, "self");
}

absl::Status CheckCondition(const Expression& expression,
                            const SourceLocation& where,
                            const SymbolTable& symbols) {
  if (expression.kind >= Kind::kEqual || expression.is_variable() ||
      (expression.is_name() && !expression.literal) ||
      expression.value.is_truth()) {
    return absl::OkStatus();
  }
  // A comma joins conditions, so `[n] > 0,5` ends in a lone number.
  const absl::string_view hint =
      expression.value.is_number()
          ? "; if there is a decimal comma, write 1.5, not 1,5"
          : "";
  return ErrorAt(where, absl::StrCat("expected a condition, such as "
                                     "`Open(gate)` or `[n] > 0`, found `",
                                     ToString(expression, symbols), "`", hint));
}

}  // namespace

Result ExpressionParser::Whole() {
  return Series(",", Kind::kAnd, &ExpressionParser::Formula);
}

Result ExpressionParser::Condition() {
  const SourceLocation where = tokens_.location();
  ASSIGN_OR_RETURN(Expression condition, Whole());
  RETURN_IF_ERROR(CheckCondition(condition, where, symbols_));
  return condition;
}

Result ExpressionParser::Formula() {
  return Series("or", Kind::kOr, &ExpressionParser::Conjunction);
}

Result ExpressionParser::Item() {
  among_items_ = true;
  Result item = Formula();
  among_items_ = false;
  return item;
}

Result ExpressionParser::Conjunction() {
  return Series("and", Kind::kAnd, &ExpressionParser::Negation);
}

Result ExpressionParser::Series(absl::string_view separator, Kind kind,
                                Rule part) {
  Expression series = {.kind = kind};
  for (bool more = true; more;) {
    const SourceLocation where = tokens_.location();
    ASSIGN_OR_RETURN(Expression operand, (this->*part)());
    more = tokens_.TakeIfNextLine(separator);
    if (!more && series.operands.empty()) {
      was_series_ = false;
      return operand;
    }
    if (separator == "," && was_series_) operand.among_commas = true;
    RETURN_IF_ERROR(CheckCondition(operand, where, symbols_));
    if (operand.kind == kind) {
      series.operands.insert(series.operands.end(), operand.operands.begin(),
                             operand.operands.end());
    } else {
      series.operands.push_back(std::move(operand));
    }
  }
  was_series_ = true;
  return series;
}

Result ExpressionParser::Negation() {
  if (!tokens_.TakeIf("not")) return Comparison();
  const SourceLocation where = tokens_.location();
  ASSIGN_OR_RETURN(Expression operand, Nested(&ExpressionParser::Negation));
  RETURN_IF_ERROR(CheckCondition(operand, where, symbols_));
  return Expression::Of(Kind::kNot, {std::move(operand)});
}

Result ExpressionParser::Comparison() {
  ASSIGN_OR_RETURN(Expression left, Sum());
  const std::optional<Kind> kind =
      TakeOperator(tokens_, {{"=", Kind::kEqual},
                             {"!=", Kind::kNotEqual},
                             {"<", Kind::kLess},
                             {"<=", Kind::kLessOrEqual},
                             {">", Kind::kGreater},
                             {">=", Kind::kGreaterOrEqual}});
  if (!kind.has_value()) return left;
  ASSIGN_OR_RETURN(Expression right, Sum());
  return Binary(*kind, std::move(left), std::move(right));
}

Result ExpressionParser::Sum() {
  const int outside = nesting_;
  ASSIGN_OR_RETURN(Expression sum, Product());
  while (!StartsNextItem(sum)) {
    const std::optional<Kind> kind =
        TakeOperator(tokens_, {{"+", Kind::kAdd}, {"-", Kind::kSubtract}});
    if (!kind.has_value()) break;
    ++nesting_;
    ASSIGN_OR_RETURN(Expression term, Product());
    sum = Binary(*kind, std::move(sum), std::move(term));
  }
  nesting_ = outside;
  return sum;
}

bool ExpressionParser::StartsNextItem(const Expression& before) const {
  return among_items_ && tokens_.Peek().Is("-") && tokens_.Peek().after_blank &&
         (before.is_symbol() || !tokens_.Peek(1).after_blank);
}

Result ExpressionParser::Product() {
  const int outside = nesting_;
  ASSIGN_OR_RETURN(Expression product, Signed());
  while (const std::optional<Kind> kind = TakeOperator(
             tokens_, {{"*", Kind::kMultiply}, {"/", Kind::kDivide}})) {
    ++nesting_;
    ASSIGN_OR_RETURN(Expression factor, Signed());
    product = Binary(*kind, std::move(product), std::move(factor));
  }
  nesting_ = outside;
  return product;
}

Result ExpressionParser::Signed() {
  if (nesting_ > kMaxNesting) return tokens_.Expected("a simpler expression");
  if (!tokens_.TakeIf("-")) return Primary();
  ASSIGN_OR_RETURN(Expression operand, Nested(&ExpressionParser::Signed));
  if (operand.value.is_number()) {
    return Expression::Constant(Value::Number(-operand.value.number()));
  }
  return Expression::Of(Kind::kNegate, {std::move(operand)});
}

Result ExpressionParser::Primary() {
  if (tokens_.TakeIf("(")) {
    const bool among_items = std::exchange(among_items_, false);
    ASSIGN_OR_RETURN(Expression inner, Nested(&ExpressionParser::Whole));
    among_items_ = among_items;
    RETURN_IF_ERROR(tokens_.Expect(")"));
    return inner;
  }
  if (tokens_.TakeIf("#")) {
    ASSIGN_OR_RETURN(Expression name, ComposedName());
    name.literal = true;
    return name;
  }
  if (!tokens_.AtComposedName()) return Atom();
  const std::optional<Kind> function = TakeOperator(
      tokens_, {{"min", Kind::kMin}, {"max", Kind::kMax}, {"abs", Kind::kAbs}});
  return function.has_value() ? Function(*function) : ComposedName();
}

Result ExpressionParser::Function(Kind kind) {
  const SourceLocation where = tokens_.location();
  ASSIGN_OR_RETURN(std::vector<Expression> arguments, Arguments());
  if (kind == Kind::kAbs && arguments.size() != 1) {
    return ErrorAt(where, "expected one argument for `abs`");
  }
  if (kind != Kind::kAbs && arguments.size() < 2) {
    return ErrorAt(where, "expected two or more arguments to choose from");
  }
  return Expression::Of(kind, std::move(arguments));
}

Result ExpressionParser::ComposedName() {
  if (!tokens_.AtComposedName()) {
    return tokens_.Expected("a composed name, such as `Open(gate)`");
  }
  ASSIGN_OR_RETURN(Expression major, Atom());
  ASSIGN_OR_RETURN(std::vector<Expression> parts, Arguments());
  parts.insert(parts.begin(), std::move(major));
  return Expression::Of(Kind::kName, std::move(parts));
}

absl::StatusOr<std::vector<Expression>> ExpressionParser::Arguments() {
  RETURN_IF_ERROR(tokens_.Expect("("));
  std::vector<Expression> arguments;
  if (tokens_.TakeIf(")")) return arguments;
  const bool among_items = std::exchange(among_items_, false);
  do {
    ASSIGN_OR_RETURN(arguments.emplace_back(),
                     Nested(&ExpressionParser::Formula));
  } while (tokens_.TakeIf(","));
  among_items_ = among_items;
  if (!tokens_.TakeIf(")")) return tokens_.Expected("`,` or `)`");
  return arguments;
}

Result ExpressionParser::Atom() {
  const Token& token = tokens_.Peek();
  if (IsSelf(token)) {
    tokens_.Take();
    return Expression{.kind = Kind::kSelf};
  }
  if (token.kind == Token::Kind::kVariable) return Variable();
  Value value;
  double number = 0;
  if (token.kind == Token::Kind::kText) {
    value = symbols_.InternText(token.text);
  } else if (token.kind == Token::Kind::kNumber) {
    if (absl::SimpleAtod(token.text, &number)) value = Value::Number(number);
  } else if (token.kind == Token::Kind::kWord && !token.Is("and") &&
             !token.Is("or") && !token.Is("not")) {
    value = symbols_.Intern(token.text);
  }
  if (value.is_none()) return tokens_.Expected("a value");
  tokens_.Take();
  return Expression::Constant(value);
}

Result ExpressionParser::Variable() {
  const Token& token = tokens_.Peek();
  if (token.kind != Token::Kind::kVariable || IsSelf(token)) {
    return tokens_.Expected("a variable, such as `[x]`");
  }
  const std::string folded = FoldCase(token.text);
  const auto known = std::find_if(
      variables_.begin(), variables_.end(),
      [&](const std::string& name) { return FoldCase(name) == folded; });
  const int slot = static_cast<int>(known - variables_.begin());
  if (slot >= kMaxVariables) {
    return tokens_.Expected(
        absl::StrCat("at most ", kMaxVariables, " variables"));
  }
  if (known == variables_.end()) variables_.push_back(token.text);
  tokens_.Take();
  return Expression::Variable(slot, symbols_.InternText(variables_[slot]));
}

Result ExpressionParser::Nested(Rule rule) {
  if (++nesting_ > kMaxNesting) return tokens_.Expected("a simpler expression");
  Result result = (this->*rule)();
  --nesting_;
  return result;
}

}  // namespace agora::planner
