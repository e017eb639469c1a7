// The heights at which something could rest above a point of the map.

#ifndef AGORA_AGENTS_SPACE_LEVELS_H_
#define AGORA_AGENTS_SPACE_LEVELS_H_

#include <optional>
#include <string>

#include "agents/space/region_geometry.h"
#include "base/geometry.h"

namespace agora::agents {

// Where a vertical line meets a surface.
struct Level {
  double z = 0;
  // 1 for a level floor, less for a slope, and -1 for a ceiling.
  double flatness = 0;
};

// None if the triangle is not over or under the point.
std::optional<Level> LevelOf(const Triangle& triangle, Vec3 point);

// Such as "1.6 m underground" or "2.0 m in the air". None if the terrain, the
// water or the top of a shape is within half a metre of `point` in height.
std::optional<std::string> OffTheFloor(const RegionGeometry& geometry,
                                       Vec3 point);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SPACE_LEVELS_H_
