// An HDDL domain and problem, in the plain form that the passes work on.

#ifndef AGORA_PLANNER_HDDL_PROBLEM_H_
#define AGORA_PLANNER_HDDL_PROBLEM_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "planner/expression.h"
#include "planner/fact_store.h"
#include "planner/hddl/types.h"
#include "planner/symbol_table.h"
#include "planner/value.h"

namespace agora::planner::hddl {

// A term is a Value: an object's symbol, or a handle that is a variable's slot.
inline Value VariableTerm(size_t slot) { return Value::Handle(slot); }
inline bool IsVariable(Value term) { return term.is_handle(); }

struct Literal {
  bool is_equality() const { return predicate.is_none(); }

  // With each variable replaced by the argument in its slot.
  Literal Substituted(NameView arguments) const {
    Literal result = *this;
    for (Value& term : result.terms) {
      if (IsVariable(term)) term = arguments[term.id()];
    }
    return result;
  }

  friend bool operator==(const Literal&, const Literal&) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Literal& literal) {
    return Hash::combine(std::move(hash), literal.positive, literal.predicate,
                         NameView(literal.terms));
  }

  bool positive = true;
  Value predicate;  // A predicate, a type, or none for `=`.
  Name terms;
};

// A conjunction.
struct Condition {
  std::vector<Literal> literals;
  // The rest: `forall`, `or` and the like. Each has its source as its `value`.
  std::vector<Expression> formulas;
};

struct Variable {
  std::string name;  // Without its `?`.
  Value type;
  bool quantified = false;  // Belongs to a formula.
};

struct Call {
  size_t task = 0;  // In Problem::tasks.
  Name arguments;
};

// It happens once for each solution of the condition, which binds the variables
// of any `forall` around it.
struct ConditionalEffect {
  Expression condition;
  Literal literal;
};

// A method, or the body of an action. The task's parameters have the first
// slots, and the precondition has a literal for each variable's type.
struct Body {
  std::string name;
  std::vector<Variable> variables;
  Condition precondition;
  std::vector<Call> subtasks;    // Of a method, in their order.
  std::vector<Literal> effects;  // Of an action.
  std::vector<ConditionalEffect> conditional_effects;
};

struct Task {
  std::string name;
  std::vector<Value> parameter_types;
  bool is_action = false;
  bool is_hidden = false;    // Ours, and left out of the printed plan.
  std::vector<Body> bodies;  // An action has one.

  size_t arity() const { return parameter_types.size(); }
};

// What symbols stand for in the author's words.
struct Names {
  absl::flat_hash_map<Value, std::string> objects;
  // Empty for the type of all objects, unless the author has named it.
  absl::flat_hash_map<Value, std::string> types;
  // For each predicate that marks a part of the goal as reached, that part.
  absl::flat_hash_map<Value, Literal> goals;
};

struct Problem {
  // The task whose one method is the problem's `:htn`.
  static constexpr size_t kRoot = 0;

  Body& root() { return tasks[kRoot].bodies[0]; }

  SymbolTable symbols;
  Names names;
  Types types;
  std::vector<Task> tasks;
  FactStore initial_state;
  Body goal;  // Its precondition.
};

// The literal as a condition on the variables of `body`.
Expression ToExpression(const Literal& literal, const Body& body,
                        SymbolTable& symbols);
Expression ToExpression(Value term, const Body& body, SymbolTable& symbols);

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_PROBLEM_H_
