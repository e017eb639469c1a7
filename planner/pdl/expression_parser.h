// Parses the formulas and conditions of one method, action, plan or formula.

#ifndef AGORA_PLANNER_PDL_EXPRESSION_PARSER_H_
#define AGORA_PLANNER_PDL_EXPRESSION_PARSER_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "planner/expression.h"
#include "planner/pdl/tokens.h"
#include "planner/symbol_table.h"

namespace agora::planner {

// The deepest that expressions and blocks may nest.
inline constexpr int kMaxNesting = 100;

// Gives each new variable the next slot.
class ExpressionParser {
 public:
  ExpressionParser(Tokens& tokens, SymbolTable& symbols,
                   std::vector<std::string> variables)
      : tokens_(tokens), symbols_(symbols), variables_(std::move(variables)) {}

  // Any expression. Commas mean `and`.
  absl::StatusOr<Expression> Whole();

  // The same, but it must be something that can be true or false.
  absl::StatusOr<Expression> Condition();

  // An expression that ends at a comma.
  absl::StatusOr<Expression> Formula();

  // The same, among a command's items, where `to -1` is two of them.
  absl::StatusOr<Expression> Item();

  absl::StatusOr<Expression> ComposedName();

  // `(a, b)` or `()`.
  absl::StatusOr<std::vector<Expression>> Arguments();

  // A variable other than [SELF].
  absl::StatusOr<Expression> Variable();

  const std::vector<std::string>& variables() const { return variables_; }

 private:
  using Rule = absl::StatusOr<Expression> (ExpressionParser::*)();

  absl::StatusOr<Expression> Series(absl::string_view separator,
                                    Expression::Kind kind, Rule part);
  absl::StatusOr<Expression> Conjunction();
  absl::StatusOr<Expression> Negation();
  absl::StatusOr<Expression> Comparison();
  absl::StatusOr<Expression> Sum();
  absl::StatusOr<Expression> Product();
  absl::StatusOr<Expression> Signed();
  absl::StatusOr<Expression> Primary();
  absl::StatusOr<Expression> Function(Expression::Kind kind);
  absl::StatusOr<Expression> Atom();

  // Parses by `rule`, one level deeper.
  absl::StatusOr<Expression> Nested(Rule rule);

  // Whether the `-` ahead is the sign of a command's next item.
  bool StartsNextItem(const Expression& before) const;

  Tokens& tokens_;
  SymbolTable& symbols_;
  std::vector<std::string> variables_;
  int nesting_ = 0;
  bool among_items_ = false;
  // Whether the series that ended last had more than one part.
  bool was_series_ = false;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_PDL_EXPRESSION_PARSER_H_
