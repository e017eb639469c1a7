#include "agents/space/levels.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"

namespace agora::agents {

std::optional<Level> LevelOf(const Triangle& triangle, Vec3 point) {
  constexpr double kRounding = 1e-6;
  const Vec3 u = triangle[1] - triangle[0];
  const Vec3 v = triangle[2] - triangle[0];
  const Vec3 p = point - triangle[0];
  const double up = (u.x * v.y) - (u.y * v.x);
  if (up == 0) return std::nullopt;
  const double along_u = ((p.x * v.y) - (p.y * v.x)) / up;
  const double along_v = ((u.x * p.y) - (u.y * p.x)) / up;
  if (std::min({along_u, along_v, 1 - along_u - along_v}) < -kRounding) {
    return std::nullopt;
  }
  const Vec3 normal = {(u.y * v.z) - (u.z * v.y), (u.z * v.x) - (u.x * v.z),
                       up};
  return Level{triangle[0].z + (along_u * u.z) + (along_v * v.z),
               up / Distance(normal, {})};
}

std::optional<std::string> OffTheFloor(const RegionGeometry& geometry,
                                       Vec3 point) {
  constexpr double kSlackMetres = 0.5;
  const Terrain& terrain = geometry.terrain;
  if (!terrain.Contains(point)) return std::nullopt;
  const double ground = terrain.HeightAt(point.x, point.y);
  if (point.z > ground && point.z < terrain.water_level + kSlackMetres) {
    return std::nullopt;
  }
  double rise = point.z - ground;
  for (const TriangleShape& shape : geometry.shapes) {
    for (const Triangle& triangle : shape.triangles) {
      const std::optional<Level> level = LevelOf(triangle, point);
      if (level && level->flatness > 0 && level->z > ground &&
          std::abs(point.z - level->z) < std::abs(rise)) {
        rise = point.z - level->z;
      }
    }
  }
  if (std::abs(rise) <= kSlackMetres) return std::nullopt;
  if (rise > 0) return absl::StrFormat("%.1f m in the air", rise);
  return absl::StrFormat("%.1f m %s", -rise,
                         point.z < ground ? "underground" : "under the floor");
}

}  // namespace agora::agents
