// Depth-first decomposition with backtracking, one step at a time.

#ifndef AGORA_PLANNER_DECOMPOSER_H_
#define AGORA_PLANNER_DECOMPOSER_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "base/random.h"
#include "planner/call_stack.h"
#include "planner/domain.h"
#include "planner/effect_writer.h"
#include "planner/failure.h"
#include "planner/overlay.h"
#include "planner/plan.h"
#include "planner/search.h"
#include "planner/solver.h"

namespace agora::planner {

// The plan under construction doubles as the search's memory: each task's node
// points at the variables of its method. Everything is a stack, so to backtrack
// is to cut each back to the size that a Choice recorded.
class Decomposer {
 public:
  void RecordIn(Trace* trace) { trace_ = trace; }

  void LimitMemory(size_t bytes) { memory_limit_ = bytes; }
  bool IsOutOfMemory() const;

  void Start(absl::Span<const GroundTask> tasks, Value self, uint64_t seed);

  // Begins again with the same tasks.
  void Restart();

  // Goes on until steps() reaches `step_limit`, or the memory its limit.
  Outcome Run(const World& world, int64_t step_limit);

  const Plan& plan() const { return plan_; }
  const Failure& failure() const { return failure_; }
  int64_t steps() const { return steps_; }

 private:
  // A point to come back to, with the options that are left there: methods, or
  // solutions of a condition. Solutions are kept as a table, whose first row
  // has the slots that they bind.
  struct Choice {
    enum class Kind : uint8_t { kMethod, kDrawnMethod, kSolution };

    Kind kind;
    uint16_t width;  // Of the table of solutions.
    Cursor cursor;
    uint32_t conjunct;  // Where a solution goes on.
    uint32_t first;     // Its options begin here in `options_`.
    uint32_t taken;
    uint32_t count;
    uint32_t nodes, values, frames, writes, bound;  // Sizes to restore.
  };

  void BeginRound();

  // Each of these returns false at a dead end.
  bool Step();
  bool Satisfy(const Expression& condition);
  bool Branch(const Expression& conjunct);
  bool BranchInOrder(const Method& method);
  bool Call(const Subtask& subtask, bool is_last);
  bool Perform(const Definition& action);
  bool Decompose(const Definition& task, bool is_last);

  // Adds to `options_`, after `first`, the unbound slots that are not yet
  // there.
  void AddUnboundSlots(const Expression& condition, size_t first);

  // Pushes a choice among `count` options, and takes the first.
  void Choose(Choice::Kind kind, size_t first, size_t count, size_t width = 0);
  void TakeNextOption();
  void TakeSolution(const Value* slots, NameView solution);
  void TakeMethod(size_t index);
  void DrawMethods(const Definition& task);
  void Backtrack();

  // The present point in the present method, with its bindings.
  uint64_t Fingerprint(uint64_t seed) const;

  // The same, leaving out what cannot matter once the present subtask is done.
  uint64_t RestOfMethod(uint64_t seed) const;

  // Records the failure if it is the deepest so far. `action` is null unless
  // the last node is an action, and to blame.
  void Fail(Failure::Reason reason, const Expression* expression = nullptr,
            size_t conjunct = 0, const Solver* solver = nullptr,
            const Definition* action = nullptr);
  // Adds where the search is to a failure that has its reason.
  void Describe(Failure& failure, const Solver* solver);

  // For the trace, which must be there.
  void NoteTry(const Method& method);
  void NoteCompletion();

  // Those of the frame at the cursor.
  void Enter(Cursor cursor);
  absl::Span<Value> bindings() {
    return {plan_.values.data() + first_binding_, method_->variables.size()};
  }
  Solver MakeSolver() { return {bindings().data(), self_, overlay_}; }

  Method root_;  // Its subtasks are the tasks that were asked for.
  Value self_;
  Random random_{0};
  int64_t steps_ = 0;
  size_t memory_limit_ = SIZE_MAX;

  Plan plan_;
  Overlay overlay_;
  CallStack calls_;
  std::vector<Choice> choices_;
  std::vector<Value> options_;
  std::vector<uint32_t>
      bound_;  // The places in `plan_.values` that were bound.

  Cursor cursor_;
  uint32_t conjunct_ = 0;  // The next one of the condition at the cursor.
  const Method* method_ = nullptr;
  uint32_t first_binding_ = 0;
  bool at_dead_end_ = false;

  Failure failure_;
  EffectWriter effects_;
  Trace* trace_ = nullptr;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_DECOMPOSER_H_
