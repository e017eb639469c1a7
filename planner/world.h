// The facts that conditions and searches read.

#ifndef AGORA_PLANNER_WORLD_H_
#define AGORA_PLANNER_WORLD_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "planner/value.h"

namespace agora::planner {

class SymbolTable;

// Is shown each fact. The name is valid only during the call.
using FactVisitor = absl::FunctionRef<void(NameView name, Value value)>;

// A read-only view, whose facts may be stored or computed.
class World {
 public:
  virtual ~World() = default;

  // The value of a name whose parts are all bound, or none.
  virtual Value Lookup(NameView name) const = 0;

  // Visits, once each and in a deterministic order, the facts that are as long
  // as `pattern` and agree with its bound parts. Any part may be unbound, the
  // major symbol too. A computed fact may answer Lookup() alone.
  virtual void Match(NameView pattern, FactVisitor visit) const = 0;

  // Counts one more fact or alternative against the world's budget, if it has
  // one. Once that has run out nothing matches, so every condition ends, and
  // whoever solved it must discard the answer.
  virtual bool TryOneMore() const { return true; }

  // The name of a handle, for messages.
  virtual std::string Describe(Value handle) const;
};

// Whether `name` is one of those that `pattern` stands for.
inline bool Matches(NameView pattern, NameView name) {
  if (pattern.size() != name.size()) return false;
  for (size_t i = 0; i < name.size(); ++i) {
    if (pattern[i] != name[i] && !pattern[i].is_none()) return false;
  }
  return true;
}

// As an author would write it: `jug-17`, `Like(John,Luke)`.
std::string ToString(Value value, const SymbolTable& symbols,
                     const World& world);
std::string ToString(NameView name, const SymbolTable& symbols,
                     const World& world);

}  // namespace agora::planner

#endif  // AGORA_PLANNER_WORLD_H_
