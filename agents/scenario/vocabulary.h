// The symbols that mean something to the simulation itself.

#ifndef AGORA_AGENTS_SCENARIO_VOCABULARY_H_
#define AGORA_AGENTS_SCENARIO_VOCABULARY_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "planner/value.h"

namespace agora::planner {
class SymbolTable;
}

namespace agora::agents {

// The facts that are computed from the state of a region (docs/pdl.md).
enum class Fact : uint8_t {
  kType,
  kKind,
  kRole,
  kHolds,
  kOn,
  kDoing,
  kAt,
  kFree,
  kCanUse,
  kAvoids,
  kSated,
  kPressing,
  // These are numbers, and answer only when all their parameters are bound.
  kDistance,
  kVacancies,
  kCount,
  kHour,
  kRandom,
  // See People::AddFact().
  kOfFeature,
};

struct Vocabulary {
  struct Signature {
    Fact fact;
    size_t parameters;
    // See Scenario::LimitFact().
    std::optional<std::vector<planner::Value>> symbols;
  };

  static Vocabulary InternedIn(planner::SymbolTable& symbols);

  absl::flat_hash_map<planner::Value, Signature> facts;

  // Types of entity.
  planner::Value object, visitor, npc, location;
  // Properties of an agent.
  planner::Value activity, effort, motive;
  std::vector<planner::Value> feature_properties;
  // Of a good, in kg.
  planner::Value weight;
  // Motives that are no need.
  planner::Value work, assigned, idle;
  std::vector<planner::Value> feature_motives;
  // The spot on which things are put unless a plan names another.
  planner::Value shelf;
  planner::Value sated;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_VOCABULARY_H_
