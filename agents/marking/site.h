// Where people can stand by one object, and what it offers to put things on or
// to sit on. Points are in the object's frame, as for its Surfaces.

#ifndef AGORA_AGENTS_MARKING_SITE_H_
#define AGORA_AGENTS_MARKING_SITE_H_

#include <optional>
#include <vector>

#include "absl/strings/string_view.h"
#include "agents/marking/surfaces.h"
#include "base/geometry.h"

namespace agora::agents {

// The ways in which an object's four sides look. Ties go to the first.
inline constexpr Vec3 kSides[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};

// The length of `point` along one of kSides.
inline double Along(Vec3 side, Vec3 point) {
  return (side.x * point.x) + (side.y * point.y);
}

// How far a side of `extent` is from its middle.
inline double HalfDepth(const Extent& extent, Vec3 side) {
  return std::abs(Along(side, extent.size())) / 2;
}

// A flat part of an object, such as a seat or a counter.
struct Top {
  // All over it, a hand apart.
  std::vector<Vec3> points;
  Extent extent;
};

// Without a mesh, all ground is level with the object's underside, and free.
class Site : public Surfaces {
 public:
  // Someone who stands this far from a thing is clear of it.
  static constexpr double kElbowRoomMetres = 0.6;

  // Borrows the mesh. The floor is no more than `tallest` metres below the
  // object's top, however far down the object reaches.
  Site(const IndexedMesh& region, const Box& box, absl::string_view name,
       double tallest);

  // The height at which those stand who use it.
  double floor() const { return floor_; }

  // Places for the feet near `extent`, with no wall between.
  std::vector<Vec3> Around(const Extent& extent) const;
  // Places for the feet in `extent`, on the lowest floor there.
  std::vector<Vec3> Within(const Extent& extent) const;

  // On the floor, as that rises and falls.
  Vec3 Grounded(Vec3 point) const;

  // Its largest flat part between two heights over the floor that has
  // `headroom` above it.
  std::optional<Top> LargestTop(double lowest, double highest,
                                double headroom) const;

  // Of `sides`, the one from which there is most room to walk away.
  Vec3 MostOpen(const Extent& extent, const std::vector<Vec3>& sides) const;

  // How much higher the object is at this side than at the opposite one.
  double Rise(Vec3 side) const;

 private:
  // For each of `points`, the floors between two heights, from below.
  std::vector<std::vector<NavMesh::Floor>> FloorsAt(
      const std::vector<Vec3>& points, double low, double high) const;
  // For each point of a ring, the highest floor that most can get to.
  std::vector<Vec3> Ring(const Extent& extent, double low, double high) const;

  const NavMesh* mesh_;
  double floor_;
};

// The sides of `extent` that are longer than the others; all, for a square.
std::vector<Vec3> LongSides(const Extent& extent);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_SITE_H_
