#include "agents/space/polygon_map.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"

namespace agora::agents {
namespace {

// The top of a table or a wall is no place to stand.
constexpr double kSmallestIslandArea = 2;

// The bits that Detour has to number a tile and a polygon within it.
constexpr int kReferenceBits = 22;

// Hands each polygon that a query finds to a function.
class PolygonVisitor : public dtPolyQuery {
 public:
  explicit PolygonVisitor(absl::FunctionRef<void(dtPolyRef)> visit)
      : visit_(visit) {}

  void process(const dtMeshTile* /*tile*/, dtPoly** /*polys*/, dtPolyRef* refs,
               int count) override {
    std::for_each_n(refs, count, visit_);
  }

 private:
  absl::FunctionRef<void(dtPolyRef)> visit_;
};

// The distance, except that a step up or down is no distance at all.
double Gap(Vec3 a, Vec3 b) {
  return Distance({a.x, a.y, std::max(0.0, std::abs(a.z - b.z) - kBodyStep)},
                  {b.x, b.y, 0});
}

// Whether `point` is over `metres` outside one of the edges, on the map. This
// is far cheaper than Detour's nearest point.
bool IsBeyond(absl::Span<const Vec3> outline, Vec3 point, double metres) {
  Vec3 from = outline.back();
  for (const Vec3 to : outline) {
    const Vec3 edge = to - from;
    const double out =
        (edge.x * (point.y - from.y)) - (edge.y * (point.x - from.x));
    const double length_squared = (edge.x * edge.x) + (edge.y * edge.y);
    if (out > 0 && out * out > metres * metres * length_squared) return true;
    from = to;
  }
  return false;
}

double Area(absl::Span<const Vec3> outline) {
  double twice_area = 0;
  for (size_t i = 2; i < outline.size(); ++i) {
    const Vec3 a = outline[i - 1] - outline[0];
    const Vec3 b = outline[i] - outline[0];
    twice_area += (a.x * b.y) - (a.y * b.x);
  }
  return std::abs(twice_area) / 2;
}

}  // namespace

absl::StatusOr<std::unique_ptr<const PolygonMap>> PolygonMap::Join(
    Vec3 south_west, std::vector<TileData> tiles) {
  const int tile_bits =
      static_cast<int>(std::bit_width(std::max<size_t>(tiles.size(), 2) - 1));
  dtNavMeshParams params = {.tileWidth = kTileSide,
                            .tileHeight = kTileSide,
                            .maxTiles = 1 << tile_bits,
                            .maxPolys = 1 << (kReferenceBits - tile_bits)};
  std::copy_n(ToRecast(south_west).begin(), 3, params.orig);

  std::unique_ptr<PolygonMap> map(new PolygonMap);
  map->tiles_ = std::move(tiles);
  bool ok = dtStatusSucceed(map->mesh_.init(&params)) &&
            dtStatusSucceed(map->query_.init(&map->mesh_, /*maxNodes=*/4));
  for (TileData& tile : map->tiles_) {
    if (!ok) break;
    const int polygons =
        reinterpret_cast<const dtMeshHeader*>(tile.data())->polyCount;
    ok = polygons <= params.maxPolys &&
         dtStatusSucceed(map->mesh_.addTile(
             tile.data(), static_cast<int>(tile.size()), 0, 0, nullptr));
    map->islands_.emplace_back(polygons, kAnyIsland);
  }
  if (!ok) {
    return absl::ResourceExhaustedError(
        "the region is too intricate to find paths through");
  }

  for (const dtPolyRef polygon : map->Polygons()) {
    if (map->IslandOf(polygon) == kAnyIsland) map->FloodIsland(polygon);
    if (map->IslandArea(map->IslandOf(polygon)) < kSmallestIslandArea) {
      map->mesh_.setPolyFlags(polygon, 0);
    }
  }
  return map;
}

int PolygonMap::IslandOf(dtPolyRef polygon) const {
  return islands_[mesh_.decodePolyIdTile(polygon)]
                 [mesh_.decodePolyIdPoly(polygon)];
}

std::optional<Footing> PolygonMap::Nearest(Vec3 point, Reach reach,
                                           int island) const {
  // Most points are on the mesh already, and a small search is much faster.
  constexpr double kClose = 0.05;
  if (reach.across > kClose) {
    const std::optional<Footing> close =
        Search(point, {kClose, reach.up_or_down}, island);
    if (close && Gap(close->point, point) <= kClose) return close;
  }
  return Search(point, reach, island);
}

std::optional<Footing> PolygonMap::Search(Vec3 point, Reach reach,
                                          int island) const {
  const RecastPoint centre = ToRecast(point);
  std::optional<Footing> best;
  double best_gap = HUGE_VAL;
  const auto consider = [&](dtPolyRef polygon) {
    if (best_gap == 0) return;
    if (island != kAnyIsland && IslandOf(polygon) != island) return;
    constexpr double kRounding = 0.01;
    if (IsBeyond(CornersOf(polygon), point,
                 std::min(best_gap, reach.across) + kRounding))
      return;
    RecastPoint closest;
    bool inside = false;
    query_.closestPointOnPoly(polygon, centre.data(), closest.data(), &inside);
    Vec3 found = FromRecast(closest.data());
    if (inside) found = {point.x, point.y, found.z};
    if (Gap(found, point) < best_gap &&
        GroundDistance(found, point) <= reach.across &&
        std::abs(found.z - point.z) <= reach.up_or_down) {
      best = {found, polygon};
      best_gap = Gap(found, point);
    }
  };

  // Detour visits every tile position in the box, whether or not it has a tile.
  constexpr double kWidestSearch = 2048;
  const double across = std::min(reach.across, kWidestSearch);
  const double up_or_down = std::min(reach.up_or_down, kWidestSearch);
  PolygonVisitor visitor(consider);
  query_.queryPolygons(centre.data(),
                       ToRecast({across, across, up_or_down}).data(), &filter_,
                       &visitor);
  return best;
}

bool PolygonMap::Holds(const Footing& footing) const {
  if (!query_.isValidPolyRef(footing.polygon, &filter_)) return false;
  const Corners corners = CornersOf(footing.polygon);
  const auto [low, high] = std::ranges::minmax(corners, {}, &Vec3::z);
  return !IsBeyond(corners, footing.point, 1e-4) &&
         footing.point.z > low.z - kBodyStep &&
         footing.point.z < high.z + kBodyStep;
}

Footing PolygonMap::Slide(const Footing& from, Vec3 to) const {
  // Paths run along the mesh's edges, where rounding would decide whether a ray
  // is inside, so it starts a hair's breadth toward the polygon's middle.
  const Corners corners = CornersOf(from.polygon);
  Vec3 start = from.point;
  for (const Vec3 corner : corners) {
    start = start + ((corner - from.point) * 0.0005);
  }

  std::array<dtPolyRef, 256> crossed;
  dtRaycastHit hit = {.path = crossed.data(), .maxPath = crossed.size()};
  const dtStatus status =
      query_.raycast(from.polygon, ToRecast(start).data(), ToRecast(to).data(),
                     &filter_, /*options=*/0, &hit);
  if (status != DT_SUCCESS || hit.pathCount == 0) return from;

  Footing end = {hit.t >= 1 ? to : start + ((to - start) * hit.t),
                 crossed[hit.pathCount - 1]};
  RecastPoint on_floor;
  query_.closestPointOnPoly(end.polygon, ToRecast(end.point).data(),
                            on_floor.data(), nullptr);
  end.point.z = FromRecast(on_floor.data()).z;
  return end;
}

std::vector<std::vector<Vec3>> PolygonMap::Outlines() const {
  std::vector<std::vector<Vec3>> outlines;
  for (const dtPolyRef polygon : Polygons()) {
    if (query_.isValidPolyRef(polygon, &filter_)) {
      const Corners corners = CornersOf(polygon);
      outlines.emplace_back(corners.begin(), corners.end());
    }
  }
  return outlines;
}

std::vector<dtPolyRef> PolygonMap::Polygons() const {
  std::vector<dtPolyRef> polygons;
  for (size_t tile = 0; tile < islands_.size(); ++tile) {
    const dtPolyRef first =
        mesh_.getPolyRefBase(mesh_.getTile(static_cast<int>(tile)));
    for (dtPolyRef i = 0; i < islands_[tile].size(); ++i) {
      polygons.push_back(first | i);
    }
  }
  return polygons;
}

PolygonMap::Corners PolygonMap::CornersOf(dtPolyRef polygon) const {
  const dtMeshTile* tile = nullptr;
  const dtPoly* corners = nullptr;
  mesh_.getTileAndPolyByRefUnsafe(polygon, &tile, &corners);
  Corners outline;
  for (int i = 0; i < corners->vertCount; ++i) {
    outline.push_back(FromRecast(&tile->verts[3 * corners->verts[i]]));
  }
  return outline;
}

void PolygonMap::FloodIsland(dtPolyRef seed) {
  const int island = static_cast<int>(island_areas_.size());
  double area = 0;
  std::vector<dtPolyRef> shore = {seed};
  while (!shore.empty()) {
    const dtPolyRef next = shore.back();
    shore.pop_back();
    if (IslandOf(next) != kAnyIsland) continue;
    islands_[mesh_.decodePolyIdTile(next)][mesh_.decodePolyIdPoly(next)] =
        island;
    area += Area(CornersOf(next));

    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    mesh_.getTileAndPolyByRefUnsafe(next, &tile, &polygon);
    for (unsigned link = polygon->firstLink; link != DT_NULL_LINK;
         link = tile->links[link].next) {
      shore.push_back(tile->links[link].ref);
    }
  }
  island_areas_.push_back(area);
}

}  // namespace agora::agents
