// The polygons of a finished mesh, joined up by Detour and sorted into islands:
// a body can walk between two polygons only if they are on the same island.
//
// Any thread may call the const methods.

#ifndef AGORA_AGENTS_SPACE_POLYGON_MAP_H_
#define AGORA_AGENTS_SPACE_POLYGON_MAP_H_

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <memory>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "agents/space/tile_builder.h"
#include "base/geometry.h"

namespace agora::agents {

// A point on a polygon.
struct Footing {
  Vec3 point;
  dtPolyRef polygon = 0;
};

// How far from a point to look, in metres.
struct Reach {
  double across = 0;
  double up_or_down = 0;
};

// A body that is off the mesh by this much steps back on as it starts to walk.
inline constexpr Reach kStartReach = {2, 2};

class PolygonMap {
 public:
  static constexpr int kAnyIsland = -1;

  // ResourceExhausted if there are more polygons than Detour can number.
  static absl::StatusOr<std::unique_ptr<const PolygonMap>> Join(
      Vec3 south_west, std::vector<TileData> tiles);

  const dtNavMesh& detour() const { return mesh_; }
  const dtQueryFilter& filter() const { return filter_; }

  int IslandOf(dtPolyRef polygon) const;

  // In square metres.
  double IslandArea(int island) const { return island_areas_[island]; }

  std::optional<Footing> Nearest(Vec3 point, Reach reach,
                                 int island = kAnyIsland) const;

  // Whether the polygon is one of this map's, and the point is on it.
  bool Holds(const Footing& footing) const;

  // Goes straight toward `to`, and stops there or at the edge of the mesh.
  Footing Slide(const Footing& from, Vec3 to) const;

  std::vector<std::vector<Vec3>> Outlines() const;

 private:
  using Corners = absl::InlinedVector<Vec3, DT_VERTS_PER_POLYGON>;

  PolygonMap() = default;

  std::optional<Footing> Search(Vec3 point, Reach reach, int island) const;
  std::vector<dtPolyRef> Polygons() const;
  Corners CornersOf(dtPolyRef polygon) const;
  void FloodIsland(dtPolyRef seed);

  // `mesh_` points into these, and writes its links there.
  std::vector<TileData> tiles_;
  dtNavMesh mesh_;
  // Only for the queries that keep no state: searches have their own.
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  // By tile, then by polygon.
  std::vector<std::vector<int>> islands_;
  std::vector<double> island_areas_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SPACE_POLYGON_MAP_H_
