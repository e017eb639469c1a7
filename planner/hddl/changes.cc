#include "planner/hddl/changes.h"

#include <algorithm>
#include <utility>

namespace agora::planner::hddl {
namespace {

// Tasks that pass their arguments round in every order have no end of effects.
constexpr size_t kMostExactEffects = 500'000;

// With types in place of the body's own variables.
Name SeenFromOutside(Name terms, const Task& task, const Body& body) {
  for (Value& term : terms) {
    if (IsVariable(term) && term.id() >= task.arity()) {
      term = body.variables[term.id()].type;
    }
  }
  return terms;
}

// A call, seen from the task that is called.
struct Use {
  size_t caller;
  Name arguments;
};

std::vector<std::vector<Use>> FindUses(const Problem& problem) {
  std::vector<std::vector<Use>> uses(problem.tasks.size());
  for (size_t caller = Problem::kRoot + 1; caller < uses.size(); ++caller) {
    const Task& task = problem.tasks[caller];
    for (const Body& body : task.bodies) {
      for (const Call& call : body.subtasks) {
        uses[call.task].push_back(
            {caller, SeenFromOutside(call.arguments, task, body)});
      }
    }
  }
  return uses;
}

}  // namespace

Changes::Changes(const Problem& problem)
    : types_(problem.types), effects_(problem.tasks.size()) {
  std::vector<std::pair<size_t, Literal>> pending;
  for (size_t task = 0; task < problem.tasks.size(); ++task) {
    if (!problem.tasks[task].is_action) continue;
    const Body& body = problem.tasks[task].bodies[0];
    for (const Literal& effect : body.effects)
      pending.emplace_back(task, effect);
    for (const ConditionalEffect& effect : body.conditional_effects) {
      pending.emplace_back(task, effect.literal).second.terms =
          SeenFromOutside(effect.literal.terms, problem.tasks[task], body);
    }
  }
  for (const auto& [task, effect] : pending) changing_.insert(effect.predicate);
  const std::vector<std::vector<Use>> uses = FindUses(problem);
  absl::flat_hash_set<std::pair<size_t, Literal>> seen;
  while (!pending.empty()) {
    auto [task, effect] = std::move(pending.back());
    pending.pop_back();
    if (seen.size() > kMostExactEffects) {
      std::fill(effect.terms.begin(), effect.terms.end(), Value());
    }
    if (!seen.emplace(task, effect).second) continue;
    effects_[task].push_back(effect);
    for (const Use& use : uses[task]) {
      pending.emplace_back(use.caller, effect.Substituted(use.arguments));
    }
  }
}

bool Changes::MayAchieve(const Call& call, const Literal& literal,
                         const Body& body) const {
  return std::any_of(effects_[call.task].begin(), effects_[call.task].end(),
                     [&](const Literal& change) {
                       return MayBe(change, call, literal, body);
                     });
}

bool Changes::AimsAt(const Call& call, const Literal& literal,
                     const Body& body) const {
  const auto names = [&](const Literal& change) {
    return !change.terms.empty() && IsVariable(change.terms[0]) &&
           !IsVariable(call.arguments[change.terms[0].id()]);
  };
  return std::any_of(effects_[call.task].begin(), effects_[call.task].end(),
                     [&](const Literal& change) {
                       return MayBe(change, call, literal, body) &&
                              names(change);
                     });
}

bool Changes::MayBe(const Literal& change, const Call& call,
                    const Literal& literal, const Body& body) const {
  if (change.predicate != literal.predicate ||
      change.positive != literal.positive) {
    return false;
  }
  for (size_t i = 0; i < change.terms.size(); ++i) {
    const Value term = change.terms[i];
    const Value changed = IsVariable(term) ? call.arguments[term.id()] : term;
    if (!MayBeEqual(changed, literal.terms[i], body)) return false;
  }
  return true;
}

bool Changes::MayBeEqual(Value a, Value b, const Body& body) const {
  if (IsVariable(a)) a = body.variables[a.id()].type;
  if (IsVariable(b)) b = body.variables[b.id()].type;
  if (a == b || a.is_none()) return true;
  if (!types_.IsType(a)) std::swap(a, b);
  if (!types_.IsType(a)) return false;
  return types_.IsType(b) ? types_.Overlap(a, b) : types_.Has(a, b);
}

}  // namespace agora::planner::hddl
