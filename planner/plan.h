// What a search finds: ground actions, and the decomposition that led to them.

#ifndef AGORA_PLANNER_PLAN_H_
#define AGORA_PLANNER_PLAN_H_

#include <cstdint>
#include <string>
#include <vector>

#include "planner/domain.h"
#include "planner/value.h"
#include "planner/world.h"

namespace agora::planner {

// A task or an action with a value for each parameter.
struct GroundTask {
  const Definition* definition = nullptr;
  Name arguments;  // Without the major symbol.

  friend bool operator==(const GroundTask&, const GroundTask&) = default;
};

// Points into its Domain, which must outlive it.
struct Plan {
  struct Node {
    const Definition* definition = nullptr;
    const Method* method = nullptr;  // Null for an action.
    uint32_t depth = 0;              // 0 for a task that was asked for.
    uint32_t first_value = 0;        // Where its arguments are in `values`.
  };

  NameView Arguments(const Node& node) const {
    return NameView(values).subspan(node.first_value, node.definition->arity);
  }

  // The leaves of the tree, in the order in which to do them.
  std::vector<GroundTask> Actions() const;

  std::vector<Node> nodes;  // The tree: each task, then its subtasks.
  std::vector<Value> values;
};

// `Drink(fountain-2)`.
std::string ToString(const GroundTask& task, const SymbolTable& symbols,
                     const World& world);

// The tree, a line for each node:
//
//   Quench() by at_fountain
//     Drink(fountain-2)
std::string ToString(const Plan& plan, const SymbolTable& symbols,
                     const World& world);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_PLAN_H_
