#include "planner/hddl/lift_pass.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"

namespace agora::planner::hddl {
namespace {

// Keeps the pass linear in a problem that lists thousands of tasks.
constexpr size_t kFarthestLift = 8;

// Any number is sound. Each round lifts by at least one more level.
constexpr int kMostRounds = 12;

bool Contains(const std::vector<Literal>& literals, const Literal& literal) {
  return std::find(literals.begin(), literals.end(), literal) != literals.end();
}

bool OnlyOfParameters(const Literal& literal, size_t arity) {
  return std::none_of(
      literal.terms.begin(), literal.terms.end(),
      [&](Value term) { return IsVariable(term) && term.id() >= arity; });
}

}  // namespace

Requirements::Requirements(const Problem& problem)
    : changes_(problem), on_entry_(problem.tasks.size()) {
  std::vector<bool> grew(problem.tasks.size());
  const auto is_stale = [&](const Body& body) {
    return std::any_of(body.subtasks.begin(), body.subtasks.end(),
                       [&](const Call& call) { return grew[call.task]; });
  };
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<bool> grows(problem.tasks.size());
    for (size_t i = problem.tasks.size() - 1; i > Problem::kRoot; --i) {
      const Task& task = problem.tasks[i];
      if (task.is_hidden) continue;
      if (round > 0 &&
          std::none_of(task.bodies.begin(), task.bodies.end(), is_stale)) {
        continue;
      }
      std::vector<Literal> common = CommonTo(task);
      grows[i] = common.size() > on_entry_[i].size();
      on_entry_[i] = std::move(common);
    }
    grew = std::move(grows);
  }
}

std::vector<Literal> Requirements::CommonTo(const Task& task) const {
  std::vector<Literal> common;
  for (const Body& body : task.bodies) {
    std::vector<Literal> kept;
    for (Requirement& needed : Gather(body)) {
      if (needed.first == 0 && OnlyOfParameters(needed.literal, task.arity()) &&
          (&body == task.bodies.data() || Contains(common, needed.literal))) {
        kept.push_back(std::move(needed.literal));
      }
    }
    common = std::move(kept);
  }
  return common;
}

std::vector<Requirement> Requirements::Gather(const Body& body) const {
  std::vector<Requirement> requirements;
  absl::flat_hash_set<std::pair<Literal, size_t>> seen;
  const auto add = [&](Requirement needed) {
    if (changes_.IsStatic(needed.literal)) {
      needed = {std::move(needed.literal), 0, Requirement::kAlways};
    }
    if (seen.emplace(needed.literal, needed.first).second) {
      requirements.push_back(std::move(needed));
    }
  };
  for (const Literal& literal : body.precondition.literals) add({literal});
  for (size_t place = 0; place < body.subtasks.size(); ++place) {
    const Call& call = body.subtasks[place];
    for (const Literal& wanted : on_entry_[call.task]) {
      Literal literal = wanted.Substituted(call.arguments);
      // What a subtask cannot make true must have been true before it.
      size_t first = changes_.IsStatic(literal) ? 0 : place;
      while (first > 0 && place - first < kFarthestLift &&
             !changes_.MayAchieve(body.subtasks[first - 1], literal, body)) {
        --first;
      }
      add({std::move(literal), first, place, /*is_hint=*/true});
    }
  }
  return requirements;
}

std::vector<Requirement> Requirements::Of(size_t task, const Body& body) const {
  std::vector<Requirement> requirements = Gather(body);
  std::erase_if(requirements, [&](const Requirement& needed) {
    return needed.last == Requirement::kAlways &&
           Contains(on_entry_[task], needed.literal);
  });
  return requirements;
}

}  // namespace agora::planner::hddl
