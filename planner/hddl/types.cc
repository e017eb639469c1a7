#include "planner/hddl/types.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

namespace agora::planner::hddl {

void Types::AddParent(Value type, Value parent) {
  Declare(parent);
  types_[type].parents.push_back(parent);
}

bool Types::IsUnder(Value type, Value ancestor) const {
  std::vector<Value> pending = {type};
  absl::flat_hash_set<Value> seen;
  while (!pending.empty() && pending.back() != ancestor) {
    const Value next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    const std::vector<Value>& parents = types_.at(next).parents;
    pending.insert(pending.end(), parents.begin(), parents.end());
  }
  return !pending.empty();
}

void Types::AddObject(Value object, Value type) {
  absl::InlinedVector<Value, 8> pending = {type};
  while (!pending.empty()) {
    Type& next = types_.at(pending.back());
    pending.pop_back();
    if (next.has.size() <= object.id()) next.has.resize(2 * (object.id() + 1));
    if (next.has[object.id()]) continue;
    next.has[object.id()] = true;
    next.objects.push_back(object);
    pending.insert(pending.end(), next.parents.begin(), next.parents.end());
  }
}

bool Types::Has(Value type, Value object) const {
  const std::vector<bool>& has = types_.at(type).has;
  return object.id() < has.size() && has[object.id()];
}

size_t Types::Shared(Value a, Value b) const {
  const std::vector<Value>& objects = ObjectsOf(a);
  if (a == b) return objects.size();
  const auto [shared, is_new] = shared_.try_emplace({a, b});
  if (is_new) {
    shared->second =
        std::count_if(objects.begin(), objects.end(),
                      [&](Value object) { return Has(b, object); });
  }
  return shared->second;
}

}  // namespace agora::planner::hddl
