// Follows the rules by which scripts and conditions bind variables. In doubt, a
// variable counts as bound.

#include <bitset>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/check/checks.h"
#include "agents/script/verbs.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

using planner::Expression;
using planner::Statement;
using Bound = std::bitset<planner::kMaxVariables>;
using Kind = Expression::Kind;

class VariableCheck {
 public:
  // `names` are the variables, by slot.
  VariableCheck(const Scenario& scenario, const std::vector<std::string>& names,
                Findings& findings)
      : scenario_(scenario), names_(names), findings_(findings) {}

  // Binds what the condition can bind, from left to right.
  void Solve(const Expression& condition, const SourceLocation& where,
             Bound& bound) {
    if (condition.kind == Kind::kNot) {
      Bound inside = bound;
      Solve(condition.operands[0], where, inside);
    } else if (condition.kind == Kind::kAnd || condition.kind == Kind::kOr) {
      for (const Expression& part : condition.operands) {
        Solve(part, where, bound);
      }
    } else {
      BindByMatching(condition, bound);
      if (condition.kind == Kind::kEqual) {
        BindByEquation(condition.operands, bound);
      }
      RequireAll(condition, where, bound);
    }
  }

  // What a block binds is unbound after it.
  void RunBlock(const planner::Script& script, Bound bound) {
    for (const Statement& statement : script) Run(statement, bound);
  }

 private:
  static void BindAll(const Expression& whole, Bound& bound) {
    planner::ForEachPart(whole, [&](const Expression& part) {
      if (part.is_variable()) bound.set(part.slot);
    });
  }

  // A computed number, such as a distance, has no facts to match.
  void BindByMatching(const Expression& whole, Bound& bound) const {
    planner::ForEachPart(whole, [&](const Expression& name) {
      if (!name.is_name()) return;
      const auto computed = scenario_.words.facts.find(name.operands[0].value);
      if (computed == scenario_.words.facts.end() ||
          computed->second.fact < Fact::kDistance ||
          computed->second.fact == Fact::kOfFeature) {
        BindAll(name, bound);
      }
    });
  }

  static void BindByEquation(const std::vector<Expression>& sides,
                             Bound& bound) {
    for (const Expression& side : sides) {
      if (!side.is_variable() || bound[side.slot]) continue;
      bound.set(side.slot);
      return;
    }
  }

  // A condition inside a formula binds variables for itself.
  void Evaluate(const Expression& formula, const SourceLocation& where,
                Bound& bound) {
    if (formula.kind >= Kind::kEqual) {
      Bound inside = bound;
      Solve(formula, where, inside);
      return;
    }
    if (formula.is_variable()) RequireAll(formula, where, bound);
    for (const Expression& part : formula.operands) {
      Evaluate(part, where, bound);
    }
  }

  // Reports each variable once, and then takes it as bound.
  void RequireAll(const Expression& whole, const SourceLocation& where,
                  Bound& bound) {
    planner::ForEachPart(whole, [&](const Expression& part) {
      if (!part.is_variable() || bound[part.slot]) return;
      std::vector<std::string> known;
      for (size_t slot = 0; slot < names_.size(); ++slot) {
        if (bound[slot]) known.push_back(absl::StrCat("[", names_[slot], "]"));
      }
      const std::string& name = names_[part.slot];
      findings_.Add(where, name,
                    absl::StrCat("`[", name, "]` is unbound here",
                                 DidYouMean("[" + name + "]", known)));
      bound.set(part.slot);
    });
  }

  void Run(const Statement& statement, Bound& bound) {
    const SourceLocation& where = statement.location;
    switch (statement.kind) {
      case Statement::Kind::kIf:
      case Statement::Kind::kWhile: {
        Bound inside = bound;
        Solve(statement.expression, where, inside);
        RunBlock(statement.body, inside);
        RunBlock(statement.otherwise, bound);
        return;
      }
      case Statement::Kind::kRepeat:
        Evaluate(statement.expression, where, bound);
        RunBlock(statement.body, bound);
        return;
      case Statement::Kind::kSet:
        Evaluate(statement.expression, where, bound);
        bound.set(statement.slot);
        return;
      case Statement::Kind::kCall:
        for (const Expression& item : statement.items) {
          Evaluate(item, where, bound);
        }
        break;
      case Statement::Kind::kCommand:
        RunCommand(statement, bound);
        break;
    }
    for (const Statement& fallback : statement.otherwise) Run(fallback, bound);
  }

  void RunCommand(const Statement& statement, Bound& bound) {
    const auto found = scenario_.instructions.find(&statement);
    if (found == scenario_.instructions.end()) {
      for (const Expression& item : statement.items) BindAll(item, bound);
      return;
    }
    const Verb verb = found->second.verb;
    const bool matches = verb == verbs::Receive || verb == verbs::Recall ||
                         verb == verbs::Forget;
    for (const Operand& operand : found->second.operands) {
      const bool binds = operand.type == Operand::Type::kVariable ||
                         operand.type == Operand::Type::kPattern ||
                         (operand.type == Operand::Type::kTriple && matches);
      for (const Expression& item : operand.items) {
        if (binds) BindAll(item, bound);
        Evaluate(item, statement.location, bound);
      }
    }
  }

  const Scenario& scenario_;
  const std::vector<std::string>& names_;
  Findings& findings_;
};

}  // namespace

void CheckVariables(const Scenario& scenario, Findings& findings) {
  for (const auto& definition : scenario.domain.definitions()) {
    Bound parameters;
    for (int slot = 0; slot < definition->arity; ++slot) parameters.set(slot);
    for (const planner::Method& method : definition->methods) {
      Bound bound = parameters;
      VariableCheck(scenario, method.variables, findings)
          .Solve(method.condition, method.location, bound);
    }
    VariableCheck check(scenario, definition->variables, findings);
    check.Solve(definition->precondition, definition->location, parameters);
    check.RunBlock(definition->script, parameters);
  }
}

}  // namespace agora::agents
