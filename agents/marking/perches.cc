#include "agents/marking/perches.h"

#include <algorithm>

#include "absl/algorithm/container.h"

namespace agora::agents {
namespace {

// A back or a headboard stands out by at least this.
constexpr double kLeastBackMetres = 0.12;

// What has no flat part, as a convex hull has not, is of the usual height.
Top TopOrGuess(const Site& site, double lowest, double highest) {
  constexpr double kHeadroomMetres = 0.7;
  constexpr double kUsualMetres = 0.45;
  if (auto top = site.LargestTop(lowest, highest, kHeadroomMetres)) return *top;
  Top top = {.extent = site.extent()};
  const double rim = site.extent().high.z;
  top.extent.low.z = top.extent.high.z = rim - site.floor() < 1.5 * kUsualMetres
                                             ? rim
                                             : site.floor() + kUsualMetres;
  return top;
}

// The side of `sides` that is higher than its opposite, if one is.
std::optional<Vec3> BackOf(const Site& site, const std::vector<Vec3>& sides) {
  const Vec3 back =
      std::ranges::max(sides, {}, [&](Vec3 side) { return site.Rise(side); });
  if (site.Rise(back) < kLeastBackMetres) return std::nullopt;
  return back;
}

bool HasTableAt(const Site& site, const Extent& seat, Vec3 side) {
  const Vec3 point = seat.middle() + (side * (HalfDepth(seat, side) + 0.55));
  return absl::c_any_of(site.others().LevelsAt(point), [&](const Level& level) {
    return level.flatness > 0.9 && level.z > seat.high.z + 0.1 &&
           level.z < seat.high.z + 0.6;
  });
}

Vec3 FrontOfSeat(const Site& site, const Extent& seat,
                 std::optional<Vec3> approach) {
  // The seat of a chair may be deeper than it is wide.
  const bool is_chair = std::max(seat.size().x, seat.size().y) < 1;
  const std::vector<Vec3> sides =
      is_chair ? std::vector(std::begin(kSides), std::end(kSides))
               : LongSides(seat);
  if (const auto back = BackOf(site, sides)) return *back * -1;
  if (approach) {
    return std::ranges::max(sides, {}, [&](Vec3 side) {
      return Along(side, *approach - seat.middle());
    });
  }
  for (const Vec3 side : sides) {
    if (HasTableAt(site, seat, side)) return side;
  }
  return site.MostOpen(seat, sides);
}

// Points across `top`, as many as have `width` each.
std::vector<Vec3> Abreast(const Top& top, Vec3 middle, Vec3 ahead, double width,
                          int count) {
  const Vec3 across = {-ahead.y, ahead.x};
  const double whole = 2 * HalfDepth(top.extent, across);
  const int places =
      static_cast<int>(std::clamp(whole / width, 1.0, 1.0 * count));
  std::vector<Vec3> points;
  for (int i = 0; i < places; ++i) {
    Vec3 point = middle + (across * (whole * (((i + 0.5) / places) - 0.5)));
    if (!top.points.empty()) {
      // A curved seat is not everywhere in its extent.
      const Vec3 on = std::ranges::min(top.points, {}, [&](Vec3 each) {
        return GroundDistance(each, point);
      });
      point =
          GroundDistance(on, point) > 0.1 ? on : Vec3{point.x, point.y, on.z};
    }
    points.push_back(point);
  }
  return points;
}

}  // namespace

std::vector<FoundPerch> FindSeats(const Site& site, int count,
                                  std::optional<Vec3> approach) {
  constexpr double kSeatWidthMetres = 0.65;
  constexpr double kHipsFromEdgeMetres = 0.25;
  const Top seat = TopOrGuess(site, /*lowest=*/0.1, /*highest=*/1);
  const Vec3 ahead = FrontOfSeat(site, seat.extent, approach);
  const double half = HalfDepth(seat.extent, ahead);
  const double from_edge = std::min(half, kHipsFromEdgeMetres);
  std::vector<FoundPerch> perches;
  for (const Vec3 point :
       Abreast(seat, seat.extent.middle() + (ahead * (half - from_edge)), ahead,
               kSeatWidthMetres, count)) {
    perches.push_back(
        {point, ahead, point + (ahead * (from_edge + Site::kElbowRoomMetres))});
  }
  return perches;
}

std::vector<FoundPerch> FindBerths(const Site& site, int count) {
  constexpr double kBerthWidthMetres = 0.7;
  const Top bed = TopOrGuess(site, /*lowest=*/-0.2, /*highest=*/1.2);
  std::vector<Vec3> ends;
  for (const Vec3 side : LongSides(bed.extent))
    ends.push_back({side.y, side.x});
  const std::optional<Vec3> head = BackOf(site, ends);
  const Vec3 feet = head ? *head * -1 : site.MostOpen(bed.extent, ends);
  const Vec3 across = {-feet.y, feet.x};
  std::vector<FoundPerch> perches;
  for (const Vec3 point :
       Abreast(bed, bed.extent.middle(), feet, kBerthWidthMetres, count)) {
    const double offset = Along(across, point - bed.extent.middle());
    const Vec3 side = std::abs(offset) > 0.1
                          ? across * std::copysign(1, offset)
                          : site.MostOpen(bed.extent, {across, across * -1});
    const double out = HalfDepth(bed.extent, side) + Site::kElbowRoomMetres;
    perches.push_back({point, feet, bed.extent.middle() + (side * out)});
  }
  return perches;
}

}  // namespace agora::agents
