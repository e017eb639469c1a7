#include "planner/search.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "planner/decomposer.h"
#include "planner/effect_writer.h"
#include "planner/failure.h"
#include "planner/overlay.h"
#include "planner/solver.h"

namespace agora::planner {
namespace {

// The node's arguments, and the things that its method chose. The numbers that
// it worked out are left unbound, since they drift as the world goes on.
std::vector<Value> ChosenBindings(const Plan& plan, const Plan::Node& node) {
  const NameView arguments = plan.Arguments(node);
  std::vector<Value> bindings(arguments.begin(), arguments.end());
  if (node.method == nullptr) {
    bindings.resize(node.definition->variables.size());
    return bindings;
  }
  while (bindings.size() < node.method->variables.size()) {
    const Value chosen = plan.values[node.first_value + bindings.size()];
    bindings.push_back(chosen.is_number() ? Value() : chosen);
  }
  return bindings;
}

// Whether each method's condition and each action's requirements hold in turn.
bool StillWorks(const Plan& plan, Value self, const World& world) {
  Overlay overlay;
  overlay.set_base(world);
  EffectWriter effects;
  for (const Plan::Node& node : plan.nodes) {
    std::vector<Value> bindings = ChosenBindings(plan, node);
    Solver solver(bindings.data(), self, overlay);
    const Definition& step = *node.definition;
    const Expression& condition =
        step.is_task() ? node.method->condition : step.precondition;
    if (!solver.Solve(condition, [&] {
          return effects.Prepare(step, solver, overlay) == nullptr;
        })) {
      return false;
    }
    effects.Commit(overlay);
  }
  return true;
}

}  // namespace

struct Search::State {
  const Domain& domain;
  Decomposer decomposer;
  Value self;
  bool paused = false;        // So the search may have seen several worlds.
  bool looked_again = false;  // After finding nothing in such a mixture.
};

Search::Search(const Domain& domain) : state_(new State{domain}) {}
Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

void Search::RecordIn(Trace* trace) { state_->decomposer.RecordIn(trace); }

void Search::LimitMemory(size_t bytes) {
  state_->decomposer.LimitMemory(bytes);
}

bool Search::IsOutOfMemory() const {
  return state_->decomposer.IsOutOfMemory();
}

void Search::Start(const GroundTask& task, Value self, uint64_t seed) {
  StartAll({&task, 1}, self, seed);
}

void Search::StartAll(absl::Span<const GroundTask> tasks, Value self,
                      uint64_t seed) {
  state_->decomposer.Start(tasks, self, seed);
  state_->self = self;
  state_->paused = false;
  state_->looked_again = false;
}

Outcome Search::Run(const World& world, int64_t step_budget) {
  Decomposer& decomposer = state_->decomposer;
  const int64_t step_limit =
      steps() +
      std::min(step_budget, std::numeric_limits<int64_t>::max() - steps());
  Outcome outcome = decomposer.Run(world, step_limit);
  if (outcome != Outcome::kOutOfBudget && state_->paused) {
    const bool stale = outcome == Outcome::kFound
                           ? !StillWorks(plan(), state_->self, world)
                           : !std::exchange(state_->looked_again, true);
    if (stale) {
      state_->paused = false;
      decomposer.Restart();
      outcome = decomposer.Run(world, step_limit);
    }
  }
  if (outcome == Outcome::kOutOfBudget) state_->paused = true;
  return outcome;
}

const Plan& Search::plan() const { return state_->decomposer.plan(); }

std::string Search::Explain(const World& world) const {
  return state_->decomposer.failure().ToString(state_->domain.symbols(),
                                               state_->self, world);
}

const Failure& Search::failure() const { return state_->decomposer.failure(); }

int64_t Search::steps() const { return state_->decomposer.steps(); }

std::optional<std::string> UnmetRequirement(const Domain& domain,
                                            const GroundTask& action,
                                            Value self, const World& world) {
  absl::InlinedVector<Value, 16> bindings(action.arguments.begin(),
                                          action.arguments.end());
  bindings.resize(action.definition->variables.size());
  Solver solver(bindings.data(), self, world);
  const Expression& precondition = action.definition->precondition;
  const auto stop = [] { return true; };
  if (solver.Solve(precondition, stop)) return std::nullopt;

  std::string description;
  const Expression* deepest = nullptr;
  solver.SolveAll(precondition.conjuncts(), stop, [&](const Expression& unmet) {
    if (deepest != nullptr && &unmet <= deepest) return;
    deepest = &unmet;
    description = DescribeUnmet(unmet, bindings, solver.compared(),
                                domain.symbols(), self, world);
  });
  return description;
}

}  // namespace agora::planner
