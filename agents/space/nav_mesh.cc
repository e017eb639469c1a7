#include "agents/space/nav_mesh.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/space/polygon_map.h"
#include "agents/space/tile_builder.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

// How near a thing must be to be the reason why a point is not walkable.
constexpr double kBlameRadius = 2 * kBodyRadius;

// Far beyond any region, and well within what Recast's floats can hold.
bool IsPlausible(double metres) { return std::abs(metres) < 1e6; }

absl::Status Validate(const RegionGeometry& geometry) {
  const Terrain& terrain = geometry.terrain;
  if (std::max(terrain.columns, terrain.rows) > kLongestGroundSide + 1) {
    return absl::InvalidArgumentError(
        TooBigForPaths(terrain.columns - 1, terrain.rows - 1));
  }
  if (std::min(terrain.columns, terrain.rows) < 2 ||
      std::cmp_not_equal(terrain.heights.size(),
                         terrain.columns * terrain.rows) ||
      !absl::c_all_of(terrain.heights, IsPlausible) ||
      !IsPlausible(terrain.water_level)) {
    return absl::InvalidArgumentError(
        "the terrain needs a finite height for each of at least 2 by 2 "
        "samples, and for its water");
  }
  for (const TriangleShape& shape : geometry.shapes) {
    for (const auto& [a, b, c] : shape.triangles) {
      if (!IsPlausible(Distance(a, {}) + Distance(b, {}) + Distance(c, {}))) {
        return absl::InvalidArgumentError(
            absl::StrCat(shape.name, " has a corner that is out of range"));
      }
    }
  }
  return absl::OkStatus();
}

double GroundDistanceToTriangle(Vec3 point, const Triangle& triangle) {
  double distance = HUGE_VAL;
  int edges_on_the_left = 0;
  for (int i = 0; i < 3; ++i) {
    const Vec3 a = triangle[i] - point;
    const Vec3 b = triangle[(i + 1) % 3] - point;
    distance = std::min(distance, GroundDistanceToSegment({}, a, b));
    if (a.x * b.y > a.y * b.x) ++edges_on_the_left;
  }
  return edges_on_the_left == 3 ? 0 : distance;
}

// The nearest shape that has a part between two heights, or null.
const TriangleShape* ShapeBeside(const std::vector<TriangleShape>& shapes,
                                 Vec3 point, double bottom, double top) {
  const TriangleShape* nearest = nullptr;
  double nearest_distance = kBlameRadius;
  for (const TriangleShape& shape : shapes) {
    for (const Triangle& triangle : shape.triangles) {
      const auto& [a, b, c] = triangle;
      if (std::max({a.z, b.z, c.z}) < bottom ||
          std::min({a.z, b.z, c.z}) > top ||
          std::max({a.x, b.x, c.x}) < point.x - kBlameRadius ||
          std::min({a.x, b.x, c.x}) > point.x + kBlameRadius) {
        continue;
      }
      const double distance = GroundDistanceToTriangle(point, triangle);
      if (distance < nearest_distance) {
        nearest = &shape;
        nearest_distance = distance;
      }
    }
  }
  return nearest;
}

}  // namespace

struct NavMesh::Tile {
  size_t fingerprint = 0;
  // As built, before it is linked to its neighbours.
  std::shared_ptr<const std::vector<TileData>> layers;
};

NavMesh::NavMesh(RegionGeometry geometry) : geometry_(std::move(geometry)) {}

NavMesh::~NavMesh() = default;

absl::StatusOr<std::shared_ptr<const NavMesh>> NavMesh::Build(
    RegionGeometry geometry) {
  return Build(std::move(geometry), nullptr, [] { return false; });
}

absl::StatusOr<std::shared_ptr<const NavMesh>> NavMesh::Rebuild(
    RegionGeometry geometry) const {
  return Build(std::move(geometry), this, [] { return false; });
}

absl::StatusOr<std::shared_ptr<const NavMesh>> NavMesh::Build(
    RegionGeometry geometry, const NavMesh* earlier,
    absl::FunctionRef<bool()> give_up) {
  RETURN_IF_ERROR(Validate(geometry));
  std::shared_ptr<NavMesh> mesh(new NavMesh(std::move(geometry)));

  std::vector<TileData> copies;
  for (const TileInput& input : SplitIntoTiles(mesh->geometry_)) {
    if (give_up()) return absl::CancelledError("the mesh is no longer wanted");
    const size_t index = mesh->tiles_.size();
    Tile tile = {Fingerprint(input)};
    if (earlier != nullptr && index < earlier->tiles_.size() &&
        earlier->tiles_[index].fingerprint == tile.fingerprint) {
      tile.layers = earlier->tiles_[index].layers;
    } else {
      ASSIGN_OR_RETURN(std::vector<TileData> layers, BuildTile(input));
      tile.layers =
          std::make_shared<const std::vector<TileData>>(std::move(layers));
      ++mesh->tiles_built_;
    }
    copies.insert(copies.end(), tile.layers->begin(), tile.layers->end());
    mesh->tiles_.push_back(std::move(tile));
  }

  const Terrain& terrain = mesh->geometry_.terrain;
  ASSIGN_OR_RETURN(mesh->polygons_,
                   PolygonMap::Join({1.0 * terrain.west, 1.0 * terrain.south},
                                    std::move(copies)));
  return mesh;
}

int NavMesh::tile_count() const { return static_cast<int>(tiles_.size()); }

std::optional<Vec3> NavMesh::NearestPoint(Vec3 point, double range) const {
  const auto footing = polygons_->Nearest(point, {range, range});
  return footing ? std::optional(footing->point) : std::nullopt;
}

std::optional<NavMesh::Floor> NavMesh::FloorNear(Vec3 point, double across,
                                                 double up_or_down) const {
  const auto footing = polygons_->Nearest(point, {across, up_or_down});
  if (!footing) return std::nullopt;
  const int island = polygons_->IslandOf(footing->polygon);
  return Floor{footing->point, island, polygons_->IslandArea(island)};
}

NavMesh::Stride NavMesh::WalkStraight(Vec3 from, Vec3 to,
                                      uint32_t polygon) const {
  // The mesh keeps a body's radius from each wall, and a body may brush past a
  // little closer. The probes are too close together to hop over a wall.
  constexpr Reach kBrush = {0.15, 2 * kBodyStep};
  constexpr double kProbeSpacing = 0.1;

  std::optional<Footing> footing = Footing{from, polygon};
  if (!polygons_->Holds(*footing))
    footing = polygons_->Nearest(from, kStartReach);
  if (!footing) return {from, /*blocked=*/true};
  const Vec3 start = footing->point;
  const double length = GroundDistance(start, to);
  double walked = 0;
  while (true) {
    const auto [edge, last] = polygons_->Slide(*footing, to);
    walked = std::max(walked, GroundDistance(start, edge)) + kProbeSpacing;
    if (GroundDistance(edge, to) <= kBrush.across)
      return {{to.x, to.y, edge.z}, /*blocked=*/false, last};
    if (!(walked < length + kProbeSpacing)) return {edge, /*blocked=*/true};

    Vec3 probe = start + ((to - start) * std::min(1.0, walked / length));
    probe.z = edge.z;
    footing = polygons_->Nearest(probe, kBrush);
    if (!footing) return {edge, /*blocked=*/true};
  }
}

double NavMesh::PlayAt(Vec3 point, double most) const {
  constexpr int kDirections = 4;
  const std::optional<Footing> footing = polygons_->Nearest(point, kStartReach);
  if (!footing) return 0;
  double play = most;
  for (int i = 0; i < kDirections; ++i) {
    const Vec3 reach = Turned({most}, std::numbers::pi * i / kDirections);
    play = std::min(
        play, GroundDistance(
                  polygons_->Slide(*footing, footing->point + reach).point,
                  polygons_->Slide(*footing, footing->point - reach).point));
  }
  return play;
}

std::string NavMesh::ObstacleAt(Vec3 point) const {
  const Terrain& terrain = geometry_.terrain;
  for (const Box& box : geometry_.marks.keep_out) {
    if (GroundDistance(point, box.NearestOnGround(point)) < kBlameRadius &&
        std::abs(point.z - box.centre.z) < kBodyHeight + (box.size.z / 2)) {
      return "a keep-out box";
    }
  }
  if (const TriangleShape* wall =
          ShapeBeside(geometry_.shapes, point, point.z + (kBodyStep / 2),
                      point.z + kBodyHeight);
      wall != nullptr && terrain.Contains(point)) {
    return wall->name;
  }
  for (const Vec3 offset : {Vec3{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
    const Vec3 near = point + (offset * kBlameRadius);
    if (!terrain.Contains(near)) return "the edge of the ground";
    if (terrain.HeightAt(near.x, near.y) < terrain.water_level) return "water";
  }
  // With nothing beside the point, it is on top of something too high to climb.
  const TriangleShape* below =
      ShapeBeside(geometry_.shapes, point, -HUGE_VAL, point.z + kBodyStep);
  return below != nullptr ? below->name : "steep ground";
}

std::vector<std::vector<Vec3>> NavMesh::Outlines() const {
  return polygons_->Outlines();
}

}  // namespace agora::agents
