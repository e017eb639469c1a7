// Total-order forward decomposition of tasks into actions.
//
//   Search search(domain);
//   search.Start({domain.Find("Quench"), {}}, self, seed);
//   switch (search.Run(world, /*step_budget=*/1000)) {
//     case Outcome::kFound: Follow(search.plan().Actions()); break;
//     case Outcome::kNoPlan: Report(search.Explain(world)); break;
//     case Outcome::kOutOfBudget: break;  // Run() again later.
//   }

#ifndef AGORA_PLANNER_SEARCH_H_
#define AGORA_PLANNER_SEARCH_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/types/span.h"
#include "planner/domain.h"
#include "planner/plan.h"
#include "planner/value.h"
#include "planner/world.h"

namespace agora::planner {

struct Failure;
class Trace;

enum class Outcome { kFound, kNoPlan, kOutOfBudget };

// Writes only to an overlay of its own, so many may read one domain and one
// world. Not thread-safe. Start() keeps the memory of the search before: reuse
// one object, and small searches allocate nothing.
class Search {
 public:
  // `domain` must outlive the search.
  explicit Search(const Domain& domain);
  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  ~Search();

  // Has later searches note in `trace`, which may be null, each method that
  // they try. Start() clears it.
  void RecordIn(Trace* trace);

  // Has later searches stop, with kOutOfBudget, before they take more memory.
  void LimitMemory(size_t bytes);
  bool IsOutOfMemory() const;

  // Begins anew, for tasks or actions with all their arguments. One seed and
  // one world always give one plan.
  void Start(const GroundTask& task, Value self, uint64_t seed);
  void StartAll(absl::Span<const GroundTask> tasks, Value self, uint64_t seed);

  // Searches for at most `step_budget` steps, each of which tries one method,
  // binding or action. After kOutOfBudget, call it again to go on. The world
  // may change between calls: a plan is returned only if it works in `world`.
  Outcome Run(const World& world, int64_t step_budget);

  // After kFound, until the next Start().
  const Plan& plan() const;

  // After kNoPlan: one line on the task that had no method and the condition
  // that failed deepest. `world` describes handles.
  std::string Explain(const World& world) const;

  // The same, for those who put it into other words.
  const Failure& failure() const;

  // Since Start().
  int64_t steps() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Nothing if the action's `requires` holds in `world`, or else the part of it
// that fails, such as `At(Kleon,fountain-2)`.
std::optional<std::string> UnmetRequirement(const Domain& domain,
                                            const GroundTask& action,
                                            Value self, const World& world);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_SEARCH_H_
