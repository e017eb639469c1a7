// How much a region may hold, and how much a ground plan asks for.

#ifndef AGORA_AGENTS_SPACE_WORLD_SIZE_H_
#define AGORA_AGENTS_SPACE_WORLD_SIZE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/types/span.h"

namespace agora::agents {

struct PlannedShape;
struct PlannedThing;
struct WorldPlan;

inline constexpr int kMaxEntities = 50'000;
inline constexpr int kMaxSpotsOfEntity = 1024;
inline constexpr int kMaxDisplayBytesOfEntity = 4096;
inline constexpr int64_t kMaxSolidTriangles = 4'000'000;

// Counted before the work, since a few lines can ask for millions of shapes.
struct WorldSize {
  static WorldSize Of(const WorldPlan& plan);

  void Add(absl::Span<const PlannedShape> shapes);
  // All of it but its shapes, and without counting it among the entities.
  void AddDetails(const PlannedThing& thing);

  WorldSize Times(int copies) const;

  // Such as "over 50000 objects, locations and characters"; none if it fits.
  std::optional<std::string> Excess() const;

  double entities = 0;
  // Of shapes that are not solid too, since they take memory.
  double triangles = 0;
  double spots_and_functions = 0;
  // What the mesh must cover, once for each solid shape above it.
  double square_metres = 0;
};

// How many districts lie from west to east, and from south to north.
std::pair<int, int> GridOf(int count);

// InvalidArgument unless a region can hold so many districts, and the agents.
absl::Status CheckDistricts(const WorldPlan& plan, int count, int agents);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SPACE_WORLD_SIZE_H_
