// The world as a search expects it to be after the actions chosen so far.

#ifndef AGORA_PLANNER_OVERLAY_H_
#define AGORA_PLANNER_OVERLAY_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "planner/fact_table.h"
#include "planner/footprint.h"
#include "planner/value.h"
#include "planner/world.h"

namespace agora::planner {

// Holds only the facts that were written, and a log to undo the writes.
class Overlay final : public World {
 public:
  // Unwritten facts come from `base`, which is borrowed until the next call.
  void set_base(const World& base) { base_ = &base; }

  // Forgets every write, and keeps the memory.
  void Clear();

  // None erases.
  void Set(NameView name, Value value);

  // UndoTo(mark()) takes back the writes made in between.
  uint32_t mark() const { return static_cast<uint32_t>(log_.size()); }
  void UndoTo(uint32_t mark);

  // The same for equal states, however they were reached.
  uint64_t fingerprint() const { return fingerprint_; }

  Value Lookup(NameView name) const override;
  void Match(NameView pattern, FactVisitor visit) const override;
  bool TryOneMore() const override { return base_->TryOneMore(); }

  void Measure(Footprint& footprint) const;

 private:
  struct Write {
    Value before;
    uint32_t row;
  };

  // The rows are also listed by their major symbols, some of which share a
  // list. Most facts never change, and have an empty one.
  using RowList = std::vector<uint32_t>;
  static constexpr size_t kLists = 64;
  static size_t ListOf(Value major) { return major.bits() % kLists; }

  bool IsChanged(uint32_t row) const {
    return row != FactTable::kNoRow && table_.value(row) != originals_[row];
  }

  void Store(uint32_t row, Value value);

  const World* base_ = nullptr;
  mutable FactTable table_;       // Match() indexes it on demand.
  std::vector<Value> originals_;  // By row: the value in `base_`.
  std::vector<Write> log_;
  std::array<RowList, kLists> lists_;
  uint64_t fingerprint_ = 0;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_OVERLAY_H_
