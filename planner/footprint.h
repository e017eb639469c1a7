// Adds up the memory of a search's tables.

#ifndef AGORA_PLANNER_FOOTPRINT_H_
#define AGORA_PLANNER_FOOTPRINT_H_

#include <algorithm>
#include <cstddef>
#include <vector>

namespace agora::planner {

class Footprint {
 public:
  // Each is a vector or a flat hash table.
  void Add(const auto&... tables) { (AddOne(tables), ...); }

  // What they take while the largest grows, and so is there twice.
  size_t peak_bytes() const { return held_ + growth_; }

 private:
  // Room that has never been written takes no memory.
  template <typename Item>
  void AddOne(const std::vector<Item>& items) {
    const size_t bytes = items.size() * sizeof(Item);
    held_ += bytes;
    growth_ = std::max(growth_, bytes);
  }

  template <typename Table>
  void AddOne(const Table& table) {
    const size_t bytes =
        table.capacity() * (sizeof(typename Table::value_type) + 1);
    held_ += bytes;
    growth_ = std::max(growth_, 2 * bytes);
  }

  size_t held_ = 0;
  size_t growth_ = 0;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_FOOTPRINT_H_
