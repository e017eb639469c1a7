// Where a body can walk in a region: a tiled Recast mesh over the terrain and
// the solid shapes. A PathFinder searches it.
//
// A mesh never changes, so any number of regions and threads may share one.

#ifndef AGORA_AGENTS_SPACE_NAV_MESH_H_
#define AGORA_AGENTS_SPACE_NAV_MESH_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "agents/space/region_geometry.h"
#include "base/geometry.h"

namespace agora::agents {

class PolygonMap;

class NavMesh {
 public:
  // InvalidArgument if the terrain's heights do not match its size, if it is
  // over 1,024 m a side, or if a coordinate is not finite.
  static absl::StatusOr<std::shared_ptr<const NavMesh>> Build(
      RegionGeometry geometry);

  // The same mesh as Build() gives, but made of this one's tiles wherever
  // `geometry` is unchanged.
  absl::StatusOr<std::shared_ptr<const NavMesh>> Rebuild(
      RegionGeometry geometry) const;

  // Either of the two: `earlier` may be null. Asks `give_up` before each tile,
  // and is Cancelled if that says so.
  static absl::StatusOr<std::shared_ptr<const NavMesh>> Build(
      RegionGeometry geometry, const NavMesh* earlier,
      absl::FunctionRef<bool()> give_up);

  ~NavMesh();

  const RegionGeometry& geometry() const { return geometry_; }

  // How many tiles had to be computed for this mesh, and how many it has.
  int tiles_built() const { return tiles_built_; }
  int tile_count() const;

  // The walkable point nearest to `point`, if there is one within `range`
  // metres on the map and in height.
  std::optional<Vec3> NearestPoint(Vec3 point, double range = 2) const;

  struct Floor {
    Vec3 point;
    // A body can walk between two points only if they are on one island.
    int island = 0;
    double island_square_metres = 0;
  };

  // The same with a range for the map and one for the height.
  std::optional<Floor> FloorNear(Vec3 point, double across,
                                 double up_or_down) const;

  struct Stride {
    // Where the feet end up.
    Vec3 end;
    bool blocked = false;
    // The polygon at `end`, if that is known.
    uint32_t polygon = 0;
  };

  // Walks in a straight line on the map, up and down with the floor, until it
  // is over or under `to`, or something blocks the way.
  // The last stride's `polygon`, even on another mesh, may spare a search.
  Stride WalkStraight(Vec3 from, Vec3 to, uint32_t polygon = 0) const;

  // How far the middle of a body at `point` can move across the narrowest way
  // there, up to `most` metres.
  double PlayAt(Vec3 point, double most) const;

  // What keeps a body from standing at or next to `point`, for a message: a
  // shape's name, `a keep-out box`, `water`, `steep ground` or `the edge of the
  // ground`.
  std::string ObstacleAt(Vec3 point) const;

  // The outline of each walkable polygon, for drawing.
  std::vector<std::vector<Vec3>> Outlines() const;

 private:
  friend class PathFinder;
  struct Tile;

  explicit NavMesh(RegionGeometry geometry);

  RegionGeometry geometry_;
  std::vector<Tile> tiles_;
  int tiles_built_ = 0;
  std::unique_ptr<const PolygonMap> polygons_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SPACE_NAV_MESH_H_
