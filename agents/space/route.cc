#include "agents/space/route.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "agents/space/tile_builder.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

constexpr double kPaceMetres = 0.5;

// What is further than this above or below the feet is on another floor.
constexpr double kHeadMetres = 1.9;

// Positive if `point` is to the left of the line.
double SideOf(const Segment& line, Vec3 point) {
  const Vec3 along = line.to - line.from;
  const Vec3 out = point - line.from;
  return (along.x * out.y) - (along.y * out.x);
}

// The point of `leg` that is nearest to `line` on the map.
Vec3 NearestTo(const Segment& line, const Segment& leg) {
  const double before = SideOf(line, leg.from);
  const double after = SideOf(line, leg.to);
  if (before * after < 0 && SideOf(leg, line.from) * SideOf(leg, line.to) < 0) {
    return leg.from + ((leg.to - leg.from) * (before / (before - after)));
  }
  return std::ranges::min(
      {leg.from, leg.to, NearestOnSegment(line.from, leg.from, leg.to),
       NearestOnSegment(line.to, leg.from, leg.to)},
      {}, [&](Vec3 point) {
        return GroundDistanceToSegment(point, line.from, line.to);
      });
}

// The four ways to turn closely round an end of a line, as two corners each.
std::vector<Path> HairpinsRound(const Segment& line) {
  constexpr double kBeyondMetres = 0.1;
  constexpr double kAsideMetres = 0.45;
  std::vector<Path> hairpins;
  if (line.from == line.to) return hairpins;
  for (const auto& [root, tip] : {line, Segment{line.to, line.from}}) {
    const double heading = HeadingTo(root, tip);
    const Vec3 left = tip + Turned({kBeyondMetres, kAsideMetres}, heading);
    const Vec3 right = tip + Turned({kBeyondMetres, -kAsideMetres}, heading);
    hairpins.push_back({left, right});
    hairpins.push_back({right, left});
  }
  return hairpins;
}

// The shortest path that visits the `stops` in order.
absl::StatusOr<Path> PathThrough(PathFinder& finder, Vec3 from,
                                 const Path& stops) {
  Path path;
  for (const Vec3 stop : stops) {
    ASSIGN_OR_RETURN(const Path leg,
                     finder.PathTo(path.empty() ? from : path.back(), stop));
    path.insert(path.end(), leg.begin(), leg.end());
  }
  return path;
}

}  // namespace

Obstacle LeafOf(const Box& door) {
  // Its ends are passed a shoulder away. Its face may be brushed, or no way
  // would be left beside a door that stands open in its doorway.
  constexpr double kShoulderMetres = 0.3;
  constexpr double kBrushMetres = 0.05;
  const double half =
      (std::max(door.size.x, door.size.y) / 2) + kShoulderMetres;
  const Vec3 reach = Turned(
      door.size.x > door.size.y ? Vec3{half, 0} : Vec3{0, half}, door.heading);
  return {{door.base() - reach, door.base() + reach}, kBrushMetres};
}

Route::Route(std::shared_ptr<const NavMesh> mesh, Vec3 start, const Path& path)
    : mesh_(std::move(mesh)), corners_{start}, places_{0} {
  for (const Vec3 corner : path) {
    places_.push_back(length() + GroundDistance(corners_.back(), corner));
    corners_.push_back(corner);
  }
}

Vec3 Route::At(double place) const {
  if (place <= 0) return corners_.front();
  if (place >= length()) return corners_.back();
  const size_t next =
      std::ranges::upper_bound(places_, place) - places_.begin();
  const Vec3 from = corners_[next - 1];
  const double fraction =
      (place - places_[next - 1]) / (places_[next] - places_[next - 1]);
  Vec3 point = from + ((corners_[next] - from) * fraction);
  // The floor rises and falls between corners.
  const NavMesh::Stride stride = mesh_->WalkStraight(from, point);
  if (!stride.blocked) point.z = stride.end.z;
  return point;
}

Path Route::UpTo(double place) const {
  Path path;
  for (size_t i = 1; i < corners_.size() && places_[i] < place; ++i) {
    path.push_back(corners_[i]);
  }
  if (place <= length()) path.push_back(At(place));
  return path;
}

std::vector<Vec3> Route::Paces(Stretch stretch) const {
  const double from = std::clamp(stretch.from, 0.0, length());
  const double metres = std::clamp(stretch.to, from, length()) - from;
  const int paces = std::max(1, static_cast<int>(metres / kPaceMetres));
  std::vector<Vec3> points;
  for (int i = 0; i <= paces; ++i) {
    points.push_back(At(from + (metres * i / paces)));
  }
  return points;
}

double Route::PlaceOf(Vec3 point, Stretch stretch) const {
  double best = stretch.from;
  double best_distance = HUGE_VAL;
  for (size_t i = 1; i < corners_.size() && places_[i - 1] < stretch.to; ++i) {
    if (places_[i] < stretch.from) continue;
    const Vec3 nearest = NearestOnSegment(point, corners_[i - 1], corners_[i]);
    if (GroundDistance(point, nearest) < best_distance) {
      best_distance = GroundDistance(point, nearest);
      best = places_[i - 1] + GroundDistance(corners_[i - 1], nearest);
    }
  }
  return std::clamp(best, stretch.from, stretch.to);
}

std::optional<double> Route::Meets(const Obstacle& obstacle,
                                   double from) const {
  const auto& [line, radius] = obstacle;
  for (size_t i = 1; i < corners_.size(); ++i) {
    const Vec3 nearest = NearestTo(line, {corners_[i - 1], corners_[i]});
    const double place =
        places_[i - 1] + GroundDistance(corners_[i - 1], nearest);
    if (place >= from &&
        GroundDistanceToSegment(nearest, line.from, line.to) < radius &&
        std::abs(At(place).z - line.from.z) < kHeadMetres) {
      return place;
    }
  }
  return std::nullopt;
}

std::vector<Route::Stretch> Route::NarrowStretches() const {
  // Less than this between two leaves no room to wait.
  constexpr double kShortestGapMetres = 5;
  const std::vector<Vec3> paces = Paces({0, length()});
  const double pace = length() / static_cast<double>(paces.size() - 1);
  std::vector<Stretch> stretches;
  for (size_t i = 0; i < paces.size(); ++i) {
    if (mesh_->PlayAt(paces[i], 2 * kPassingPlay) >= kPassingPlay) continue;
    const double place = pace * static_cast<double>(i);
    if (stretches.empty() || place > stretches.back().to + kShortestGapMetres) {
      stretches.push_back({place});
    }
    stretches.back().to = place;
  }
  return stretches;
}

std::vector<Vec3> Ring(Vec3 centre, double radius) {
  constexpr int kPoints = 12;
  std::vector<Vec3> points;
  points.reserve(kPoints);
  for (int i = 0; i < kPoints; ++i) {
    points.push_back(centre +
                     Turned({radius}, 2 * std::numbers::pi * i / kPoints));
  }
  return points;
}

std::optional<Path> PathAround(PathFinder& finder,
                               const std::shared_ptr<const NavMesh>& mesh,
                               Vec3 from, Vec3 to,
                               absl::Span<const Obstacle> obstacles,
                               double farthest) {
  std::optional<Path> best;
  double best_length = HUGE_VAL;
  const auto consider = [&](Path stops) {
    stops.push_back(to);
    absl::StatusOr<Path> path = PathThrough(finder, from, stops);
    if (!path.ok()) return;
    const Route route(mesh, from, *path);
    if (route.length() < best_length &&
        std::ranges::none_of(obstacles, [&](const Obstacle& obstacle) {
          return route.Meets(obstacle).has_value();
        })) {
      best_length = route.length();
      best = *std::move(path);
    }
  };

  // A search cannot be told of an obstacle, for the mesh is shared. So ways are
  // tried through points ever further from it.
  const Segment& last = obstacles.back().line;
  for (const double radius : {1.2, 2.0, 3.0, 5.0, 8.0, 13.0, 20.0, 32.0}) {
    if (best || radius > farthest) break;
    Path vias;
    for (const Vec3 point : Ring((last.from + last.to) * 0.5, radius)) {
      const std::optional<Vec3> via =
          mesh->NearestPoint(point, std::max(kBodyStep, radius / 2));
      if (via) consider({vias.emplace_back(*via)});
    }
    if (best) break;
    // From one point the way on may lead back past the obstacle.
    for (size_t i = 0; i < vias.size(); ++i) {
      const Vec3 next = vias[(i + 1) % vias.size()];
      consider({vias[i], next});
      consider({next, vias[i]});
    }
  }
  // No single point leads out of the nook behind an open door.
  for (const Path& hairpin : HairpinsRound(last)) consider(hairpin);
  return best;
}

}  // namespace agora::agents
