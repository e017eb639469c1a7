#include "planner/hddl/goal_pass.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "planner/hddl/changes.h"

namespace agora::planner::hddl {
namespace {

// The fact that says that `literal` must stay as it is.
Literal Settled(const Literal& literal, SymbolTable& symbols) {
  const Value predicate =
      symbols.Intern(absl::StrCat(literal.positive ? "goal " : "goal not ",
                                  symbols.Spelling(literal.predicate)));
  return {true, predicate, literal.terms};
}

void ForbidUndoing(Body& action, Problem& problem) {
  for (Literal undone : action.effects) {
    undone.positive = !undone.positive;
    Literal veto = Settled(undone, problem.symbols);
    veto.positive = false;
    if (problem.names.goals.contains(veto.predicate)) {
      action.precondition.literals.push_back(std::move(veto));
    }
  }
}

// The number of the problem's tasks up to the last that passes `test`.
size_t UpToLast(const Body& root, const auto& test) {
  size_t count = root.subtasks.size();
  while (count > 0 && !test(root.subtasks[count - 1])) --count;
  return count;
}

void InsertChecks(Problem& problem, std::vector<Body> checks) {
  std::vector<Call> subtasks;
  for (size_t done = 0; done < checks.size(); ++done) {
    if (done > 0) subtasks.push_back(problem.root().subtasks[done - 1]);
    const Condition& condition = checks[done].precondition;
    if (condition.literals.empty() && condition.formulas.empty()) continue;
    subtasks.emplace_back().task = problem.tasks.size();
    problem.tasks.push_back({.is_action = true,
                             .is_hidden = true,
                             .bodies = {std::move(checks[done])}});
  }
  problem.root().subtasks = std::move(subtasks);
}

}  // namespace

bool PlaceGoal(Problem& problem, Deadline deadline) {
  const Body& root = problem.root();
  std::vector<Body> checks(root.subtasks.size() + 1);
  checks.back() = problem.goal;
  if (problem.goal.precondition.literals.empty()) {
    InsertChecks(problem, std::move(checks));
    return false;
  }

  const Changes changes(problem);
  bool hurried = false;
  for (const Literal& literal : problem.goal.precondition.literals) {
    const size_t last_chance = UpToLast(root, [&](const Call& call) {
      return changes.MayAchieve(call, literal, root);
    });
    const size_t own_task =
        deadline == Deadline::kLastChance ? 0 : UpToLast(root, [&](auto& call) {
          return changes.AimsAt(call, literal, root);
        });
    const size_t due = own_task > 0 ? own_task : last_chance;
    hurried = hurried || due < last_chance;
    if (due == root.subtasks.size()) continue;
    checks[due].precondition.literals.push_back(literal);
    if (changes.IsStatic(literal)) continue;
    checks[due].effects.push_back(Settled(literal, problem.symbols));
    problem.names.goals[checks[due].effects.back().predicate] = literal;
  }
  for (Task& task : problem.tasks) {
    if (task.is_action) ForbidUndoing(task.bodies[0], problem);
  }
  InsertChecks(problem, std::move(checks));
  return hurried;
}

}  // namespace agora::planner::hddl
