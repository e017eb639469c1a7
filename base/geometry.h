// Points in a region: metres, with x east, y north and z up.

#ifndef AGORA_BASE_GEOMETRY_H_
#define AGORA_BASE_GEOMETRY_H_

#include <cmath>

namespace agora {

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(Vec3, Vec3) = default;
  friend Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend Vec3 operator*(Vec3 a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
  }
};

// The distance on the map, whatever the heights.
inline double GroundDistance(Vec3 a, Vec3 b) {
  const Vec3 d = a - b;
  return std::sqrt((d.x * d.x) + (d.y * d.y));
}

inline double Distance(Vec3 a, Vec3 b) {
  const Vec3 d = a - b;
  return std::sqrt((d.x * d.x) + (d.y * d.y) + (d.z * d.z));
}

// Radians anticlockwise from east.
inline double HeadingTo(Vec3 from, Vec3 to) {
  return std::atan2(to.y - from.y, to.x - from.x);
}

// `offset`, turned anticlockwise about the vertical.
inline Vec3 Turned(Vec3 offset, double radians) {
  const double cos = std::cos(radians);
  const double sin = std::sin(radians);
  return {(offset.x * cos) - (offset.y * sin),
          (offset.x * sin) + (offset.y * cos), offset.z};
}

}  // namespace agora

#endif  // AGORA_BASE_GEOMETRY_H_
