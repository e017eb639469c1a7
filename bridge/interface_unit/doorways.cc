#include "bridge/interface_unit/doorways.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "base/geometry.h"
#include "bridge/interface_unit/prim_faces.h"

namespace agora::bridge {
namespace {

// All in metres. A doorway is never so small that no path leads through it.
constexpr double kLeastWidth = 1.2;
constexpr double kLeastHeight = 2.6;
// A leaf that is this near to a box still belongs to it.
constexpr double kLeafSlack = 0.5;
// A door that is further inside its house joins two rooms, unless the house
// has no door that is nearer to the outside.
constexpr double kDeepestEaves = 1.5;
// The way in is kept clear of the house's own porch and posts for this far.
constexpr double kApproach = 3;
// Steps are taken to lead up to a sill that is between these heights.
constexpr double kLowestSteps = 0.2;
constexpr double kHighestSteps = 1.5;

constexpr Vec3 kUpward = {0, 0, 1};

double Dot(Vec3 a, Vec3 b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }

double LengthOf(Vec3 v) { return std::sqrt(Dot(v, v)); }

double VolumeOf(const PrimBox& box) {
  return 8 * LengthOf(box.axes[0]) * LengthOf(box.axes[1]) *
         LengthOf(box.axes[2]);
}

// Its axes, with the most upright one last and the shorter of the others first.
std::array<Vec3, 3> Upright(const PrimBox& box) {
  std::array<Vec3, 3> axes = box.axes;
  std::swap(axes[2], *absl::c_max_element(axes, [](Vec3 a, Vec3 b) {
              return std::abs(a.z) * LengthOf(b) < std::abs(b.z) * LengthOf(a);
            }));
  if (LengthOf(axes[0]) > LengthOf(axes[1])) std::swap(axes[0], axes[1]);
  return axes;
}

// How far along `way`, which is 1 m long, a line from `point` enters a box and
// leaves it. Nothing if it does not come within `slack` of `point`.
std::optional<std::pair<double, double>> Pierce(const PrimBox& box, Vec3 point,
                                                Vec3 way, double slack) {
  double enter = -HUGE_VAL;
  double leave = HUGE_VAL;
  for (const Vec3 axis : box.axes) {
    const double square = Dot(axis, axis);
    const double at = Dot(point - box.centre, axis);
    const double pace = Dot(way, axis);
    if (pace == 0 && std::abs(at) >= square) return std::nullopt;
    if (pace == 0) continue;
    enter = std::max(enter, (-std::copysign(square, pace) - at) / pace);
    leave = std::min(leave, (std::copysign(square, pace) - at) / pace);
  }
  if (enter > leave || enter > slack || leave < -slack) return std::nullopt;
  return std::pair(enter, leave);
}

struct Doorway {
  Vec3 across() const { return {-out.y, out.x, 0}; }

  bool IsIn(const PrimBox& box) const {
    return Pierce(box, sill + (kUpward * (height / 2)), out, kLeafSlack)
        .has_value();
  }

  // The middle of the leaf's foot.
  Vec3 sill;
  // Level, 1 m long, and toward the nearer side of the house.
  Vec3 out;
  double width = 0;
  double height = 0;
  // The largest rough box round it, and how far out that one's side is.
  const v1::SolidBox* house = nullptr;
  double depth = 0;
  bool leads_outdoors = false;
};

// Nothing for a trapdoor.
std::optional<Doorway> DoorwayOf(const PrimBox& leaf) {
  const auto [thickness, breadth, tallness] = Upright(leaf);
  const double half_width = GroundDistance(breadth, {});
  if (half_width == 0 || LengthOf(tallness) < LengthOf(thickness)) return {};
  return Doorway{.sill = leaf.centre - (kUpward * std::abs(tallness.z)),
                 .out = Vec3{breadth.y, -breadth.x, 0} * (1 / half_width),
                 .width = std::max(2 * half_width, kLeastWidth),
                 .height = 2 * std::abs(tallness.z)};
}

void FindHouse(const std::vector<const v1::SolidBox*>& rough, Doorway& way) {
  for (const v1::SolidBox* box : rough) {
    if (way.IsIn(PrimBox(*box)) &&
        (way.house == nullptr ||
         VolumeOf(PrimBox(*box)) > VolumeOf(PrimBox(*way.house)))) {
      way.house = box;
    }
  }
  if (way.house == nullptr) return;
  const auto [behind, ahead] =
      Pierce(PrimBox(*way.house), way.sill + (kUpward * (way.height / 2)),
             way.out, kLeafSlack)
          .value_or(std::pair(0.0, 0.0));
  if (ahead > -behind) way.out = way.out * -1;
  way.depth = std::max(0.0, std::min(ahead, -behind));
}

std::vector<Doorway> DoorwaysAmong(
    const std::map<std::string, v1::Solid>& solids) {
  std::vector<const v1::SolidBox*> rough;
  std::vector<Doorway> ways;
  for (const auto& [id, solid] : solids) {
    for (const v1::SolidBox& box : solid.boxes()) {
      if (!solid.door()) {
        if (box.rough()) rough.push_back(&box);
      } else if (const std::optional<Doorway> way = DoorwayOf(PrimBox(box))) {
        ways.push_back(*way);
      }
    }
  }
  for (Doorway& way : ways) FindHouse(rough, way);
  std::erase_if(ways, [](const Doorway& way) { return way.house == nullptr; });
  for (Doorway& way : ways) {
    way.leads_outdoors =
        way.depth <= kDeepestEaves ||
        absl::c_none_of(ways, [&](const Doorway& other) {
          return other.house == way.house && other.depth < way.depth;
        });
  }
  return ways;
}

// The part of a face where `Dot(point, normal) <= limit`.
Face Clip(const Face& face, Vec3 normal, double limit) {
  Face part;
  for (size_t i = 0; i < face.size(); ++i) {
    const Vec3 a = face[i];
    const Vec3 b = face[(i + 1) % face.size()];
    const double over_a = Dot(a, normal) - limit;
    const double over_b = Dot(b, normal) - limit;
    if (over_a <= 0) part.push_back(a);
    if (over_a * over_b < 0) {
      part.push_back(a + ((b - a) * (over_a / (over_a - over_b))));
    }
  }
  return part;
}

std::vector<Face> CutOpen(const std::vector<Face>& faces, const Doorway& way) {
  // The sides of the hole, and how far from the sill each is.
  const std::pair<Vec3, double> sides[] = {
      {way.out, way.leads_outdoors ? way.depth + kApproach : kLeafSlack},
      {way.out * -1, 2 * kLeafSlack},
      {way.across(), way.width / 2},
      {way.across() * -1, way.width / 2},
      {kUpward, std::max(way.height, kLeastHeight)},
      {kUpward * -1, -0.05}};
  std::vector<Face> kept;
  for (const Face& face : faces) {
    std::vector<Face> beside;
    Face within = face;
    for (const auto& [normal, metres] : sides) {
      const double limit = Dot(way.sill, normal) + metres;
      beside.push_back(Clip(within, normal * -1, -limit));
      within = Clip(within, normal, limit);
    }
    if (within.size() < 3) beside = {face};
    std::erase_if(beside, [](const Face& part) { return part.size() < 3; });
    kept.insert(kept.end(), beside.begin(), beside.end());
  }
  return kept;
}

// The house's floor, the walls of the passage, and steps up to it.
std::vector<Face> EntranceOf(const Doorway& way,
                             const agents::Terrain& terrain) {
  const PrimBox house(*way.house);
  auto [u, v, up] = Upright(house);
  u.z = v.z = 0;
  if (u.x * v.y < u.y * v.x) std::swap(u, v);
  const Vec3 middle = {house.centre.x, house.centre.y, way.sill.z};
  std::vector<Face> faces = {
      {middle - u - v, middle + u - v, middle + u + v, middle - u + v}};

  const Vec3 side = way.across() * (way.width / 2);
  const Vec3 mouth = way.sill + (way.out * way.depth);
  const Vec3 top = kUpward * way.height;
  for (const Vec3 jamb : {side, side * -1}) {
    faces.push_back({way.sill + jamb, mouth + jamb, mouth + jamb + top,
                     way.sill + jamb + top});
  }

  const Vec3 before = mouth + way.out;
  const double drop = mouth.z - terrain.HeightAt(before.x, before.y);
  if (drop > kLowestSteps && drop < kHighestSteps) {
    const Vec3 foot = mouth + (way.out * (2 * drop)) - (kUpward * drop);
    // Wider than the hole, since paths keep away from an edge.
    const Vec3 edge = side + (way.across() * kLeafSlack);
    faces.push_back({mouth - edge, foot - edge, foot + edge, mouth + edge});
  }
  return faces;
}

// A part of a house with room for people in its box, such as the mesh of all
// its window frames or inner walls, is mostly air.
bool IsLining(const v1::SolidBox& part, const Doorway& way) {
  const PrimBox box(part);
  const PrimBox house(*way.house);
  const std::array<Vec3, 3> axes = Upright(box);
  return LengthOf(axes[0]) > 1 && LengthOf(axes[2]) > 0.5 &&
         VolumeOf(box) < VolumeOf(house) &&
         Pierce(house, box.centre, kUpward, /*slack=*/0).has_value();
}

std::vector<Face> OpenedFacesOf(const v1::Solid& solid,
                                const std::vector<Doorway>& all_ways,
                                const agents::Terrain& terrain) {
  std::vector<Doorway> ways;
  for (const Doorway& way : all_ways) {
    if (absl::c_any_of(solid.boxes(), [&](const v1::SolidBox& box) {
          return box.rough() && way.IsIn(PrimBox(box));
        })) {
      ways.push_back(way);
    }
  }
  std::vector<Face> all;
  const auto add = [&](const std::vector<Face>& faces) {
    all.insert(all.end(), faces.begin(), faces.end());
  };
  for (const v1::SolidBox& box : solid.boxes()) {
    std::vector<Face> faces = FacesOf(box);
    for (const Doorway& way : ways) {
      if (!box.rough()) break;
      faces = IsLining(box, way) ? std::vector<Face>() : CutOpen(faces, way);
      if (way.house == &box && way.leads_outdoors) {
        add(EntranceOf(way, terrain));
      }
    }
    add(faces);
  }
  return all;
}

}  // namespace

std::vector<agents::TriangleShape> ShapesWithDoorways(
    const std::map<std::string, v1::Solid>& solids,
    const agents::Terrain& terrain) {
  const std::vector<Doorway> ways = DoorwaysAmong(solids);
  std::vector<agents::TriangleShape> shapes;
  for (const auto& [id, solid] : solids) {
    if (solid.door()) continue;
    agents::TriangleShape& shape = shapes.emplace_back();
    shape.name = solid.display_name();
    for (const Face& face : OpenedFacesOf(solid, ways, terrain)) {
      for (size_t i = 2; i < face.size(); ++i) {
        shape.triangles.push_back({face[0], face[i - 1], face[i]});
      }
    }
  }
  return shapes;
}

}  // namespace agora::bridge
