#include "agents/marking/site.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"

namespace agora::agents {
namespace {

using Floors = std::vector<NavMesh::Floor>;

// A thing may hang on a wall, or reach this far into the ground.
constexpr double kHighestMountMetres = 1.5;
constexpr double kDeepestRootMetres = 5;
// The floor round a thing may rise and fall by this much.
constexpr double kUnevenMetres = 0.8;
constexpr double kChestMetres = 1.2;

// Three rings, since something may stand in the nearest.
std::vector<Vec3> RingPoints(const Extent& extent) {
  constexpr double kSpacing = 0.25;
  constexpr double kMostToACorner = 12;
  std::vector<Vec3> points;
  for (const double gap : {Site::kElbowRoomMetres, 1.0, 1.4}) {
    for (const Vec3 side : kSides) {
      const Vec3 along = {-side.y, side.x};
      const Vec3 middle =
          extent.middle() + (side * (HalfDepth(extent, side) + gap));
      const double half = HalfDepth(extent, along) + (gap / 2);
      const int steps =
          static_cast<int>(std::min(half / kSpacing, kMostToACorner));
      for (int i = -steps; i <= steps; ++i) {
        points.push_back(middle + (along * (half * i / steps)));
      }
    }
  }
  return points;
}

// Roofs and table tops are islands of their own, and small ones.
void KeepLargestIsland(std::vector<Floors>& columns) {
  NavMesh::Floor largest;
  for (const Floors& column : columns) {
    for (const NavMesh::Floor& floor : column) {
      if (floor.island_square_metres > largest.island_square_metres) {
        largest = floor;
      }
    }
  }
  for (Floors& column : columns) {
    std::erase_if(column, [&](const NavMesh::Floor& floor) {
      return floor.island != largest.island;
    });
  }
}

double MedianHeight(std::vector<Vec3> points) {
  const auto middle = points.begin() + (std::ssize(points) / 2);
  std::ranges::nth_element(points, middle, {}, &Vec3::z);
  return middle->z;
}

// The most points that are level with each other.
std::vector<Vec3> FullestLevel(std::vector<Vec3> points) {
  constexpr double kBumpMetres = 0.1;
  std::ranges::stable_sort(points, {}, &Vec3::z);
  auto best = std::pair(points.begin(), points.begin());
  for (auto first = points.begin(); first != points.end(); ++first) {
    const auto last =
        std::ranges::upper_bound(points, first->z + kBumpMetres, {}, &Vec3::z);
    if (last - first > best.second - best.first) best = {first, last};
  }
  return {best.first, best.second};
}

}  // namespace

Site::Site(const IndexedMesh& region, const Box& box, absl::string_view name,
           double tallest)
    : Surfaces(region, box, name),
      mesh_(region.mesh.get()),
      floor_(extent().low.z) {
  const double bottom = extent().low.z;
  const double top = extent().high.z;
  const double low = std::max(bottom - kHighestMountMetres, top - tallest);
  const std::vector<Vec3> ring =
      Ring(extent(), low,
           std::min(top + 0.3, low + kHighestMountMetres + kDeepestRootMetres));
  floor_ = ring.empty() ? std::max(bottom, top - tallest) : MedianHeight(ring);
}

std::vector<Floors> Site::FloorsAt(const std::vector<Vec3>& points, double low,
                                   double high) const {
  constexpr double kAcross = 0.05;
  const int bands = static_cast<int>(std::ceil((high - low) / 2));
  const double half = (high - low) / (2 * std::max(bands, 1));
  std::vector<Floors> columns;
  for (const Vec3 point : points) {
    Floors& column = columns.emplace_back();
    if (mesh_ == nullptr) column.push_back({{point.x, point.y, floor_}});
    for (int band = 0; mesh_ != nullptr && band < bands; ++band) {
      const Vec3 probe = {point.x, point.y, low + (half * ((2 * band) + 1))};
      if (auto floor = mesh_->FloorNear(ToRegion(probe), kAcross, half)) {
        floor->point = FromRegion(floor->point);
        column.push_back(*floor);
      }
    }
  }
  return columns;
}

std::vector<Vec3> Site::Ring(const Extent& extent, double low,
                             double high) const {
  std::vector<Floors> columns = FloorsAt(RingPoints(extent), low, high);
  for (Floors& column : columns) {
    std::erase_if(column, [&](const NavMesh::Floor& floor) {
      // Into the object, whose back may be in the wall.
      const Vec3 chest = floor.point + Vec3{0, 0, kChestMetres};
      const Vec3 edge = extent.Nearest(chest);
      const Vec3 middle = {extent.middle().x, extent.middle().y, chest.z};
      const double inward =
          std::min(1.0, 0.3 / (GroundDistance(edge, middle) + 1e-6));
      return others().Blocks(chest, edge + ((middle - edge) * inward));
    });
  }
  KeepLargestIsland(columns);
  std::vector<Vec3> points;
  for (const Floors& column : columns) {
    if (!column.empty()) points.push_back(column.back().point);
  }
  return points;
}

std::vector<Vec3> Site::Around(const Extent& extent) const {
  return Ring(extent, floor_ - kUnevenMetres, floor_ + kUnevenMetres);
}

std::vector<Vec3> Site::Within(const Extent& extent) const {
  constexpr double kSpacing = 0.4;
  constexpr double kLowestRoomMetres = 2;
  const double low =
      std::clamp(extent.low.z, floor_ - kDeepestRootMetres, floor_) -
      kUnevenMetres;
  std::vector<Floors> columns =
      FloorsAt(extent.Grid(kSpacing), low,
               std::min(extent.high.z + 0.3, floor_ + kDeepestRootMetres));
  const double footprint = box().size().x * box().size().y;
  for (Floors& column : columns) {
    // A deck leads on to the land, and a roof does not.
    std::erase_if(column, [&](const NavMesh::Floor& floor) {
      return mesh_ != nullptr &&
             floor.point.z > extent.high.z - kLowestRoomMetres &&
             floor.island_square_metres < 2 * footprint;
    });
  }
  KeepLargestIsland(columns);
  std::vector<Vec3> points;
  for (const Floors& column : columns) {
    if (!column.empty()) points.push_back(column.front().point);
  }
  return points;
}

Vec3 Site::Grounded(Vec3 point) const {
  point.z = floor_;
  if (mesh_ == nullptr) return point;
  if (const auto floor = mesh_->FloorNear(ToRegion(point), 0.5, kChestMetres)) {
    point.z = floor->point.z;
  }
  return point;
}

std::optional<Top> Site::LargestTop(double lowest, double highest,
                                    double headroom) const {
  constexpr double kHandMetres = 0.1;
  constexpr double kLeastFlatness = 0.9;
  constexpr size_t kFewestPoints = 6;
  std::vector<Vec3> points;
  for (const Vec3 point : extent().Grid(kHandMetres)) {
    const std::vector<Level> levels = own().LevelsAt(point);
    for (const Level& level : levels) {
      const bool is_covered = absl::c_any_of(levels, [&](const Level& other) {
        return other.z > level.z + 0.01 && other.z < level.z + headroom;
      });
      if (level.flatness > kLeastFlatness && !is_covered &&
          level.z >= floor_ + lowest && level.z <= floor_ + highest) {
        points.push_back({point.x, point.y, level.z});
        break;
      }
    }
  }
  Top top = {FullestLevel(std::move(points))};
  if (top.points.size() < kFewestPoints) return std::nullopt;
  for (const Vec3 point : top.points) top.extent.Add(point);
  top.extent = top.extent.Grown(kHandMetres / 2);
  return top;
}

Vec3 Site::MostOpen(const Extent& extent,
                    const std::vector<Vec3>& sides) const {
  constexpr double kFarEnoughMetres = 6;
  const std::vector<Vec3> ring = Around(extent);
  const auto room = [&](Vec3 side) {
    double metres = 0;
    const Vec3 along = {-side.y, side.x};
    for (const Vec3 point : ring) {
      const Vec3 offset = point - extent.middle();
      if (mesh_ == nullptr || Along(side, offset) < HalfDepth(extent, side) ||
          std::abs(Along(along, offset)) > 0.3) {
        continue;
      }
      const Vec3 from = ToRegion(point);
      const Vec3 to = ToRegion(point + (side * kFarEnoughMetres));
      metres += 1 + GroundDistance(from, mesh_->WalkStraight(from, to).end);
    }
    return metres;
  };
  Vec3 best = sides.front();
  double most = room(best);
  for (const Vec3 side : sides) {
    if (const double metres = room(side); metres > 1.25 * most) {
      best = side;
      most = metres;
    }
  }
  return best;
}

double Site::Rise(Vec3 side) const {
  const double outer_part = HalfDepth(extent(), side) / 3;
  double here = floor_;
  double opposite = floor_;
  for (const Triangle& triangle : own().triangles()) {
    for (const Vec3 corner : triangle) {
      const double out = Along(side, corner - extent().middle());
      if (out > outer_part) here = std::max(here, corner.z);
      if (out < -outer_part) opposite = std::max(opposite, corner.z);
    }
  }
  return here - opposite;
}

std::vector<Vec3> LongSides(const Extent& extent) {
  std::vector<Vec3> sides;
  for (const Vec3 side : kSides) {
    if (HalfDepth(extent, side) <= 1.2 * HalfDepth(extent, {side.y, side.x})) {
      sides.push_back(side);
    }
  }
  return sides;
}

}  // namespace agora::agents
