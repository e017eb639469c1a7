#include "agents/features/remote_mind/motor.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "absl/algorithm/container.h"
#include "agents/script/journey.h"
#include "agents/script/verbs.h"

namespace agora::agents {
namespace {

// How far from a point the middle or the rim of its object is looked for.
constexpr double kLargestObjectMetres = 16;

// The nearest ground to a point under a hill is only part of the way up, so
// this climbs in a few steps.
Vec3 AtGroundLevel(const RegionState& town, Vec3 point) {
  constexpr int kSteps = 4;
  for (int step = 0; step < kSteps; ++step) {
    point.z = town.navigator.OnGround(point).z;
  }
  return point;
}

bool IsInAnObject(const RegionState& town, Vec3 point) {
  return absl::c_any_of(town.entities.Near(point, kLargestObjectMetres),
                        [&](const Entity* entity) {
                          return entity->type == Entity::Type::kObject &&
                                 entity->GapTo(point) == 0;
                        });
}

Routine Walk(Actor& actor, absl::StatusOr<Path> path) {
  if (path.ok()) actor.town.LeaveSpot(actor.person.index);
  return verbs::Stride(actor, std::move(path));
}

Routine FaceAlong(Actor& actor, double heading) {
  return actor.Face(actor.avatar().position + Turned({10}, heading));
}

}  // namespace

absl::StatusOr<Path> WayTo(RegionState& town, Vec3 from, Vec3 to) {
  to = AtGroundLevel(town, to);
  absl::StatusOr<Path> path = town.navigator.PathTo(from, to);
  if (path.ok() || !IsInAnObject(town, to)) return path;
  const NavMesh* mesh = town.navigator.mesh().get();
  const Vec3 near_side = mesh ? mesh->WalkStraight(from, to).end : from;
  for (int metres = 1; !path.ok() && metres <= kLargestObjectMetres; ++metres) {
    if (GroundDistance(near_side, to) <= metres) return Path(1, near_side);
    path = town.navigator.PathToWithin(from, to, metres);
  }
  return path;
}

Routine Motor::Move(Vec3 vector, bool relative) {
  Actor& actor = *actor_;
  CO_RETURN_IF_ERROR(co_await AwaitMesh(actor));
  const Vec3 from = actor.avatar().position;
  const double heading = actor.avatar().heading;
  constexpr double kSlipMetres = 0.4;
  if (!aim_ || GroundDistance(from, *aim_) > kSlipMetres) aim_ = from;
  Vec3 to = relative ? *aim_ + Turned(vector, heading) : vector;
  to.z = from.z;
  // A body that was sent into a wall would look for a way round it.
  const NavMesh* mesh = actor.town.navigator.mesh().get();
  const NavMesh::Stride stride =
      mesh == nullptr ? NavMesh::Stride{to} : mesh->WalkStraight(from, to);
  aim_ = stride.end;
  absl::Status walked = co_await Walk(actor, Path(1, stride.end));
  if (stride.blocked) {
    walked.Update(absl::FailedPreconditionError("the way ahead is blocked"));
  }

  constexpr double kUnnoticedRadians = 1e-6;
  if (std::abs(std::remainder(actor.avatar().heading - heading,
                              2 * std::numbers::pi)) > kUnnoticedRadians) {
    CO_RETURN_IF_ERROR(co_await FaceAlong(actor, heading));
  }
  co_return walked;
}

Routine Motor::Turn(double radians) const {
  co_return co_await FaceAlong(*actor_, actor_->avatar().heading + radians);
}

Routine Motor::MoveTo(Vec3 point) {
  Actor& actor = *actor_;
  aim_.reset();
  CO_RETURN_IF_ERROR(co_await AwaitMesh(actor));
  const Vec3 from = actor.avatar().position;
  point.z = from.z;
  CO_RETURN_IF_ERROR(co_await Walk(actor, WayTo(actor.town, from, point)));
  constexpr double kThereMetres = 0.6;
  if (GroundDistance(actor.avatar().position, point) > kThereMetres) {
    CO_RETURN_IF_ERROR(co_await actor.Face(point));
  }
  co_return absl::OkStatus();
}

}  // namespace agora::agents
