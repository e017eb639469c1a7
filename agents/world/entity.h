// Something in a region, as the agents know it.

#ifndef AGORA_AGENTS_WORLD_ENTITY_H_
#define AGORA_AGENTS_WORLD_ENTITY_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agents/space/region_geometry.h"
#include "base/geometry.h"
#include "planner/value.h"

namespace agora::agents {

using planner::Value;

// A place on a seat or a bed, as entity.proto describes it.
struct Perch {
  Vec3 position;
  double heading = 0;
  bool lying = false;
};

struct Spot {
  Value name;
  Vec3 position;
  double heading = 0;
  std::optional<Perch> perch;
};

struct Entity {
  enum class Type : uint8_t { kObject, kVisitor, kNpc, kLocation };

  bool is_avatar() const {
    return type == Type::kVisitor || type == Type::kNpc;
  }

  // How far `point` is from the entity's footprint, on the map; 0 inside.
  double GapTo(Vec3 point) const {
    const Vec3 local = Turned(point - position, -heading);
    return std::hypot(std::max(0.0, std::abs(local.x) - (size.x / 2)),
                      std::max(0.0, std::abs(local.y) - (size.y / 2)));
  }

  bool HasSpot(Value spot_name) const {
    return std::any_of(spots.begin(), spots.end(), [&](const Spot& spot) {
      return spot.name == spot_name;
    });
  }

  // What the body reported: entity.proto describes these.
  std::string id;
  std::string display_name;
  Value name;
  Value kind;
  Vec3 position;
  Vec3 size;
  double heading = 0;
  std::vector<Spot> spots;
  std::vector<std::string> functions;
  Type type = Type::kObject;
  bool portable = false;
  Mark mark = Mark::kNone;

  // Where on its holder's body it is: an index of kBodyParts.
  uint8_t body_part = 0;
  // Rises with each new entity. Breaks ties, so that no order is by chance.
  uint32_t serial = 0;
  // The avatar that holds it, or the object that it lies on.
  Entity* parent = nullptr;
  // Those whose parent it is, in the order in which they came.
  std::vector<Entity*> contents;

  bool is_held() const { return parent != nullptr && parent->is_avatar(); }
  Vec3 whereabouts() const { return is_held() ? parent->position : position; }
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_ENTITY_H_
