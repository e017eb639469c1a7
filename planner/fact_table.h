// Rows of names and values with their indexes: the storage under a FactStore
// and under a search's overlay.

#ifndef AGORA_PLANNER_FACT_TABLE_H_
#define AGORA_PLANNER_FACT_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "planner/footprint.h"
#include "planner/hash.h"
#include "planner/value.h"

namespace agora::planner {

// Rows are numbered in the order of adding and are never removed.
class FactTable {
 public:
  static constexpr uint32_t kNoRow = UINT32_MAX;

  static uint64_t Hash(NameView name) { return Mix(0, name); }

  // `hash` is Hash(name).
  uint32_t Find(NameView name, uint64_t hash) const {
    if (buckets_.empty()) return kNoRow;
    uint32_t row = buckets_[hash & (buckets_.size() - 1)];
    while (row != kNoRow && (rows_[row].hash != static_cast<uint32_t>(hash) ||
                             !HasName(row, name))) {
      row = rows_[row].next;
    }
    return row;
  }

  // Adds a name that is not in the table, and returns its row.
  uint32_t Add(NameView name, uint64_t hash, Value value);

  // Visits the rows that match, in order, whatever their values.
  void Match(NameView pattern, absl::FunctionRef<void(uint32_t)> visit) const;

  // Brings Match()'s index up to date, if that is worth its cost. Without it,
  // Match() scans the rows that were added since.
  void IndexParts();

  // Keeps the memory.
  void Clear();

  void Measure(Footprint& footprint) const {
    footprint.Add(rows_, parts_, buckets_, chains_, next_with_part_);
  }

  uint32_t size() const { return static_cast<uint32_t>(rows_.size()); }
  NameView name(uint32_t row) const {
    return {&parts_[rows_[row].first_part], rows_[row].size};
  }
  Value value(uint32_t row) const { return rows_[row].value; }
  void set_value(uint32_t row, Value value) { rows_[row].value = value; }

 private:
  struct Row {
    Value value;
    uint32_t first_part;
    uint32_t size;
    uint32_t hash;
    uint32_t next;  // In the same bucket.
  };

  // The rows that have one value in one place, linked by `next_with_part_`.
  struct Chain {
    uint32_t first = kNoRow;
    uint32_t last = kNoRow;
    uint32_t length = 0;
  };

  bool HasName(uint32_t row, NameView wanted) const {
    const NameView found = name(row);
    if (found.size() != wanted.size()) return false;
    for (size_t i = 0; i < wanted.size(); ++i) {
      if (found[i] != wanted[i]) return false;
    }
    return true;
  }

  void Link(uint32_t row);

  // Returns false, having visited nothing, if no chain covers the pattern.
  bool MatchIndexed(NameView pattern,
                    absl::FunctionRef<void(uint32_t)> visit) const;

  std::vector<Row> rows_;
  std::vector<Value> parts_;
  std::vector<uint32_t> buckets_;  // None, or a power of two.

  uint32_t indexed_rows_ = 0;
  absl::flat_hash_map<uint64_t, Chain> chains_;
  std::vector<uint32_t> next_with_part_;  // Beside `parts_`.
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_FACT_TABLE_H_
