#include "agents/marking/surfaces.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"

namespace agora::agents {
namespace {

// How far round an object anything matters.
constexpr double kSurroundingsMetres = 2;
// A shape may stick out of its object's box by this much.
constexpr double kOverhangMetres = 0.1;

Extent ExtentOf(const Triangle& triangle) {
  Extent extent;
  for (const Vec3 corner : triangle) extent.Add(corner);
  return extent;
}

// The volume of the box that three edges span, with a sign.
double TripleProduct(Vec3 a, Vec3 b, Vec3 c) {
  return (a.x * ((b.y * c.z) - (b.z * c.y))) +
         (a.y * ((b.z * c.x) - (b.x * c.z))) +
         (a.z * ((b.x * c.y) - (b.y * c.x)));
}

bool Crosses(const Triangle& triangle, Vec3 from, Vec3 to) {
  const Vec3 a = triangle[0] - from;
  const Vec3 b = triangle[1] - from;
  const Vec3 c = triangle[2] - from;
  const Vec3 ray = to - from;
  const auto [least, most] =
      std::minmax({TripleProduct(ray, a, b), TripleProduct(ray, b, c),
                   TripleProduct(ray, c, a)});
  return (least >= 0 || most <= 0) &&
         TripleProduct(a, b, c) * TripleProduct(a - ray, b - ray, c - ray) < 0;
}

}  // namespace

// --- Extent ---

void Extent::Add(Vec3 point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y),
         std::min(low.z, point.z)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y),
          std::max(high.z, point.z)};
}

Extent Extent::Grown(double metres) const {
  const Vec3 margin = {metres, metres, metres};
  return {low - margin, high + margin};
}

bool Extent::Meets(const Extent& other) const {
  return low.x <= other.high.x && other.low.x <= high.x &&
         low.y <= other.high.y && other.low.y <= high.y &&
         low.z <= other.high.z && other.low.z <= high.z;
}

bool Extent::Holds(const Extent& other) const {
  return Meets({other.low, other.low}) && Meets({other.high, other.high});
}

Vec3 Extent::Nearest(Vec3 point) const {
  return {std::clamp(point.x, low.x, high.x),
          std::clamp(point.y, low.y, high.y), point.z};
}

std::vector<Vec3> Extent::Grid(double spacing) const {
  constexpr double kMostAcross = 41;
  // An odd number puts a point in the middle.
  const auto across = [&](double length) {
    return static_cast<int>(std::min(length / spacing, kMostAcross)) | 1;
  };
  const int columns = across(size().x);
  const int rows = across(size().y);
  std::vector<Vec3> points;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      points.push_back(low + Vec3{size().x * (column + 0.5) / columns,
                                  size().y * (row + 0.5) / rows});
    }
  }
  return points;
}

IndexedMesh::IndexedMesh(std::shared_ptr<const NavMesh> whole)
    : mesh(std::move(whole)) {
  if (mesh == nullptr) return;
  for (const TriangleShape& shape : mesh->geometry().shapes) {
    Extent& extent = extents.emplace_back();
    for (const Triangle& triangle : shape.triangles) {
      for (const Vec3 corner : triangle) extent.Add(corner);
    }
  }
}

// --- TriangleGrid ---

TriangleGrid::TriangleGrid(std::vector<Triangle> triangles, const Extent& area)
    : triangles_(std::move(triangles)),
      area_(area),
      cells_(size_t{kCellsAcross} * kCellsAcross) {
  for (int i = 0; std::cmp_less(i, triangles_.size()); ++i) {
    for (const int cell : CellsOf(ExtentOf(triangles_[i]))) {
      cells_[cell].push_back(i);
    }
  }
}

std::vector<int> TriangleGrid::CellsOf(const Extent& extent) const {
  std::vector<int> cells;
  if (triangles_.empty()) return cells;
  const auto index = [](double offset, double length) {
    return static_cast<int>(
        std::clamp(kCellsAcross * offset / length, 0.0, kCellsAcross - 1.0));
  };
  const Vec3 low = extent.low - area_.low;
  const Vec3 high = extent.high - area_.low;
  const Vec3 size = area_.size();
  for (int y = index(low.y, size.y); y <= index(high.y, size.y); ++y) {
    for (int x = index(low.x, size.x); x <= index(high.x, size.x); ++x) {
      cells.push_back((y * kCellsAcross) + x);
    }
  }
  return cells;
}

std::vector<Level> TriangleGrid::LevelsAt(Vec3 point) const {
  std::vector<Level> levels;
  for (const int cell : CellsOf({point, point})) {
    for (const int i : cells_[cell]) {
      if (const auto level = LevelOf(triangles_[i], point)) {
        levels.push_back(*level);
      }
    }
  }
  return levels;
}

bool TriangleGrid::Blocks(Vec3 from, Vec3 to) const {
  return absl::c_any_of(CellsOf(ExtentOf({from, to, to})), [&](int cell) {
    return absl::c_any_of(
        cells_[cell], [&](int i) { return Crosses(triangles_[i], from, to); });
  });
}

// --- Surfaces ---

Surfaces::Surfaces(const IndexedMesh& region, const Box& box,
                   absl::string_view name)
    : origin_{box.centre.x, box.centre.y},
      heading_(box.heading),
      box_{Vec3{0, 0, box.centre.z} - (box.size * 0.5),
           Vec3{0, 0, box.centre.z} + (box.size * 0.5)} {
  struct Near {
    std::vector<Triangle> triangles;
    Extent extent;
    bool is_inside = false;
    bool is_namesake = false;
  };
  const Extent area = box_.Grown(kSurroundingsMetres);
  const Extent sphere =
      Extent{box.centre, box.centre}.Grown(Distance(area.size(), {}) / 2);
  std::vector<Near> shapes;
  for (size_t i = 0; i < region.extents.size(); ++i) {
    if (!sphere.Meets(region.extents[i])) continue;
    const TriangleShape& shape = region.mesh->geometry().shapes[i];
    Near& near = shapes.emplace_back();
    for (const auto& [a, b, c] : shape.triangles) {
      const Triangle turned = {FromRegion(a), FromRegion(b), FromRegion(c)};
      for (const Vec3 corner : turned) near.extent.Add(corner);
      if (area.Meets(ExtentOf(turned))) near.triangles.push_back(turned);
    }
    near.is_inside = box_.Grown(kOverhangMetres).Holds(near.extent);
    // A body may cut a shape's name short.
    near.is_namesake = near.is_inside && absl::StartsWith(name, shape.name);
  }

  const bool goes_by_name =
      absl::c_any_of(shapes, std::mem_fn(&Near::is_namesake));
  std::vector<Triangle> own;
  std::vector<Triangle> others;
  for (const Near& near : shapes) {
    const bool is_own = goes_by_name ? near.is_namesake : near.is_inside;
    absl::c_copy(near.triangles, std::back_inserter(is_own ? own : others));
    if (!is_own) continue;
    extent_.Add(near.extent.low);
    extent_.Add(near.extent.high);
  }
  if (extent_.empty()) extent_ = box_;
  own_ = TriangleGrid(std::move(own), extent_.Grown(kOverhangMetres));
  others_ = TriangleGrid(std::move(others), area);
}

}  // namespace agora::agents
