#include "bridge/service/town_region.h"

#include <algorithm>
#include <utility>

namespace agora::bridge {
namespace {

// The most body time that one step makes up for.
constexpr absl::Duration kLongestStride = absl::Minutes(1);

// Left between steps, so that visitors get the lock at any speed.
constexpr absl::Duration kBreather = absl::Milliseconds(1);

}  // namespace

TownRegion::TownRegion(std::string name, std::string scenario_title,
                       std::unique_ptr<Town> town, double speed,
                       Scheduler* scheduler)
    : Region(std::move(name), std::move(scenario_title), scheduler),
      speed_(speed),
      scheduler_(scheduler),
      town_(std::move(town)),
      clock_(scheduler->Now(), town_->now(), speed) {
  meter().SetLinked(true);
}

void TownRegion::DescribeBody(v1::Region& region) const {
  region.set_body("embedded region");
  region.set_linked(true);
}

absl::Duration TownRegion::Step(absl::Duration now) {
  const absl::Duration furthest = town_->NextWake() + kLongestStride;
  // A town that cannot keep up lets its clock slip, or each step would take
  // longer than the last.
  if (clock_.BodyTimeAt(now) > furthest) {
    clock_ = BodyClock(now, furthest, speed_);
  }
  town_->RunUntil(clock_.BodyTimeAt(now));
  return std::max(clock_.When(town_->NextWake()),
                  scheduler_->Now() + kBreather);
}

}  // namespace agora::bridge
