// What a character could ever do in a town, with the best of luck.
//
// This plans as the planner does, but reads only facts that never change:
// kinds, spots, roles, traits and what the scenario states. Any condition on
// something else is taken to hold. So what it finds impossible is impossible.

#ifndef AGORA_AGENTS_CHECK_REACHABILITY_H_
#define AGORA_AGENTS_CHECK_REACHABILITY_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "agents/check/outline.h"
#include "agents/scenario/scenario.h"
#include "planner/fact_store.h"
#include "planner/overlay.h"

namespace agora::agents {

class Reachability {
 public:
  struct Outcome {
    // Why it cannot be done; empty if it can.
    std::string obstacle;
    // The needs whose reserves it may fill, by their index.
    std::set<int> fills;
  };

  // Borrows both. The scenario has a world.
  Reachability(const Scenario& scenario, const Outline& outline);

  // Comes first. Borrows the character, who has a role.
  void Become(const Character& character);

  // After so much work, all else is taken to be possible.
  bool is_spent() const { return steps_left_ < 0; }

  // `goal` is a composed name.
  Outcome Of(const planner::Expression& goal);

  // The conditions that tried too many facts, and were taken to hold.
  const std::map<const planner::Expression*, SourceLocation>& too_wide() const {
    return too_wide_;
  }

  // The needs whose reserves the activity may fill.
  static std::set<int> FilledBy(const Activity& activity);

 private:
  using Values = std::vector<Value>;
  struct Attempt;

  void AddThing(Value name, Value kind, Value type);
  void AddObject(const PlannedThing& thing, Value type);
  bool IsFixed(const planner::Expression& expression) const;
  bool CanSolve(const planner::Expression& condition,
                const Values& bindings) const;

  // Calls `next` for each solution. Returns what was lacking if there is none,
  // and nothing at all if it gave up.
  std::optional<std::string> Solve(const planner::Expression& condition,
                                   const SourceLocation& where,
                                   Values& bindings,
                                   absl::FunctionRef<void()> next);
  bool SolveAll(absl::Span<const planner::Expression> conditions,
                Values& bindings, absl::FunctionRef<void()> next,
                Attempt& attempt);

  // Of what is not known, as during a recursion.
  Outcome Anything() const;

  Outcome Call(const planner::Definition* callee,
               absl::Span<const planner::Expression> arguments,
               const Values& bindings);
  Outcome Try(const planner::Definition& task, const Values& arguments);
  Outcome Try(const planner::Method& method, Values bindings);
  Outcome TryAction(const planner::Definition& action, Values bindings);

  const Scenario& scenario_;
  const Character* character_ = nullptr;
  // The scenario's, and the names in its ground plan.
  planner::SymbolTable symbols_;
  planner::FactStore common_facts_;
  // Those, and the spots that are kept for the character's role.
  planner::Overlay facts_;
  struct KeptSpot {
    const Installation* rules;
    Value thing;
    Value spot;
  };
  std::vector<KeptSpot> kept_spots_;
  // The symbols of the facts and properties that can change.
  absl::flat_hash_set<Value> changing_;
  std::map<std::pair<const planner::Definition*, Values>, Outcome> known_;
  std::map<const planner::Expression*, SourceLocation> too_wide_;
  int64_t steps_left_ = 10'000'000;
  int depth_ = 0;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_CHECK_REACHABILITY_H_
