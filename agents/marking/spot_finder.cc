#include "agents/marking/spot_finder.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>
#include <string>

#include "absl/algorithm/container.h"
#include "agents/marking/perches.h"
#include "agents/marking/site.h"
#include "agents/space/messages.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

using Way = SpotRule::Way;

// Between two people who stand, two who only pass on their way to a seat, and
// two things.
constexpr double kShouldersMetres = 0.9;
constexpr double kPassingMetres = 0.5;
constexpr double kThingsMetres = 0.35;

// Even a bed with a canopy is lower, so the storey below is not its floor.
constexpr double kTallestSeatMetres = 2.7;

Box BoxOf(const v1::Entity& object) {
  return {FromMessage(object.position()), FromMessage(object.size()),
          object.heading_radians()};
}

bool IsNamed(const v1::Spot& spot, const SpotRule& rule) {
  return FoldCase(spot.name()) == FoldCase(rule.name);
}

class SpotFinder {
 public:
  SpotFinder(const IndexedMesh& region, const std::vector<SpotRule>& rules,
             v1::Entity& object)
      : rules_(rules),
        object_(object),
        site_(region, BoxOf(object), object.display_name(),
              absl::c_any_of(rules, std::mem_fn(&SpotRule::has_perch))
                  ? kTallestSeatMetres
                  : HUGE_VAL),
        top_(site_.LargestTop(/*lowest=*/0.25, /*highest=*/1.5,
                              /*headroom=*/0.4)) {}

  void AddGiven(const GivenSpot& given) {
    const auto rule = absl::c_find_if(rules_, [&](const SpotRule& each) {
      return FoldCase(each.name) == FoldCase(given.name);
    });
    Vec3 point = site_.Grounded({given.x, given.y});
    const Way way = rule == rules_.end() ? Way::kAround : rule->way;
    if (way == Way::kTop && top_) point.z = top_->extent.middle().z;
    if (given.z) point.z = site_.box().low.z + *given.z;
    if (way == Way::kFront) front_ = SideOf(point);
    if (way == Way::kBehind) front_ = SideOf(point) * -1;
    Add(given.name, point, site_.extent().middle() - point);
  }

  void AddEnds() {
    const Vec3 side = LongSides(site_.box()).front();
    const Vec3 along = {side.y, side.x};
    for (const Vec3 end : {along, along * -1}) {
      const Vec3 point = end * HalfDepth(site_.box(), end);
      const std::vector<Vec3> floors =
          site_.Within({point + Vec3{-0.6, -0.6, site_.box().low.z},
                        point + Vec3{0.6, 0.6, site_.box().high.z}});
      Add("end",
          {point.x, point.y, floors.empty() ? site_.floor() : floors[0].z},
          end * -1);
    }
  }

  void Find(const SpotRule& rule) {
    if (rule.count == 0) return;
    switch (rule.way) {
      case Way::kSit:
      case Way::kLie:
        return FindApproaches(rule);
      case Way::kFront:
        return FindAtSide(rule, Front());
      case Way::kBehind:
        return FindAtSide(rule, Front() * -1);
      case Way::kAround:
        return FindAround(rule);
      case Way::kInside:
      case Way::kUnder:
        return FindWithin(rule);
      case Way::kTop:
        return FindOnTop(rule);
      case Way::kHanging:
        return FindHanging(rule);
    }
  }

  // Each of the rule's spots takes the nearest perch that is left.
  void AddPerches(const SpotRule& rule) {
    std::vector<v1::Spot*> spots;
    for (v1::Spot& spot : *object_.mutable_spots()) {
      if (IsNamed(spot, rule) && !spot.has_perch()) spots.push_back(&spot);
    }
    if (spots.empty() || !rule.has_perch()) return;
    std::vector<FoundPerch> perches =
        Perches(rule, static_cast<int>(spots.size()), PlaceOf(*spots[0]));
    for (v1::Spot* spot : spots) {
      if (perches.empty()) return;
      const auto nearest =
          std::ranges::min_element(perches, {}, [&](const FoundPerch& perch) {
            return GroundDistance(perch.position, PlaceOf(*spot));
          });
      SetPerch(rule, *nearest, *spot);
      perches.erase(nearest);
    }
  }

 private:
  // What people step up to: a booth's counter rather than its walls.
  const Extent& counter() const { return top_ ? top_->extent : site_.extent(); }

  Vec3 PlaceOf(const v1::Spot& spot) const {
    return site_.FromRegion(FromMessage(spot.position()));
  }

  Vec3 SideOf(Vec3 point) const {
    return std::ranges::max(kSides, {}, [&](Vec3 side) {
      return Along(side, point - counter().middle()) -
             HalfDepth(counter(), side);
    });
  }

  // The side that the counter is at, or else the one with most room.
  Vec3 Front() {
    constexpr double kOffCentreMetres = 0.3;
    if (front_) return *front_;
    const std::vector<Vec3> sides = LongSides(counter());
    for (const Vec3 side : sides) {
      if (Along(side, counter().middle() - site_.extent().middle()) >
          kOffCentreMetres) {
        return front_.emplace(side);
      }
    }
    return front_.emplace(site_.MostOpen(counter(), sides));
  }

  v1::Spot& Add(const std::string& name, Vec3 point, Vec3 ahead) {
    v1::Spot& spot = *object_.add_spots();
    spot.set_name(name);
    ToMessage(site_.ToRegion(point), spot.mutable_position());
    spot.set_heading_radians(HeadingOf(ahead));
    return spot;
  }

  double HeadingOf(Vec3 ahead) const {
    return HeadingTo({}, Turned(ahead, site_.heading()));
  }

  void SetPerch(const SpotRule& rule, const FoundPerch& found,
                v1::Spot& spot) const {
    v1::Perch& perch = *spot.mutable_perch();
    ToMessage(site_.ToRegion(found.position), perch.mutable_position());
    perch.set_heading_radians(HeadingOf(found.ahead));
    perch.set_lying(rule.way == Way::kLie);
  }

  // The one of `points` that is nearest to `ideal` and clear of other spots.
  // The first spot of a rule is `ideal` itself if there is no other.
  std::optional<Vec3> Choose(const std::vector<Vec3>& points, Vec3 ideal,
                             double apart, bool is_first) const {
    std::vector<Vec3> taken;
    for (const v1::Spot& spot : object_.spots()) taken.push_back(PlaceOf(spot));
    std::optional<Vec3> best;
    for (const Vec3 point : points) {
      if (best &&
          GroundDistance(point, ideal) > GroundDistance(*best, ideal) - 1e-3) {
        continue;
      }
      if (absl::c_none_of(taken, [&](Vec3 other) {
            return GroundDistance(point, other) < apart &&
                   std::abs(point.z - other.z) < 0.2 + (apart / 4);
          })) {
        best = point;
      }
    }
    if (best || !is_first) return best;
    if (points.empty()) return site_.Grounded(ideal);
    return std::ranges::min(
        points, {}, [&](Vec3 point) { return GroundDistance(point, ideal); });
  }

  // Adds a spot near each of `ideals`, from which one faces `faced`.
  void Stand(const SpotRule& rule, const std::vector<Vec3>& points,
             const std::vector<Vec3>& ideals, const Extent& faced) {
    for (const Vec3& ideal : ideals) {
      const std::optional<Vec3> point =
          Choose(points, ideal, kShouldersMetres, &ideal == ideals.data());
      if (point) Add(rule.name, *point, faced.Nearest(*point) - *point);
    }
  }

  // `count` points round `middle`, starting at the front.
  std::vector<Vec3> Circle(Vec3 middle, double radius, int count) {
    std::vector<Vec3> points;
    points.reserve(count);
    for (int i = 0; i < count; ++i) {
      points.push_back(
          middle + Turned(Front() * radius, 2 * std::numbers::pi * i / count));
    }
    return points;
  }

  std::vector<FoundPerch> Perches(const SpotRule& rule, int count,
                                  std::optional<Vec3> approach) const {
    return rule.way == Way::kSit ? FindSeats(site_, count, approach)
                                 : FindBerths(site_, count);
  }

  void FindApproaches(const SpotRule& rule) {
    const std::vector<Vec3> points = site_.Around(site_.extent());
    const std::vector<FoundPerch> perches = Perches(rule, rule.count, {});
    for (const FoundPerch& perch : perches) {
      const std::optional<Vec3> point = Choose(
          points, perch.approach, kPassingMetres, &perch == perches.data());
      if (!point) continue;
      const Vec3 ahead =
          rule.way == Way::kSit ? perch.ahead : perch.position - *point;
      SetPerch(rule, perch, Add(rule.name, *point, ahead));
    }
  }

  void FindAtSide(const SpotRule& rule, Vec3 side) {
    const Vec3 middle =
        counter().middle() +
        (side * (HalfDepth(counter(), side) + Site::kElbowRoomMetres));
    std::vector<Vec3> ideals;
    ideals.reserve(rule.count);
    for (int i = 0; i < rule.count; ++i) {
      ideals.push_back(middle + (Vec3{-side.y, side.x} *
                                 (1.1 * (i - ((rule.count - 1) / 2.0)))));
    }
    std::vector<Vec3> points = site_.Around(counter());
    if (points.empty()) points = site_.Around(site_.extent());
    Stand(rule, points, ideals, counter());
  }

  void FindAround(const SpotRule& rule) {
    const Extent& extent = site_.extent();
    std::vector<Vec3> ideals =
        Circle(extent.middle(), Distance(extent.size(), {}), rule.count);
    for (Vec3& ideal : ideals) {
      ideal = extent.Grown(Site::kElbowRoomMetres).Nearest(ideal);
    }
    Stand(rule, site_.Around(extent), ideals, extent);
  }

  void FindWithin(const SpotRule& rule) {
    constexpr double kFromMiddleMetres = 1;
    // A house's middle part has no eaves, and a tree's trunk may be thin.
    const Extent& box = site_.box();
    const Vec3 half = {std::max(1.5, 0.3 * box.size().x),
                       std::max(1.5, 0.3 * box.size().y), box.size().z / 2};
    Vec3 middle = box.middle();
    const std::vector<Vec3> points =
        site_.Within({middle - half, middle + half});
    if (points.empty()) return FindAround(rule);
    if (rule.way == Way::kUnder) middle = site_.extent().middle();
    Stand(rule, points, Circle(middle, kFromMiddleMetres, rule.count),
          {middle, middle});
  }

  // Without a flat top, things go on the ground before a solid object, and at
  // the height of a table in a phantom one.
  std::vector<Vec3> ShelfPoints() {
    constexpr double kEdgeMetres = 0.1;
    constexpr double kTableMetres = 0.9;
    std::vector<Vec3> points = top_ ? top_->points : counter().Grid(0.1);
    const Extent inner = counter().Grown(-kEdgeMetres);
    std::erase_if(points, [&](Vec3 point) {
      const bool is_at_edge =
          (inner.size().x > 0.1 &&
           (point.x < inner.low.x || point.x > inner.high.x)) ||
          (inner.size().y > 0.1 &&
           (point.y < inner.low.y || point.y > inner.high.y));
      return is_at_edge ||
             (top_ && site_.others().Blocks(point + Vec3{0, 0, 0.02},
                                            point + Vec3{0, 0, 0.6}));
    });
    if (top_) return points;
    const double rim = counter().high.z;
    const bool is_low = rim < site_.floor() + kTableMetres;
    for (Vec3& point : points) {
      point.z =
          is_low ? std::max(rim, site_.floor()) : site_.floor() + kTableMetres;
      if (is_low || !site_.is_solid()) continue;
      const double out = HalfDepth(counter(), Front()) + 0.2;
      point = point +
              (Front() * (out - Along(Front(), point - counter().middle())));
      point.z = site_.floor();
    }
    return points;
  }

  void FindOnTop(const SpotRule& rule) {
    const std::vector<Vec3> points = ShelfPoints();
    for (int i = 0; i < rule.count; ++i) {
      const std::optional<Vec3> point =
          Choose(points, counter().middle(), kThingsMetres, i == 0);
      if (point) Add(rule.name, *point, Front());
    }
  }

  void FindHanging(const SpotRule& rule) {
    constexpr double kOverheadMetres = 2;
    const Extent& box = site_.box();
    const Vec3 middle = {
        0, 0, std::min(site_.floor() + kOverheadMetres, box.high.z - 0.2)};
    const double radius = std::min({1.1, box.size().x / 3, box.size().y / 3});
    for (const Vec3 point : Circle({}, radius, rule.count)) {
      Add(rule.name, middle + Turned(point, std::numbers::pi / 4), point);
    }
  }

  const std::vector<SpotRule>& rules_;
  v1::Entity& object_;
  const Site site_;
  const std::optional<Top> top_;
  std::optional<Vec3> front_;
};

}  // namespace

void FindSpots(const IndexedMesh& region, const std::vector<SpotRule>& rules,
               const std::vector<GivenSpot>& given, v1::Entity& object) {
  const bool is_link = object.mark() == v1::MARK_LINK;
  if (rules.empty() && given.empty() && !is_link) return;
  SpotFinder finder(region, rules, object);
  for (const GivenSpot& spot : given) finder.AddGiven(spot);
  if (is_link && given.empty()) finder.AddEnds();
  for (const SpotRule& rule : rules) {
    finder.AddPerches(rule);
    if (absl::c_none_of(object.spots(), [&](const v1::Spot& spot) {
          return IsNamed(spot, rule);
        })) {
      finder.Find(rule);
    }
  }
}

void FindPerches(const IndexedMesh& region, const std::vector<SpotRule>& rules,
                 v1::Entity& object) {
  if (absl::c_none_of(rules, std::mem_fn(&SpotRule::has_perch))) return;
  SpotFinder finder(region, rules, object);
  for (const SpotRule& rule : rules) finder.AddPerches(rule);
}

}  // namespace agora::agents
