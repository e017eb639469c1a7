// What can be done and how: tasks, their methods, actions and plan scripts.

#ifndef AGORA_PLANNER_DOMAIN_H_
#define AGORA_PLANNER_DOMAIN_H_

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "base/source.h"
#include "planner/expression.h"
#include "planner/fact_store.h"
#include "planner/script.h"
#include "planner/symbol_table.h"
#include "planner/value.h"

namespace agora::planner {

struct Definition;

struct Subtask {
  const Definition* definition = nullptr;  // A task or an action.
  std::vector<Expression> arguments;       // Evaluated when its turn comes.
  SourceLocation location;

  // Solved when its turn comes, before the arguments are evaluated. This is
  // where HDDL's variables are bound if no precondition binds them.
  Expression guard;

  // The slots that are read after this subtask, if they are known. Situations
  // that differ only in other slots are then tried once.
  std::optional<std::vector<int>> read_later;
};

// One way to do a task.
struct Method {
  // The order in which the solutions of `condition` are tried.
  enum class Order {
    kAsFound,
    kCheapest,  // By `cost`, lowest first. `nearest` is a cost too.
    kRandom,    // The values of `cost`, a variable, are shuffled.
  };

  std::string name;
  SourceLocation location;
  std::vector<std::string> variables;  // By slot, the task's parameters first.
  std::optional<Expression> weight;
  Expression condition;
  Order order = Order::kAsFound;
  Expression cost;
  std::vector<Subtask> subtasks;
};

// What an action is expected to do to one fact.
struct Effect {
  Expression name;
  Expression value;  // The constant none erases the fact.
  // It happens once for each solution of this: HDDL's `when` and `forall`.
  Expression condition;
};

// A task, an action or a plan. The three share one set of names.
struct Definition {
  enum class Kind { kTask, kAction, kPlan };

  bool is_task() const { return kind == Kind::kTask; }
  bool is_action() const { return kind == Kind::kAction; }
  bool is_plan() const { return kind == Kind::kPlan; }

  Kind kind = Kind::kTask;
  Value symbol;
  std::string name;  // As spelled where it is defined.
  SourceLocation location;
  int arity = 0;

  // By slot and without brackets, parameters first. An action's precondition,
  // effects and script share them.
  std::vector<std::string> variables;

  std::vector<Method> methods;  // Of a task.
  Expression precondition;      // Of an action: its `requires`.
  std::vector<Effect> effects;  // Of an action.
  Script script;                // Of an action or a plan.
  bool has_script = false;      // False for an action with no `plan` part.
};

// Built by a reader. Once loading is over, any thread may read it. Pointers to
// its definitions survive a move.
class Domain {
 public:
  Domain() = default;
  explicit Domain(SymbolTable symbols) : symbols_(std::move(symbols)) {}

  // Null if there is no such task, action or plan.
  const Definition* Find(Value symbol) const;
  const Definition* Find(absl::string_view name) const;

  // In the order in which they were first mentioned.
  const std::vector<std::unique_ptr<Definition>>& definitions() const {
    return definitions_;
  }

  // A host may intern its own symbols here until it shares the domain.
  const SymbolTable& symbols() const { return symbols_; }
  SymbolTable& symbols() { return symbols_; }

  // The `facts` blocks. A search sees them only if its World offers them.
  const FactStore& facts() const { return facts_; }
  FactStore& facts() { return facts_; }

  // For readers: the definition with this name, added empty if it is new.
  Definition& Declare(Value symbol);

 private:
  SymbolTable symbols_;
  FactStore facts_;
  std::vector<std::unique_ptr<Definition>> definitions_;
  absl::flat_hash_map<Value, Definition*> by_symbol_;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_DOMAIN_H_
