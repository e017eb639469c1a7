#include "bridge/embedded/walks.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace agora::bridge {
namespace {

constexpr double kLongestStride = 5;

// How long a blocked NPC walks on the spot before its body notices.
constexpr absl::Duration kTimeToNoticeStuck = absl::Seconds(2);

}  // namespace

absl::Duration Walks::Walk::due() const {
  return std::min(order.deadline,
                  blocked ? arrival + kTimeToNoticeStuck : arrival);
}

void Walks::Start(Avatar& walker, WalkOrder order, absl::Duration now) {
  Cancel(walker, now);
  Walk& walk = walks_[walker.id];
  walk.order = std::move(order);
  StartStride(walker, walk, now);
}

void Walks::Cancel(Avatar& walker, absl::Duration now) {
  const auto found = walks_.find(walker.id);
  if (found == walks_.end()) return;
  agenda_.erase({found->second.due(), walker.id});
  CatchUp(walker, now);
  End(walker, v1::OUTCOME_CANCELLED);
}

void Walks::CancelCommand(uint64_t command_id, absl::Duration now) {
  for (const auto& [walker, walk] : walks_) {
    if (walk.order.command_id == command_id) {
      Cancel(scene_.avatar(walker), now);
      return;
    }
  }
}

void Walks::CancelAll(absl::Duration now) {
  while (!agenda_.empty()) Cancel(scene_.avatar(agenda_.begin()->second), now);
}

void Walks::CatchUp(Avatar& avatar, absl::Duration now) const {
  const auto found = walks_.find(avatar.id);
  if (found == walks_.end()) return;
  const Walk& walk = found->second;
  if (now >= walk.arrival) {
    avatar.position = walk.to;
    return;
  }
  const double fraction =
      absl::FDivDuration(now - walk.departure, walk.arrival - walk.departure);
  avatar.position = walk.from + ((walk.to - walk.from) * fraction);
}

absl::Duration Walks::NextDue() const {
  return agenda_.empty() ? absl::InfiniteDuration() : agenda_.begin()->first;
}

void Walks::RunNext() {
  const auto [now, id] = *agenda_.begin();
  agenda_.erase(agenda_.begin());
  Avatar& walker = scene_.avatar(id);
  Walk& walk = walks_.at(id);
  CatchUp(walker, now);

  if (now >= walk.order.deadline) {
    End(walker, v1::OUTCOME_TIMED_OUT);
  } else if (walk.blocked) {
    const Vec3 nose = walker.position + Turned({0.4, 0, 0}, walker.heading);
    End(walker, v1::OUTCOME_FAILED,
        absl::StrCat("stuck: ", scene_.mesh()->ObstacleAt(nose),
                     " is in the way"));
  } else if (walk.next_corner == walk.order.path.size()) {
    End(walker, v1::OUTCOME_DONE);
  } else {
    StartStride(walker, walk, now);
    scene_.ReportMove(walker);
  }
}

void Walks::StartStride(Avatar& walker, Walk& walk, absl::Duration now) {
  walk.from = walker.position;
  Vec3 aim = walk.order.path[walk.next_corner];
  const double distance = GroundDistance(walk.from, aim);
  if (distance > 0.01) walker.heading = HeadingTo(walk.from, aim);
  if (distance > kLongestStride) {
    aim = walk.from + ((aim - walk.from) * (kLongestStride / distance));
  } else {
    ++walk.next_corner;
  }

  const auto [end, blocked, polygon] =
      scene_.mesh()->WalkStraight(walk.from, aim, walk.polygon);
  walk.polygon = polygon;
  walk.to = end;
  walk.blocked = blocked;
  walk.departure = now;
  walk.arrival = now + absl::Seconds(Distance(walk.from, walk.to) /
                                     walk.order.metres_per_second);
  agenda_.emplace(walk.due(), walker.id);
}

void Walks::End(Avatar& walker, v1::Outcome outcome, std::string reason) {
  scene_.ReportMove(walker);
  const auto walk = walks_.find(walker.id);
  scene_.ReportResult(walk->second.order.command_id, outcome)
      .set_reason(std::move(reason));
  walks_.erase(walk);
}

}  // namespace agora::bridge
