#include "bridge/interface_unit/prim_faces.h"

#include <cmath>
#include <numbers>

#include "agents/space/messages.h"

namespace agora::bridge {
namespace {

constexpr int kSidesOfACylinder = 16;

// The point that lies `share` of the way round an outline, anticlockwise. The
// simulator starts a circle on the x axis, and a square at (-1, -1).
Vec3 OnOutline(bool round, double share) {
  if (round) return Turned({1, 0, 0}, share * 2 * std::numbers::pi);
  const double side = std::floor(share * 4);
  return Turned({(((share * 4) - side) * 2) - 1, -1, 0},
                side * std::numbers::pi / 2);
}

std::vector<Vec3> OutlineOf(const v1::PrimProfile& profile) {
  const int sides = profile.round() ? kSidesOfACylinder : 4;
  std::vector<Vec3> points = {OnOutline(profile.round(), profile.cut_begin())};
  for (int corner = 1; corner < sides; ++corner) {
    const double share = static_cast<double>(corner) / sides;
    if (share > profile.cut_begin() && share < profile.cut_end()) {
      points.push_back(OnOutline(profile.round(), share));
    }
  }
  points.push_back(OnOutline(profile.round(), profile.cut_end()));
  return points;
}

}  // namespace

PrimBox::PrimBox(const v1::SolidBox& box)
    : centre(agents::FromMessage(box.centre())),
      axes{agents::FromMessage(box.forward()), agents::FromMessage(box.left()),
           agents::FromMessage(box.up())} {}

std::vector<Face> FacesOf(const v1::SolidBox& box) {
  v1::PrimProfile profile = box.profile();
  if (!box.has_profile()) profile.set_cut_end(1);
  const double hollow = profile.hollow();
  const bool is_cut = profile.cut_begin() > 0 || profile.cut_end() < 1;
  const PrimBox prim(box);
  const auto low = [&](Vec3 point) { return prim.At(point.x, point.y, -1); };
  const auto high = [&](Vec3 point) { return prim.At(point.x, point.y, 1); };

  std::vector<Face> faces;
  // Its outside is on the right of the way from `a` to `b`.
  const auto add_wall = [&](Vec3 a, Vec3 b) {
    faces.push_back({low(a), low(b), high(b), high(a)});
  };
  const auto add_ends = [&](const std::vector<Vec3>& corners) {
    Face top;
    Face bottom;
    for (const Vec3 corner : corners) {
      top.push_back(high(corner));
      bottom.insert(bottom.begin(), low(corner));
    }
    faces.insert(faces.end(), {top, bottom});
  };

  const std::vector<Vec3> outline = OutlineOf(profile);
  for (size_t i = 1; i < outline.size(); ++i) {
    const Vec3 a = outline[i - 1];
    const Vec3 b = outline[i];
    add_wall(a, b);
    if (hollow > 0) {
      add_wall(b * hollow, a * hollow);
      add_ends({a, b, b * hollow, a * hollow});
    } else if (is_cut) {
      add_ends({a, b, Vec3{}});
    }
  }
  if (is_cut) {
    add_wall(outline.front() * hollow, outline.front());
    add_wall(outline.back(), outline.back() * hollow);
  } else if (hollow == 0) {
    add_ends({outline.begin(), outline.end() - 1});
  }
  return faces;
}

}  // namespace agora::bridge
