// What bodies stand on and bump into: terrain, water and triangles. It comes
// from a ground plan or from a real region.

#ifndef AGORA_AGENTS_GROUND_REGION_GEOMETRY_H_
#define AGORA_AGENTS_GROUND_REGION_GEOMETRY_H_

#include <array>
#include <string>
#include <vector>

#include "base/geometry.h"

namespace agora::agents {

// The height of a rectangle of ground, sampled once a metre.
struct Terrain {
  // The south-west corner, in region coordinates.
  int west = 0;
  int south = 0;
  // Samples from west to east and from south to north; at least 2 of each.
  int columns = 0;
  int rows = 0;
  // At `row * columns + column`.
  std::vector<float> heights;
  // Whatever is lower is under water.
  double water_level = 20;

  int east() const { return west + columns - 1; }
  int north() const { return south + rows - 1; }

  double Sample(int column, int row) const {
    return heights[(row * columns) + column];
  }

  bool Contains(Vec3 point) const {
    return point.x >= west && point.x <= east() && point.y >= south &&
           point.y <= north();
  }

  // Interpolates between samples. Beyond an edge, gives the edge's height.
  double HeightAt(double x, double y) const;
};

// Corners in region coordinates, anticlockwise as seen from outside.
using Triangle = std::array<Vec3, 3>;

// The surface of something solid.
struct TriangleShape {
  // What to call it when it is in someone's way.
  std::string name;
  std::vector<Triangle> triangles;
};

struct RegionGeometry {
  Terrain terrain;
  std::vector<TriangleShape> shapes;
};

// The distance on the map from `point` to the nearest point between `a` and
// `b`.
double GroundDistanceToSegment(Vec3 point, Vec3 a, Vec3 b);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_GROUND_REGION_GEOMETRY_H_
