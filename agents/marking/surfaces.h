// The real surfaces of one object and of what is round it, in the object's own
// frame: x is forward from its middle, y is to its left, and z is the region's.

#ifndef AGORA_AGENTS_MARKING_SURFACES_H_
#define AGORA_AGENTS_MARKING_SURFACES_H_

#include <cmath>
#include <memory>
#include <vector>

#include "absl/strings/string_view.h"
#include "agents/space/levels.h"
#include "agents/space/nav_mesh.h"
#include "agents/space/region_geometry.h"
#include "base/geometry.h"

namespace agora::agents {

// A box along the axes. It starts empty.
struct Extent {
  void Add(Vec3 point);
  Extent Grown(double metres) const;
  bool Meets(const Extent& other) const;
  bool Holds(const Extent& other) const;

  bool empty() const { return low.x > high.x; }
  Vec3 middle() const { return (low + high) * 0.5; }
  Vec3 size() const { return high - low; }

  // The point of its footprint that is nearest to `point`, at that height.
  Vec3 Nearest(Vec3 point) const;

  // Points all over its footprint, about `spacing` apart unless it is huge.
  std::vector<Vec3> Grid(double spacing) const;

  Vec3 low = {HUGE_VAL, HUGE_VAL, HUGE_VAL};
  Vec3 high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
};

// A mesh, with the extent of each of its shapes.
struct IndexedMesh {
  IndexedMesh() = default;
  explicit IndexedMesh(std::shared_ptr<const NavMesh> whole);

  // Null if the region has none.
  std::shared_ptr<const NavMesh> mesh;
  std::vector<Extent> extents;
};

// Triangles, sorted into columns so that a ray meets few of them.
class TriangleGrid {
 public:
  TriangleGrid() = default;
  // It answers only for what is within `area`.
  TriangleGrid(std::vector<Triangle> triangles, const Extent& area);

  const std::vector<Triangle>& triangles() const { return triangles_; }

  std::vector<Level> LevelsAt(Vec3 point) const;
  bool Blocks(Vec3 from, Vec3 to) const;

 private:
  static constexpr int kCellsAcross = 24;

  // The indices of the columns that `extent` touches.
  std::vector<int> CellsOf(const Extent& extent) const;

  std::vector<Triangle> triangles_;
  Extent area_;
  std::vector<std::vector<int>> cells_;
};

class Surfaces {
 public:
  // The object's own shapes are those in `box`, and of these the ones that have
  // its `name`, if any do.
  Surfaces(const IndexedMesh& region, const Box& box, absl::string_view name);

  const TriangleGrid& own() const { return own_; }
  const TriangleGrid& others() const { return others_; }

  // False for a phantom object, and in a region without a mesh.
  bool is_solid() const { return !own_.triangles().empty(); }
  // Its box, and the part of that which is solid, or else all of it.
  const Extent& box() const { return box_; }
  const Extent& extent() const { return extent_; }

  Vec3 ToRegion(Vec3 point) const { return origin_ + Turned(point, heading_); }
  Vec3 FromRegion(Vec3 point) const {
    return Turned(point - origin_, -heading_);
  }
  double heading() const { return heading_; }

 private:
  Vec3 origin_;
  double heading_;
  Extent box_;
  Extent extent_;
  TriangleGrid own_;
  TriangleGrid others_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_SURFACES_H_
