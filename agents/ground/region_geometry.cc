#include "agents/ground/region_geometry.h"

#include <algorithm>
#include <cmath>

namespace agora::agents {

double Terrain::HeightAt(double x, double y) const {
  const double across = std::clamp(x - west, 0.0, columns - 1.0);
  const double up = std::clamp(y - south, 0.0, rows - 1.0);
  const int column = std::min(static_cast<int>(across), columns - 2);
  const int row = std::min(static_cast<int>(up), rows - 2);
  const auto along_row = [&](int r) {
    return std::lerp(Sample(column, r), Sample(column + 1, r), across - column);
  };
  return std::lerp(along_row(row), along_row(row + 1), up - row);
}

double GroundDistanceToSegment(Vec3 point, Vec3 a, Vec3 b) {
  const Vec3 along = b - a;
  const Vec3 offset = point - a;
  const double length_squared = (along.x * along.x) + (along.y * along.y);
  if (length_squared == 0) return GroundDistance(point, a);
  const double fraction =
      ((offset.x * along.x) + (offset.y * along.y)) / length_squared;
  return GroundDistance(point, a + (along * std::clamp(fraction, 0.0, 1.0)));
}

}  // namespace agora::agents
