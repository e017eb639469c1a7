// Stored facts: an agent's memory, a scenario's constants, a problem's state.

#ifndef AGORA_PLANNER_FACT_STORE_H_
#define AGORA_PLANNER_FACT_STORE_H_

#include <cstddef>
#include <memory>

#include "planner/value.h"
#include "planner/world.h"

namespace agora::planner {

class FactTable;

// Facts are visited oldest first. An empty store allocates nothing, and only
// one with many facts keeps indexes. Any number of threads may read a store
// that none is changing. A visitor must not change the store.
class FactStore final : public World {
 public:
  FactStore();
  FactStore(const FactStore& other);
  FactStore(FactStore&& other) noexcept;
  FactStore& operator=(FactStore other) noexcept;
  ~FactStore() override;

  // Every part of `name` must be bound. Setting none erases.
  void Set(NameView name, Value value = Value::Truth(true));

  // Returns whether the fact was there.
  bool Erase(NameView name);

  Value Lookup(NameView name) const override;
  void Match(NameView pattern, FactVisitor visit) const override;
  void ForEach(FactVisitor visit) const;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  std::unique_ptr<FactTable> table_;
  size_t size_ = 0;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_FACT_STORE_H_
