// What an action does to the state that a search imagines.

#ifndef AGORA_PLANNER_EFFECT_WRITER_H_
#define AGORA_PLANNER_EFFECT_WRITER_H_

#include <vector>

#include "planner/domain.h"
#include "planner/overlay.h"
#include "planner/solver.h"
#include "planner/value.h"

namespace agora::planner {

// Keeps its buffers from one action to the next.
class EffectWriter {
 public:
  // Evaluates all of the action's effects, as `solver` sees the world now.
  // Returns null, or the expression that has no value.
  const Expression* Prepare(const Definition& action, Solver& solver,
                            const World& world);

  // Writes the prepared effects, in order.
  void Commit(Overlay& overlay) const;

 private:
  struct Write {
    size_t size;  // Of its name in `parts_`.
    Value value;
  };

  const Expression* PrepareOne(const Effect& effect, Solver& solver,
                               const World& world);
  void EraseAll(NameView pattern, const World& world);

  std::vector<Write> writes_;
  std::vector<Value> parts_;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_EFFECT_WRITER_H_
