#include "planner/hddl/body_reader.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace agora::planner::hddl {
namespace {

using Kind = Expression::Kind;

// The solver recurses on each.
constexpr size_t kMostInScope = 1000;

bool IsNameOf(const Sexp& term, const Variable& variable) {
  return term.is_variable() &&
         absl::EqualsIgnoreCase(term.word.substr(1), variable.name);
}

bool IsNegation(const Sexp& formula) {
  return formula.StartsWith("not") && formula.items.size() == 2;
}

bool IsAtom(const Sexp& formula) {
  return !formula.items.empty() && !formula.StartsWith("and") &&
         !formula.StartsWith("or") && !formula.StartsWith("imply") &&
         !formula.StartsWith("forall") && !formula.StartsWith("exists") &&
         !IsNegation(formula);
}

Expression Not(Expression operand) {
  return Expression::Of(Kind::kNot, {std::move(operand)});
}

// `(label (task ...))`, as against `(task ...)`.
bool IsLabelled(const Sexp& subtask) {
  return subtask.items.size() == 2 && subtask.items[1].is_list();
}

// For each subtask, those that must come after it.
using Successors = std::vector<std::vector<size_t>>;

absl::StatusOr<Successors> ReadOrdering(absl::Span<const Sexp> subtasks,
                                        const Sexp& ordering) {
  absl::flat_hash_map<std::string, size_t> labels;
  for (size_t i = 0; i < subtasks.size(); ++i) {
    if (!IsLabelled(subtasks[i])) continue;
    const Sexp& label = subtasks[i].items[0];
    const bool is_new =
        labels.emplace(absl::AsciiStrToLower(label.word), i).second;
    if (!is_new && !ordering.Conjuncts().empty()) {
      return label.Expected("a different label for each subtask");
    }
  }
  const auto find = [&](const Sexp& label) -> absl::StatusOr<size_t> {
    const auto found = labels.find(absl::AsciiStrToLower(label.word));
    if (found == labels.end()) return label.Expected("a subtask's label");
    return found->second;
  };
  Successors successors(subtasks.size());
  for (const Sexp& pair : ordering.Conjuncts()) {
    const bool prefix = pair.StartsWith("<");
    if (pair.items.size() != 3 || (!prefix && !pair.items[1].Is("<"))) {
      return pair.Expected("an ordering, such as `(< t1 t2)`");
    }
    ASSIGN_OR_RETURN(const size_t before, find(pair.items[prefix ? 1 : 0]));
    ASSIGN_OR_RETURN(const size_t after, find(pair.items[2]));
    successors[before].push_back(after);
  }
  return successors;
}

absl::StatusOr<std::vector<size_t>> TotalOrder(const Successors& successors,
                                               const Sexp& where) {
  std::vector<size_t> waiting_for(successors.size());
  for (const std::vector<size_t>& later : successors) {
    for (const size_t subtask : later) ++waiting_for[subtask];
  }
  std::vector<size_t> order;
  for (size_t i = 0; i < successors.size(); ++i) {
    if (waiting_for[i] == 0) order.push_back(i);
  }
  for (size_t done = 0; done < successors.size(); ++done) {
    if (order.size() == done) {
      return ErrorAt(where.location(), "expected an ordering with no cycle");
    }
    if (order.size() > done + 1) {
      return where.Unsupported("a partial order of subtasks");
    }
    for (const size_t subtask : successors[order[done]]) {
      if (--waiting_for[subtask] == 0) order.push_back(subtask);
    }
  }
  return order;
}

}  // namespace

Value BodyReader::AddVariable(Variable variable) {
  const Value term = VariableTerm(body_.variables.size());
  in_scope_.push_back(term.id());
  if (!variable.quantified) {
    body_.precondition.literals.push_back({true, variable.type, {term}});
  }
  body_.variables.push_back(std::move(variable));
  return term;
}

absl::Status BodyReader::ReadParameters(absl::Span<const Sexp> list,
                                        absl::Span<const Sexp> head,
                                        absl::Span<const Value> head_types) {
  ASSIGN_OR_RETURN(std::vector<Variable> unplaced, vocabulary_.Variables(list));
  for (size_t i = 0; i < head.size(); ++i) {
    RETURN_IF_ERROR(ReadHeadArgument(head[i], head_types[i], unplaced));
  }
  for (Variable& variable : unplaced) AddVariable(std::move(variable));
  return absl::OkStatus();
}

absl::Status BodyReader::ReadHeadArgument(const Sexp& argument, Value type,
                                          std::vector<Variable>& unplaced) {
  std::vector<Literal>& literals = body_.precondition.literals;
  const auto variable = std::find_if(
      unplaced.begin(), unplaced.end(),
      [&](const Variable& one) { return IsNameOf(argument, one); });
  if (variable != unplaced.end()) {
    const Value term = AddVariable(*variable);
    if (variable->type != type) literals.push_back({true, type, {term}});
    unplaced.erase(variable);
    return absl::OkStatus();
  }
  // A constant, or a variable that fills an earlier place too.
  ASSIGN_OR_RETURN(const Value wanted, ReadTerm(argument));
  const Value term = AddVariable(
      {absl::StrCat("argument ", body_.variables.size() + 1), type});
  literals.push_back({true, Value(), {term, wanted}});
  return absl::OkStatus();
}

absl::StatusOr<Value> BodyReader::ReadTerm(const Sexp& term) const {
  if (!term.is_variable()) return vocabulary_.Object(term);
  const auto slot = std::find_if(
      in_scope_.rbegin(), in_scope_.rend(),
      [&](size_t one) { return IsNameOf(term, body_.variables[one]); });
  if (slot == in_scope_.rend()) return term.Expected("a declared variable");
  return VariableTerm(*slot);
}

absl::StatusOr<Name> BodyReader::ReadTerms(absl::Span<const Sexp> terms) const {
  Name result;
  for (const Sexp& term : terms) {
    ASSIGN_OR_RETURN(result.emplace_back(), ReadTerm(term));
  }
  return result;
}

absl::StatusOr<Literal> BodyReader::ReadLiteral(const Sexp& literal) const {
  Literal result = {.positive = !IsNegation(literal)};
  const Sexp& atom = result.positive ? literal : literal.items[1];
  absl::Span<const Sexp> terms = atom.After(1);
  if ((atom.StartsWith("sortof") || atom.StartsWith("typeof")) &&
      terms.size() == 3 && terms[1].Is("-")) {
    ASSIGN_OR_RETURN(result.predicate, vocabulary_.Type(terms[2]));
    terms = terms.first(1);
  } else if (!atom.StartsWith("=") || terms.size() != 2) {
    ASSIGN_OR_RETURN(result.predicate, vocabulary_.Predicate(atom));
  }
  ASSIGN_OR_RETURN(result.terms, ReadTerms(terms));
  return result;
}

absl::Status BodyReader::ReadCondition(const Sexp& condition) {
  Condition& target = body_.precondition;
  for (const Sexp& part : condition.Conjuncts()) {
    if (part.Conjuncts().data() != &part) {
      RETURN_IF_ERROR(ReadCondition(part));
    } else if (IsAtom(IsNegation(part) ? part.items[1] : part)) {
      ASSIGN_OR_RETURN(target.literals.emplace_back(), ReadLiteral(part));
    } else {
      ASSIGN_OR_RETURN(target.formulas.emplace_back(), ReadFormula(part));
      target.formulas.back().value =
          vocabulary_.symbols().InternText(part.ToString());
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Expression> BodyReader::ReadFormula(const Sexp& formula) {
  if (!formula.is_list()) return formula.Expected("a condition in brackets");
  if (IsAtom(formula)) {
    ASSIGN_OR_RETURN(const Literal literal, ReadLiteral(formula));
    return ToExpression(literal, body_, vocabulary_.symbols());
  }
  if (formula.StartsWith("forall") || formula.StartsWith("exists")) {
    return ReadQuantified(formula);
  }
  Expression result;
  for (const Sexp& operand : formula.After(1)) {
    ASSIGN_OR_RETURN(result.operands.emplace_back(), ReadFormula(operand));
  }
  if (IsNegation(formula)) result.kind = Kind::kNot;
  if (formula.StartsWith("or")) result.kind = Kind::kOr;
  if (formula.StartsWith("imply")) {
    if (result.operands.size() != 2) return formula.Expected("two conditions");
    result.kind = Kind::kOr;
    result.operands[0] = Not(std::move(result.operands[0]));
  }
  return result;
}

absl::Status BodyReader::Quantify(const Sexp& formula,
                                  Expression& conjunction) {
  if (formula.items.size() != 3 || !formula.items[1].is_list()) {
    return formula.Expected("a list of variables and one condition or effect");
  }
  ASSIGN_OR_RETURN(std::vector<Variable> variables,
                   vocabulary_.Variables(formula.items[1].items));
  for (Variable& variable : variables) {
    variable.quantified = true;
    const Literal typed = {true, variable.type, {AddVariable(variable)}};
    conjunction.operands.push_back(
        ToExpression(typed, body_, vocabulary_.symbols()));
  }
  if (in_scope_.size() <= kMostInScope) return absl::OkStatus();
  return formula.Expected("fewer variables");
}

// `not` asks whether any binding satisfies its operand, and keeps none. So
// `forall` is the lack of a counterexample.
absl::StatusOr<Expression> BodyReader::ReadQuantified(const Sexp& formula) {
  const size_t outside = in_scope_.size();
  Expression example;
  RETURN_IF_ERROR(Quantify(formula, example));
  ASSIGN_OR_RETURN(Expression inner, ReadFormula(formula.items[2]));
  in_scope_.resize(outside);
  if (formula.StartsWith("exists")) {
    example.operands.push_back(std::move(inner));
    return Not(Not(std::move(example)));
  }
  if (inner.kind == Kind::kNot && inner.operands[0].is_name()) {
    // The facts that match are fewer than the objects.
    example.operands.insert(example.operands.begin(), inner.operands[0]);
  } else {
    example.operands.push_back(Not(std::move(inner)));
  }
  return Not(std::move(example));
}

absl::Status BodyReader::ReadEffect(const Sexp& effect,
                                    const Expression& condition) {
  for (const Sexp& part : effect.Conjuncts()) {
    if (part.Conjuncts().data() != &part) {
      RETURN_IF_ERROR(ReadEffect(part, condition));
      continue;
    }
    absl::Status as_fact =
        vocabulary_.Predicate(IsNegation(part) ? part.items[1] : part).status();
    if (as_fact.ok()) {
      ASSIGN_OR_RETURN(Literal literal, ReadLiteral(part));
      if (condition.operands.empty()) {
        body_.effects.push_back(std::move(literal));
      } else {
        body_.conditional_effects.push_back({condition, std::move(literal)});
      }
    } else if (part.StartsWith("forall") || part.StartsWith("when")) {
      RETURN_IF_ERROR(ReadCompoundEffect(part, condition));
    } else if (!part.StartsWith("increase")) {
      // No condition can read a cost, and any plan will do.
      return as_fact;
    }
  }
  return absl::OkStatus();
}

absl::Status BodyReader::ReadCompoundEffect(const Sexp& effect,
                                            Expression condition) {
  const size_t outside = in_scope_.size();
  if (effect.StartsWith("forall")) {
    RETURN_IF_ERROR(Quantify(effect, condition));
  } else if (effect.items.size() == 3) {
    ASSIGN_OR_RETURN(condition.operands.emplace_back(),
                     ReadFormula(effect.items[1]));
  } else {
    return effect.Expected("one condition and one effect");
  }
  RETURN_IF_ERROR(ReadEffect(effect.items[2], condition));
  in_scope_.resize(outside);
  return absl::OkStatus();
}

absl::Status BodyReader::AddCall(size_t task,
                                 absl::Span<const Sexp> parameters) {
  Call& call = body_.subtasks.emplace_back();
  call.task = task;
  for (const Sexp& word : parameters) {
    if (!word.is_variable()) continue;
    ASSIGN_OR_RETURN(call.arguments.emplace_back(), ReadTerm(word));
  }
  return absl::OkStatus();
}

absl::Status BodyReader::ReadSubtasks(const Sexp& subtasks,
                                      bool listed_in_order,
                                      const Sexp& ordering) {
  const absl::Span<const Sexp> listed = subtasks.Conjuncts();
  ASSIGN_OR_RETURN(Successors successors, ReadOrdering(listed, ordering));
  for (size_t i = 1; listed_in_order && i < listed.size(); ++i) {
    successors[i - 1].push_back(i);
  }
  ASSIGN_OR_RETURN(const std::vector<size_t> order,
                   TotalOrder(successors, subtasks));
  for (const size_t i : order) {
    const Sexp& text = IsLabelled(listed[i]) ? listed[i].items[1] : listed[i];
    Call& call = body_.subtasks.emplace_back();
    ASSIGN_OR_RETURN(call.task, vocabulary_.TaskOf(text));
    ASSIGN_OR_RETURN(call.arguments, ReadTerms(text.After(1)));
  }
  return absl::OkStatus();
}

}  // namespace agora::planner::hddl
