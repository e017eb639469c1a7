// A fast 64-bit hash of values. Unlike absl::Hash it is the same in every run,
// so it may decide the order of a seeded draw.

#ifndef AGORA_PLANNER_HASH_H_
#define AGORA_PLANNER_HASH_H_

#include <cstdint>

#include "planner/value.h"

namespace agora::planner {

inline uint64_t Mix(uint64_t hash, uint64_t more) {
  const __uint128_t product =
      static_cast<__uint128_t>((hash + 0x2545f4914f6cdd1d) ^ more) *
      0x9e3779b97f4a7c15;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

inline uint64_t Mix(uint64_t hash, NameView values) {
  for (const Value value : values) hash = Mix(hash, value.bits());
  return hash;
}

}  // namespace agora::planner

#endif  // AGORA_PLANNER_HASH_H_
