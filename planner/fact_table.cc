#include "planner/fact_table.h"

#include <algorithm>

#include "planner/world.h"

namespace agora::planner {
namespace {

// Up to this many rows, a scan is as fast as an index and takes no memory.
constexpr uint32_t kRowsToScan = 32;

// A property is asked for by either part: [x](money). A relation is asked for
// under its major symbol, so relations do not share chains.
bool IsRelation(NameView name) { return name.size() > 2; }

uint64_t ChainKey(NameView name, size_t place) {
  uint64_t key = Mix(name.size() << 32, place);
  if (IsRelation(name)) key = Mix(key, name[0].bits());
  return Mix(key, name[place].bits());
}

}  // namespace

uint32_t FactTable::Add(NameView name, uint64_t hash, Value value) {
  const uint32_t row = size();
  rows_.push_back({.value = value,
                   .first_part = static_cast<uint32_t>(parts_.size()),
                   .size = static_cast<uint32_t>(name.size()),
                   .hash = static_cast<uint32_t>(hash)});
  for (const Value part : name) parts_.push_back(part);
  if (2 * rows_.size() > buckets_.size()) {
    buckets_.assign(std::max<size_t>(8, 2 * buckets_.size()), kNoRow);
    for (uint32_t old = 0; old < row; ++old) Link(old);
  }
  Link(row);
  return row;
}

void FactTable::Link(uint32_t row) {
  uint32_t& bucket = buckets_[rows_[row].hash & (buckets_.size() - 1)];
  rows_[row].next = bucket;
  bucket = row;
}

void FactTable::Match(NameView pattern,
                      absl::FunctionRef<void(uint32_t)> visit) const {
  const bool indexed = indexed_rows_ > 0 && MatchIndexed(pattern, visit);
  for (uint32_t row = indexed ? indexed_rows_ : 0; row < size(); ++row) {
    if (Matches(pattern, name(row))) visit(row);
  }
}

bool FactTable::MatchIndexed(NameView pattern,
                             absl::FunctionRef<void(uint32_t)> visit) const {
  if (IsRelation(pattern) && pattern[0].is_none()) return false;
  const Chain* shortest = nullptr;
  size_t shortest_place = 0;
  for (size_t place = pattern.size(); place-- > 0;) {
    if (pattern[place].is_none()) continue;
    // Every other chain of a relation lies within its major symbol's.
    if (place == 0 && shortest != nullptr && IsRelation(pattern)) break;
    const auto chain = chains_.find(ChainKey(pattern, place));
    if (chain == chains_.end()) return true;
    if (shortest == nullptr || chain->second.length < shortest->length) {
      shortest = &chain->second;
      shortest_place = place;
    }
  }
  if (shortest == nullptr) return false;
  for (uint32_t row = shortest->first; row != kNoRow;
       row = next_with_part_[rows_[row].first_part + shortest_place]) {
    if (Matches(pattern, name(row))) visit(row);
  }
  return true;
}

void FactTable::IndexParts() {
  if (size() <= kRowsToScan || indexed_rows_ == size()) return;
  next_with_part_.resize(parts_.size(), kNoRow);
  for (; indexed_rows_ < size(); ++indexed_rows_) {
    const NameView added = name(indexed_rows_);
    for (size_t place = 0; place < added.size(); ++place) {
      Chain& chain = chains_[ChainKey(added, place)];
      (chain.length == 0
           ? chain.first
           : next_with_part_[rows_[chain.last].first_part + place]) =
          indexed_rows_;
      chain.last = indexed_rows_;
      ++chain.length;
    }
  }
}

void FactTable::Clear() {
  for (const Row& row : rows_) {
    buckets_[row.hash & (buckets_.size() - 1)] = kNoRow;
  }
  rows_.clear();
  parts_.clear();
  if (indexed_rows_ == 0) return;
  indexed_rows_ = 0;
  chains_.clear();
  next_with_part_.clear();
}

}  // namespace agora::planner
