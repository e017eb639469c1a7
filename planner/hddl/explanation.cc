#include "planner/hddl/explanation.h"

#include "absl/strings/str_cat.h"

namespace agora::planner::hddl {
namespace {

class Explainer {
 public:
  Explainer(const CompiledProblem& problem, const Failure& failure)
      : problem_(problem), failure_(failure) {}

  std::string Whole() const {
    const Definition* task = failure_.task.definition;
    const Definition* action = failure_.action;
    const bool is_ours = problem_.hidden.contains(action);
    if (task == nullptr || task == problem_.root) {
      if (action == nullptr) return "the problem's `:htn` " + Lack();
      return absl::StrCat(is_ours ? "the goal" : Action(), " ", Lack());
    }
    const std::string call = Step(*task, failure_.task.arguments);
    if (failure_.reason == Failure::Reason::kNoMethod) {
      return call + " has no method";
    }
    const std::string& method = failure_.method->name;
    return absl::StrCat(
        "no method of ", call, " works: ",
        action == nullptr || is_ours
            ? absl::StrCat("method ", method)
            : absl::StrCat("in method ", method, ", ", Action()),
        " ", Lack());
  }

 private:
  using Kind = Expression::Kind;

  std::string Spell(Value symbol) const {
    return std::string(problem_.domain.symbols().Spelling(symbol));
  }

  std::string Step(const Definition& callee, NameView arguments) const {
    std::string text = "(" + callee.name;
    for (const Value object : arguments.first(callee.arity)) {
      absl::StrAppend(&text, " ", problem_.names.objects.at(object));
    }
    return text + ")";
  }

  std::string Action() const {
    return Step(*failure_.action, failure_.bindings);
  }

  // None for a variable that is unbound.
  Value ObjectOf(const Expression& term) const {
    return term.is_variable() ? failure_.bindings[term.slot] : term.value;
  }

  std::string Term(const Expression& term) const {
    const Value object = ObjectOf(term);
    return object.is_none() ? "?" + Spell(term.value)
                            : problem_.names.objects.at(object);
  }

  std::string Atom(bool positive, const std::string& predicate,
                   absl::Span<const Expression> terms) const {
    std::string text = "(" + predicate;
    for (const Expression& term : terms)
      absl::StrAppend(&text, " ", Term(term));
    return positive ? text + ")" : absl::StrCat("(not ", text, "))");
  }

  std::string Lack() const {
    if (failure_.expression == nullptr) return "goes round in circles";
    const Expression& unmet = *failure_.expression;
    if (unmet.is_variable()) return "needs an object for " + Term(unmet);
    if (unmet.value.is_text()) return "needs " + Spell(unmet.value);
    if (unmet.is_comparison()) {
      return "needs " + Atom(unmet.kind == Kind::kEqual, "=", unmet.operands);
    }
    return unmet.is_name() ? LackOf(unmet, true)
                           : LackOf(unmet.operands[0], false);
  }

  std::string LackOf(const Expression& fact, bool positive) const {
    const Names& names = problem_.names;
    const Value predicate = fact.operands[0].value;
    const auto terms = absl::MakeConstSpan(fact.operands).subspan(1);
    if (const auto goal = names.goals.find(predicate);
        goal != names.goals.end()) {
      return "would undo the goal " +
             Atom(goal->second.positive, Spell(goal->second.predicate), terms);
    }
    const auto type = names.types.find(predicate);
    if (type == names.types.end()) {
      return "needs " + Atom(positive, Spell(predicate), terms);
    }
    if (ObjectOf(terms[0]).is_none()) {
      return absl::StrCat("needs an object",
                          type->second.empty() ? "" : " of the type ",
                          type->second, " for ", Term(terms[0]));
    }
    return absl::StrCat("needs ", Term(terms[0]), positive ? "" : " not",
                        " to be of the type ", type->second);
  }

  const CompiledProblem& problem_;
  const Failure& failure_;
};

}  // namespace

std::string Explain(const CompiledProblem& problem, const Failure& failure) {
  return Explainer(problem, failure).Whole();
}

}  // namespace agora::planner::hddl
