#include "planner/pdl/reader.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "base/unicode.h"
#include "planner/budgeted_world.h"
#include "planner/evaluate.h"
#include "planner/pdl/expression_parser.h"
#include "planner/pdl/script_parser.h"
#include "planner/pdl/tokens.h"
#include "planner/pdl/uses.h"

namespace agora::planner {
namespace {

using Kind = Expression::Kind;

// Fails if `expression` has a variable beyond the first `known` slots.
absl::Status CheckBound(const Expression& expression, size_t known,
                        const SourceLocation& where,
                        const SymbolTable& symbols) {
  if (expression.is_variable() && expression.slot >= static_cast<int>(known)) {
    return ErrorAt(where, absl::StrCat("expected a parameter or a variable "
                                       "that a condition binds, found `",
                                       ToString(expression, symbols), "`"));
  }
  // A condition inside a formula binds its own variables.
  if (expression.kind >= Kind::kEqual) return absl::OkStatus();
  for (const Expression& operand : expression.operands) {
    RETURN_IF_ERROR(CheckBound(operand, known, where, symbols));
  }
  return absl::OkStatus();
}

// Where each name has been defined and overridden, in whatever order.
class Claims {
 public:
  // Returns whether `definition` is the one that counts so far.
  absl::StatusOr<bool> Add(const Definition& definition, bool overrides,
                           int layer) {
    const auto [entry, is_new] =
        (overrides ? overrides_ : originals_).try_emplace(definition.symbol);
    Claim& claim = entry->second;
    if (!is_new && (!overrides || claim.layer == layer)) {
      return ErrorAt(
          definition.location,
          absl::StrCat(overrides ? "expected one override: `"
                                 : "expected a new name or `override`: `",
                       definition.name, "` is already ",
                       overrides ? "overridden" : "defined", " at ",
                       claim.where.ToString()));
    }
    claim = {definition.name, definition.location, layer};
    return overrides || !overrides_.contains(definition.symbol);
  }

  void CheckOverrides(Mistakes& mistakes) const {
    for (const auto& [symbol, claim] : overrides_) {
      if (originals_.contains(symbol)) continue;
      mistakes.Add(claim.where, absl::StrCat("expected a definition of `",
                                             claim.name, "` to override"));
    }
  }

 private:
  struct Claim {
    std::string name;
    SourceLocation where;
    int layer = 0;
  };

  std::map<Value, Claim> originals_;
  std::map<Value, Claim> overrides_;
};

class FileReader {
 public:
  FileReader(Tokens tokens, int layer, Claims& claims, PdlDraft& draft)
      : tokens_(std::move(tokens)),
        layer_(layer),
        claims_(claims),
        draft_(draft),
        domain_(draft.domain) {}

  void Read() {
    for (tokens_.SkipBreaks(); tokens_.Peek().kind != Token::Kind::kEnd;
         tokens_.SkipBreaks()) {
      const absl::Status status = tokens_.TakeIf("facts") ? Facts() : Define();
      draft_.mistakes.Add(status);
      while (!status.ok() && !AtFreshStart()) tokens_.Take();
    }
  }

 private:
  SymbolTable& symbols() { return domain_.symbols(); }

  // Where reading can go on after a mistake.
  bool AtFreshStart() const {
    const Token& next = tokens_.Peek();
    if (next.kind == Token::Kind::kEnd) return true;
    if (next.Is("facts")) return tokens_.Peek(1).Is("{");
    return (next.Is("override") || next.Is("task") || next.Is("action") ||
            next.Is("plan")) &&
           next.column == 1 && tokens_.Peek(1).kind == Token::Kind::kWord;
  }

  // Takes the keyword that opens an optional part.
  bool TakePart(absl::string_view keyword) {
    tokens_.SkipBreaks();
    return tokens_.TakeIf(keyword);
  }

  absl::Status Facts() {
    RETURN_IF_ERROR(tokens_.Expect("{"));
    while (!TakePart("}")) {
      RETURN_IF_ERROR(Fact());
      tokens_.TakeIf(",");
    }
    return absl::OkStatus();
  }

  absl::Status Fact() {
    const SourceLocation where = tokens_.location();
    ExpressionParser parser(tokens_, symbols(), {});
    ASSIGN_OR_RETURN(const Effect fact, Assignment(parser));
    const BudgetedWorld earlier(domain_.facts());
    const Name name = EvaluateParts(fact.name, {}, Value(), earlier);
    const Value value = Evaluate(fact.value, {}, Value(), earlier);
    if (earlier.ran_out())
      return ErrorAt(where, earlier.CheckBudget().message());
    if (value.is_none() || std::count(name.begin(), name.end(), Value()) > 0) {
      return ErrorAt(where,
                     "expected a fact made of constants and earlier facts");
    }
    domain_.facts().Set(name, value);
    draft_.facts.push_back({fact, where});
    return absl::OkStatus();
  }

  // `Name(a)` or `Name(a) = formula`.
  absl::StatusOr<Effect> Assignment(ExpressionParser& parser) {
    Effect effect = {.value = Expression::Constant(Value::Truth(true))};
    ASSIGN_OR_RETURN(effect.name, parser.ComposedName());
    if (tokens_.TakeIf("=")) {
      ASSIGN_OR_RETURN(effect.value, parser.Formula());
    }
    return effect;
  }

  absl::Status Define() {
    const bool overrides = tokens_.TakeIf("override");
    Definition definition;
    if (tokens_.TakeIf("action")) {
      definition.kind = Definition::Kind::kAction;
    } else if (tokens_.TakeIf("plan")) {
      definition.kind = Definition::Kind::kPlan;
    } else if (!tokens_.TakeIf("task")) {
      return tokens_.Expected(overrides
                                  ? "`task`, `action` or `plan`"
                                  : "`task`, `action`, `plan` or `facts`");
    }
    RETURN_IF_ERROR(Heading(definition));
    Definition& place = domain_.Declare(definition.symbol);
    ASSIGN_OR_RETURN(const bool counts,
                     claims_.Add(definition, overrides, layer_));
    if (counts) place = definition;
    RETURN_IF_ERROR(definition.is_task() ? Task(definition)
                                         : ActionOrPlan(definition));
    if (counts) place = std::move(definition);
    return absl::OkStatus();
  }

  absl::Status Heading(Definition& definition) {
    definition.location = tokens_.location();
    if (tokens_.Peek().kind != Token::Kind::kWord) {
      return tokens_.Expected("a name");
    }
    definition.name = tokens_.Take().text;
    definition.symbol = symbols().Intern(definition.name);
    RETURN_IF_ERROR(tokens_.Expect("("));
    if (tokens_.TakeIf(")")) return absl::OkStatus();
    ExpressionParser parser(tokens_, symbols(), {});
    do {
      const SourceLocation where = tokens_.location();
      ASSIGN_OR_RETURN(const Expression parameter, parser.Variable());
      if (parameter.slot != definition.arity++) {
        return ErrorAt(where, "expected a different name for each parameter");
      }
    } while (tokens_.TakeIf(","));
    definition.variables = parser.variables();
    return tokens_.TakeIf(")") ? absl::OkStatus()
                               : tokens_.Expected("`,` or `)`");
  }

  absl::Status Task(Definition& task) {
    RETURN_IF_ERROR(tokens_.Expect("{"));
    while (TakePart("method")) {
      ASSIGN_OR_RETURN(Method method, ReadMethod(task));
      task.methods.push_back(std::move(method));
    }
    return TakePart("}") ? absl::OkStatus()
                         : tokens_.Expected("`method` or `}`");
  }

  absl::StatusOr<Method> ReadMethod(const Definition& task) {
    Method method = {.location = tokens_.location()};
    const bool taken = std::any_of(
        task.methods.begin(), task.methods.end(), [&](const Method& other) {
          return FoldCase(other.name) == FoldCase(tokens_.Peek().text);
        });
    if (tokens_.Peek().kind != Token::Kind::kWord || taken) {
      return tokens_.Expected("a new name for the method");
    }
    method.name = tokens_.Take().text;
    ExpressionParser parser(tokens_, symbols(), task.variables);
    if (tokens_.TakeIfNextLine("weight")) {
      ASSIGN_OR_RETURN(method.weight, BoundFormula(parser));
    }
    RETURN_IF_ERROR(tokens_.Expect("{"));
    RETURN_IF_ERROR(MethodBody(parser, method));
    method.variables = parser.variables();
    return method;
  }

  absl::Status MethodBody(ExpressionParser& parser, Method& method) {
    absl::string_view wanted = "`when`, `do` or `}`";
    if (TakePart("when")) {
      ASSIGN_OR_RETURN(method.condition, parser.Condition());
      RETURN_IF_ERROR(Ordering(parser, method));
      wanted = "`,`, `do` or `}`";
    }
    if (TakePart("do")) {
      do {
        ASSIGN_OR_RETURN(method.subtasks.emplace_back(), ReadSubtask(parser));
      } while (tokens_.TakeIfNextLine(","));
      wanted = "`,` or `}`";
    }
    return TakePart("}") ? absl::OkStatus() : tokens_.Expected(wanted);
  }

  absl::Status Ordering(ExpressionParser& parser, Method& method) {
    const bool nearest = TakePart("nearest");
    const bool cheapest = !nearest && TakePart("cheapest");
    if (!nearest && !cheapest && !TakePart("any")) return absl::OkStatus();
    const size_t known = parser.variables().size();
    const SourceLocation where = tokens_.location();
    ASSIGN_OR_RETURN(method.cost, parser.Variable());
    RETURN_IF_ERROR(CheckBound(method.cost, known, where, symbols()));
    method.order =
        nearest || cheapest ? Method::Order::kCheapest : Method::Order::kRandom;
    if (nearest) {
      method.cost = Expression::Of(
          Kind::kName, {Expression::Constant(symbols().Intern("Distance")),
                        Expression{.kind = Kind::kSelf}, method.cost});
    } else if (cheapest) {
      RETURN_IF_ERROR(tokens_.Expect("by"));
      ASSIGN_OR_RETURN(method.cost, BoundFormula(parser));
    }
    return absl::OkStatus();
  }

  // A formula that brings in no variable of its own.
  absl::StatusOr<Expression> BoundFormula(ExpressionParser& parser) {
    const size_t known = parser.variables().size();
    const SourceLocation where = tokens_.location();
    ASSIGN_OR_RETURN(Expression formula, parser.Formula());
    RETURN_IF_ERROR(CheckBound(formula, known, where, symbols()));
    return formula;
  }

  absl::StatusOr<Subtask> ReadSubtask(ExpressionParser& parser) {
    tokens_.TakeIf("#");
    if (tokens_.Peek().kind != Token::Kind::kWord) {
      return tokens_.Expected("a task or an action");
    }
    Subtask subtask = {.location = tokens_.location()};
    subtask.definition =
        &domain_.Declare(symbols().Intern(tokens_.Take().text));
    const size_t known = parser.variables().size();
    ASSIGN_OR_RETURN(subtask.arguments, parser.Arguments());
    for (const Expression& argument : subtask.arguments) {
      RETURN_IF_ERROR(CheckBound(argument, known, subtask.location, symbols()));
    }
    return subtask;
  }

  absl::Status ActionOrPlan(Definition& definition) {
    ExpressionParser parser(tokens_, symbols(), definition.variables);
    RETURN_IF_ERROR(definition.is_plan() ? ReadScript(parser, definition)
                                         : Action(parser, definition));
    definition.variables = parser.variables();
    return absl::OkStatus();
  }

  absl::Status Action(ExpressionParser& parser, Definition& action) {
    RETURN_IF_ERROR(tokens_.Expect("{"));
    absl::string_view wanted = "`requires`, `effects`, `plan` or `}`";
    if (TakePart("requires")) {
      ASSIGN_OR_RETURN(action.precondition, parser.Condition());
      wanted = "`,`, `effects`, `plan` or `}`";
    }
    if (TakePart("effects")) {
      const size_t known = parser.variables().size();
      do {
        ASSIGN_OR_RETURN(action.effects.emplace_back(),
                         ReadEffect(parser, known));
      } while (tokens_.TakeIfNextLine(","));
      wanted = "`,`, `plan` or `}`";
    }
    if (TakePart("plan")) {
      RETURN_IF_ERROR(ReadScript(parser, action));
      wanted = "`}`";
    }
    return TakePart("}") ? absl::OkStatus() : tokens_.Expected(wanted);
  }

  absl::StatusOr<Effect> ReadEffect(ExpressionParser& parser, size_t known) {
    if (tokens_.TakeIf("not")) {
      ASSIGN_OR_RETURN(Expression name, parser.ComposedName());
      return Effect{std::move(name), Expression::Constant(Value())};
    }
    const SourceLocation where = tokens_.location();
    ASSIGN_OR_RETURN(Effect effect, Assignment(parser));
    RETURN_IF_ERROR(CheckBound(effect.name, known, where, symbols()));
    RETURN_IF_ERROR(CheckBound(effect.value, known, where, symbols()));
    return effect;
  }

  absl::Status ReadScript(ExpressionParser& parser, Definition& definition) {
    ASSIGN_OR_RETURN(definition.script, ParseScript(tokens_, parser, domain_));
    definition.has_script = true;
    return absl::OkStatus();
  }

  Tokens tokens_;
  const int layer_;
  Claims& claims_;
  PdlDraft& draft_;
  Domain& domain_;
};

}  // namespace

PdlDraft DraftPdl(absl::Span<const PdlFile> files, SymbolTable symbols) {
  PdlDraft draft = {.domain = Domain(std::move(symbols))};
  Claims claims;
  for (const PdlFile& file : files) {
    absl::StatusOr<Tokens> tokens = Tokens::Read(file.text, {file.path});
    draft.mistakes.Add(tokens.status());
    draft.has_every_file &= tokens.ok();
    if (!tokens.ok()) continue;
    FileReader(*std::move(tokens), file.layer, claims, draft).Read();
  }
  if (!draft.has_every_file) return draft;
  claims.CheckOverrides(draft.mistakes);
  CheckUses(draft.domain, draft.mistakes);
  return draft;
}

absl::StatusOr<Domain> ReadPdl(absl::Span<const PdlFile> files,
                               SymbolTable symbols) {
  PdlDraft draft = DraftPdl(files, std::move(symbols));
  RETURN_IF_ERROR(draft.mistakes.ToStatus());
  return std::move(draft.domain);
}

absl::StatusOr<Expression> ParseExpression(
    absl::string_view text, const SourceLocation& start,
    absl::Span<const std::string> variables, SymbolTable& symbols) {
  ASSIGN_OR_RETURN(Tokens tokens, Tokens::Read(text, start));
  tokens.SkipBreaks();
  ExpressionParser parser(tokens, symbols,
                          {variables.begin(), variables.end()});
  ASSIGN_OR_RETURN(Expression expression, parser.Whole());
  tokens.SkipBreaks();
  if (tokens.Peek().kind != Token::Kind::kEnd) {
    return tokens.Expected("an operator or the end of the expression");
  }
  return expression;
}

}  // namespace agora::planner
