// The types of a problem and the objects that belong to them.

#ifndef AGORA_PLANNER_HDDL_TYPES_H_
#define AGORA_PLANNER_HDDL_TYPES_H_

#include <cstddef>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "planner/value.h"

namespace agora::planner::hddl {

// A type is known by a symbol, which also serves as the predicate that holds
// of its objects. It may have several parents.
class Types {
 public:
  void Declare(Value type) { types_[type]; }
  void AddParent(Value type, Value parent);

  // Whether `ancestor` is `type` or above it.
  bool IsUnder(Value type, Value ancestor) const;

  // To the type and its ancestors, which must all be known by now.
  void AddObject(Value object, Value type);

  bool IsType(Value symbol) const { return types_.contains(symbol); }
  bool Has(Value type, Value object) const;

  // In the order of their declaration.
  const std::vector<Value>& ObjectsOf(Value type) const {
    return types_.at(type).objects;
  }

  // These go by the objects that there are, not by the hierarchy.
  bool Overlap(Value a, Value b) const { return Shared(a, b) > 0; }
  bool Includes(Value wide, Value narrow) const {
    return Shared(wide, narrow) == ObjectsOf(narrow).size();
  }

 private:
  struct Type {
    std::vector<Value> parents;
    std::vector<Value> objects;
    std::vector<bool> has;  // By the object's id.
  };

  size_t Shared(Value a, Value b) const;

  absl::flat_hash_map<Value, Type> types_;
  mutable absl::flat_hash_map<std::pair<Value, Value>, size_t> shared_;
};

}  // namespace agora::planner::hddl

#endif  // AGORA_PLANNER_HDDL_TYPES_H_
