#include "agents/space/path_finder.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "agents/space/levels.h"
#include "agents/space/polygon_map.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

// How far from a point a path to it may end.
constexpr Reach kArrivalReach = {0.5, 1.5};

// How far above or below an area a random point may be.
constexpr double kFloorSlack = 2;

absl::Status InTheWay(absl::string_view obstacle) {
  return absl::FailedPreconditionError(
      absl::StrCat(obstacle, " is in the way"));
}

absl::StatusOr<Footing> FindStart(const NavMesh& mesh,
                                  const PolygonMap& polygons, Vec3 from) {
  if (const auto start = polygons.Nearest(from, kStartReach)) return *start;
  return InTheWay(mesh.ObstacleAt(from));
}

// Where the line between two islands last leaves the smaller one, which is the
// one that is shut in.
Vec3 FindBarrier(const PolygonMap& polygons, Footing inside, Footing outside) {
  if (polygons.IslandArea(polygons.IslandOf(inside.polygon)) >
      polygons.IslandArea(polygons.IslandOf(outside.polygon))) {
    std::swap(inside, outside);
  }
  constexpr double kPace = 0.25;
  const int island = polygons.IslandOf(inside.polygon);
  const Vec3 ahead = Turned({1, 0, 0}, HeadingTo(inside.point, outside.point));
  const double length = GroundDistance(inside.point, outside.point);
  Vec3 last = inside.point;
  for (int paces = 1; paces * kPace < length; ++paces) {
    Vec3 probe = inside.point + (ahead * (paces * kPace));
    probe.z = last.z;
    if (const auto on = polygons.Nearest(probe, {0.01, kBodyHeight}, island)) {
      last = on->point;
    }
  }
  return last + (ahead * kBodyRadius);
}

// The nearest point to `target` that can be walked to from `start`.
absl::StatusOr<Footing> FindGoal(const NavMesh& mesh,
                                 const PolygonMap& polygons,
                                 const Footing& start, Vec3 target,
                                 Reach reach) {
  const int island = polygons.IslandOf(start.polygon);
  if (const auto goal = polygons.Nearest(target, reach, island)) return *goal;
  const std::optional<Footing> cut_off = polygons.Nearest(target, reach);
  return InTheWay(mesh.ObstacleAt(
      cut_off ? FindBarrier(polygons, *cut_off, start) : target));
}

// The same for a point that is meant to be on a floor.
absl::StatusOr<Footing> FindArrival(const NavMesh& mesh,
                                    const PolygonMap& polygons,
                                    const Footing& start, Vec3 target) {
  absl::StatusOr<Footing> goal =
      FindGoal(mesh, polygons, start, target, kArrivalReach);
  if (goal.ok()) return goal;
  if (const auto off = OffTheFloor(mesh.geometry(), target)) {
    return absl::FailedPreconditionError(absl::StrCat("the spot is ", *off));
  }
  return goal;
}

// Where a walk to `target` starts on the mesh. One who has landed on top of a
// piece of furniture jumps off it.
absl::StatusOr<Footing> FindStartToward(const NavMesh& mesh,
                                        const PolygonMap& polygons, Vec3 from,
                                        Vec3 target, Reach reach) {
  constexpr double kLargestFurnitureArea = 20;
  constexpr Reach kJumpReach = {4, 2.5};
  ASSIGN_OR_RETURN(const Footing start, FindStart(mesh, polygons, from));
  const int island = polygons.IslandOf(start.polygon);
  if (polygons.IslandArea(island) > kLargestFurnitureArea ||
      polygons.Nearest(target, reach, island)) {
    return start;
  }
  const std::optional<Footing> goal = polygons.Nearest(target, reach);
  if (!goal) return start;
  const std::optional<Footing> floor =
      polygons.Nearest(from, kJumpReach, polygons.IslandOf(goal->polygon));
  return floor && floor->point.z < start.point.z - kBodyStep ? *floor : start;
}

// The point between `outside` and `inside` that is `radius` from `centre`.
Vec3 EntryIntoCircle(Vec3 outside, Vec3 inside, Vec3 centre, double radius) {
  const Vec3 local = Turned(centre - outside, -HeadingTo(outside, inside));
  const double half_chord =
      std::sqrt(std::max(0.0, (radius * radius) - (local.y * local.y)));
  const double fraction =
      (local.x - half_chord) / GroundDistance(outside, inside);
  return outside + ((inside - outside) * std::clamp(fraction, 0.0, 1.0));
}

// The first of the points that `draw` gives which is on the island of `from`.
absl::StatusOr<Vec3> DrawPoint(const NavMesh& mesh, const PolygonMap& polygons,
                               Vec3 from, Vec3 centre, Reach sure_reach,
                               absl::FunctionRef<Vec3()> draw) {
  constexpr int kDraws = 24;
  ASSIGN_OR_RETURN(const Footing start, FindStart(mesh, polygons, from));
  const int island = polygons.IslandOf(start.polygon);
  for (int i = 0; i < kDraws; ++i) {
    if (const auto on =
            polygons.Nearest(draw(), {0, sure_reach.up_or_down}, island)) {
      return on->point;
    }
  }
  ASSIGN_OR_RETURN(const Footing goal,
                   FindGoal(mesh, polygons, start, centre, sure_reach));
  return goal.point;
}

}  // namespace

// Detour's A* and its scratch space, which starts small and grows at need.
class PathFinder::Search {
 public:
  explicit Search(const PolygonMap& polygons) : polygons_(polygons) {}

  // The corners between two footings on one island, with both ends.
  absl::StatusOr<Path> Corners(const Footing& start, const Footing& goal) {
    if (LeadsStraightTo(start, goal.point))
      return Path{start.point, goal.point};
    const RecastPoint from = ToRecast(start.point);
    const RecastPoint to = ToRecast(goal.point);
    int length = 0;
    while (corridor_.empty() ||
           query_.findPath(start.polygon, goal.polygon, from.data(), to.data(),
                           &polygons_.filter(), corridor_.data(), &length,
                           static_cast<int>(corridor_.size())) != DT_SUCCESS) {
      RETURN_IF_ERROR(Grow());
    }

    const int most_corners = length + 2;
    corners_.resize(3 * most_corners);
    corner_polygons_.resize(most_corners);
    int count = 0;
    query_.findStraightPath(from.data(), to.data(), corridor_.data(), length,
                            corners_.data(), nullptr, corner_polygons_.data(),
                            &count, most_corners);

    // A* measures between the middles of edges, so its corridor may bend round
    // the corner of a polygon in open ground. No one would walk that way.
    Path path = {start.point};
    Footing last = start;
    for (int i = 1; i + 1 < count; ++i) {
      if (LeadsStraightTo(last, FromRecast(&corners_[3 * (i + 1)]))) continue;
      last = {FromRecast(&corners_[3 * i]), corner_polygons_[i]};
      path.push_back(last.point);
    }
    path.push_back(goal.point);
    return path;
  }

 private:
  bool LeadsStraightTo(const Footing& from, Vec3 to) const {
    const Vec3 end = polygons_.Slide(from, to).point;
    return GroundDistance(end, to) < 0.01 && std::abs(end.z - to.z) < kBodyStep;
  }

  absl::Status Grow() {
    constexpr int kFewestNodes = 256;
    constexpr int kMostNodes = 65535;
    const int had = static_cast<int>(corridor_.size());
    const int nodes = std::clamp(2 * had, kFewestNodes, kMostNodes);
    if (nodes == had ||
        dtStatusFailed(query_.init(&polygons_.detour(), nodes))) {
      return absl::ResourceExhaustedError("the way is too long to search");
    }
    corridor_.resize(nodes);
    return absl::OkStatus();
  }

  const PolygonMap& polygons_;
  dtNavMeshQuery query_;
  std::vector<dtPolyRef> corridor_;
  std::vector<float> corners_;
  std::vector<dtPolyRef> corner_polygons_;
};

PathFinder::PathFinder(std::shared_ptr<const NavMesh> mesh)
    : mesh_(std::move(mesh)),
      search_(std::make_unique<Search>(*mesh_->polygons_)) {}

PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

absl::StatusOr<Path> PathFinder::PathTo(Vec3 from, Vec3 to) {
  const PolygonMap& polygons = *mesh_->polygons_;
  ASSIGN_OR_RETURN(const Footing start,
                   FindStartToward(*mesh_, polygons, from, to, kArrivalReach));
  ASSIGN_OR_RETURN(const Footing goal,
                   FindArrival(*mesh_, polygons, start, to));
  ASSIGN_OR_RETURN(Path path, search_->Corners(start, goal));
  path.erase(path.begin());
  return path;
}

absl::Status PathFinder::CheckWay(Vec3 from, Vec3 to) const {
  const PolygonMap& polygons = *mesh_->polygons_;
  ASSIGN_OR_RETURN(const Footing start,
                   FindStartToward(*mesh_, polygons, from, to, kArrivalReach));
  return FindArrival(*mesh_, polygons, start, to).status();
}

absl::StatusOr<Path> PathFinder::PathToWithin(Vec3 from, Vec3 target,
                                              double distance) {
  const PolygonMap& polygons = *mesh_->polygons_;
  const double across = std::max(kArrivalReach.across, distance);
  const Reach reach = {across, across + kBodyHeight};
  ASSIGN_OR_RETURN(const Footing start,
                   FindStartToward(*mesh_, polygons, from, target, reach));
  ASSIGN_OR_RETURN(const Footing goal,
                   FindGoal(*mesh_, polygons, start, target, reach));
  ASSIGN_OR_RETURN(Path path, search_->Corners(start, goal));

  // Only the last stretch is cut off: an earlier one may be near enough too,
  // but behind a wall or on another floor.
  const auto is_near = [&](Vec3 point) {
    return GroundDistance(point, target) <= distance;
  };
  while (path.size() > 1 && is_near(path.back())) {
    const Vec3 before = path[path.size() - 2];
    const Vec3 stop = is_near(before) ? before
                                      : EntryIntoCircle(before, path.back(),
                                                        target, distance);
    if (std::abs(stop.z - goal.point.z) > kBodyHeight) break;
    if (stop != before) {
      // The floor need not slope evenly from one corner to the next.
      const auto floor = polygons.Nearest(stop, {0.05, kBodyHeight / 2},
                                          polygons.IslandOf(goal.polygon));
      path.back() = {stop.x, stop.y, floor ? floor->point.z : stop.z};
      break;
    }
    path.pop_back();
  }
  if (path.size() > 1) path.erase(path.begin());
  return path;
}

absl::StatusOr<Vec3> PathFinder::RandomPointIn(Vec3 from, Vec3 centre,
                                               Vec3 size, double heading,
                                               Random& random) const {
  const Reach inside = {std::min(size.x, size.y) / 2,
                        (size.z / 2) + kFloorSlack};
  return DrawPoint(*mesh_, *mesh_->polygons_, from, centre, inside, [&] {
    return centre + Turned({size.x * random.Between(-0.5, 0.5),
                            size.y * random.Between(-0.5, 0.5)},
                           heading);
  });
}

absl::StatusOr<Vec3> PathFinder::RandomPointNear(Vec3 from, Vec3 centre,
                                                 double radius,
                                                 Random& random) const {
  const Reach inside = {radius, std::max(radius, kFloorSlack)};
  return DrawPoint(*mesh_, *mesh_->polygons_, from, centre, inside, [&] {
    const double out = radius * std::sqrt(random.Fraction());
    return centre + Turned({out, 0}, random.Between(0, 2 * std::numbers::pi));
  });
}

}  // namespace agora::agents
