// The commands that take an agent somewhere.

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "agents/script/call.h"
#include "agents/script/journey.h"
#include "agents/script/verbs.h"

namespace agora::agents::verbs {
namespace {

constexpr double kTalkingMetres = 2;
// How far from where it was sent a body may stop.
constexpr double kSlackMetres = 0.5;
// The lightest load that the Compendium of Physical Activities calls carrying.
constexpr double kLoadKg = 2;
// What an agent walks to may be elsewhere when it gets there, so many times.
constexpr int kLegs = 5;
constexpr absl::Duration kQueuePatience = absl::Minutes(2);
// For so long after a place has let an agent down, `CanUse` is false for it,
// and a replan chooses another.
constexpr absl::Duration kGrudge = absl::Minutes(2);

const Activity& Gait(const Actor& actor) {
  const Scenario& scenario = *actor.town.scenario;
  double load_kg = 0;
  for (const Entity* thing : actor.avatar().contents) {
    const Value weight =
        actor.view.Lookup({thing->name, scenario.words.weight});
    if (weight.is_number()) load_kg += weight.number();
  }
  return scenario.activities[load_kg >= kLoadKg ? kCarrying : kWalking];
}

// Holds a failure to get there against the call's first operand.
absl::Status Blame(const Call& call, const absl::Status& status) {
  if (status.ok() || absl::IsUnavailable(status)) return status;
  call.actor.person.Avoid(call[0], call.actor.now(), kGrudge);
  return {status.code(),
          absl::StrCat("cannot reach ", call.town.names.Spell(call[0]), ": ",
                       status.message())};
}

Routine Walk(const Call& call, absl::StatusOr<Path> path) {
  const absl::Status status = co_await Stride(call.actor, std::move(path));
  co_return Blame(call, status);
}

// The agent keeps its spot unless it really sets off.
Routine WalkAway(const Call& call, absl::StatusOr<Path> path) {
  if (path.ok()) call.town.LeaveSpot(call.actor.person.index);
  return Walk(call, std::move(path));
}

absl::StatusOr<Path> PathTo(const Actor& actor, absl::StatusOr<Vec3> point) {
  if (!point.ok()) return point.status();
  return actor.town.navigator.PathTo(actor.avatar().position, *point);
}

bool IsWithin(const Call& call, const Entity& target, double metres) {
  return GroundDistance(call.actor.avatar().position, target.whereabouts()) <=
         metres + kSlackMetres;
}

bool IsOnASpot(const RegionState& town, Vec3 point) {
  constexpr double kElbowRoomMetres = 0.8;
  // How far from the middle of its object a spot is looked for.
  constexpr double kSearchMetres = 7;
  const auto is_close = [&](const Spot& spot) {
    return GroundDistance(point, spot.position) < kElbowRoomMetres;
  };
  return absl::c_any_of(town.entities.Near(point, kSearchMetres),
                        [&](const Entity* place) {
                          return absl::c_any_of(place->spots, is_close);
                        });
}

// A path to a point that `draw` picks at random. Spots are left to those who
// reserve them, unless there seems to be no other room.
absl::StatusOr<Path> PathToOpenGround(
    const Actor& actor, absl::FunctionRef<absl::StatusOr<Vec3>()> draw) {
  constexpr int kDraws = 8;
  absl::StatusOr<Vec3> point = draw();
  for (int i = 1; i < kDraws && point.ok() && IsOnASpot(actor.town, *point);
       ++i) {
    point = draw();
  }
  return PathTo(actor, point);
}

Routine Approach(const Call& call, const Entity& target, double metres) {
  RegionState& town = call.town;
  const Vec3 from = call.actor.avatar().position;
  absl::StatusOr<Path> path =
      town.navigator.PathToWithin(from, target.whereabouts(), metres);
  if (path.ok() && IsOnASpot(town, path->back())) {
    absl::StatusOr<Path> beside = PathToOpenGround(call.actor, [&] {
      return town.navigator.RandomPointNear(from, target.whereabouts(), metres,
                                            town.random);
    });
    if (beside.ok()) path = std::move(beside);
  }
  return WalkAway(call, std::move(path));
}

// Somewhere behind the back of one who stands at `position`.
absl::StatusOr<Path> PathBehind(const Actor& actor, Vec3 position,
                                double heading) {
  RegionState& town = actor.town;
  const Vec3 behind = position - Turned({2.5}, heading);
  return PathToOpenGround(actor, [&] {
    return town.navigator.RandomPointNear(actor.avatar().position, behind, 1.5,
                                          town.random);
  });
}

// Ends when the agent, who has joined the queue for a spot, has it.
Routine WaitInQueue(const Call& call, absl::StatusOr<Path> to_queue) {
  Actor& actor = call.actor;
  actor.Emit(events::kQueued, call.town.Spell("Queue", {call[0], call[1]}));
  for (const int holder : call.town.reservations.Holders(call.Thing(0))) {
    call.town.Wake(holder);
  }
  if (to_queue.ok()) CO_RETURN_IF_ERROR(co_await Walk(call, *to_queue));
  const absl::Duration deadline = actor.now() + kQueuePatience;
  while (actor.now() < deadline) {
    const absl::StatusOr<Entity*> place = call.Recheck(0);
    CO_RETURN_IF_ERROR(place.status());
    if (call.town.reservations.TakeTurn(actor.person.index, **place,
                                        actor.avatar().position) != nullptr) {
      actor.Emit(events::kTurnCame,
                 call.town.Spell("Queue", {call[0], call[1]}));
      co_return absl::OkStatus();
    }
    co_await actor.fiber.PauseUntil(deadline);
  }
  co_return Blame(call, absl::DeadlineExceededError("the queue is too slow"));
}

// Walks to the spot that the agent has, and faces the way it points.
Routine StepOntoSpot(const Call& call) {
  Actor& actor = call.actor;
  const Reservations& reservations = call.town.reservations;
  Spot spot = *reservations.SpotOf(actor.person.index, call.Thing(0));
  for (int leg = 0; leg < kLegs; ++leg) {
    if (Distance(actor.avatar().position, spot.position) > kSlackMetres) {
      CO_RETURN_IF_ERROR(co_await Walk(call, PathTo(actor, spot.position)));
    }
    const Vec3 ahead = actor.avatar().position + Turned({10}, spot.heading);
    if (!actor.seated) CO_RETURN_IF_ERROR(co_await actor.Face(ahead));
    const absl::StatusOr<Entity*> place = call.Recheck(0);
    CO_RETURN_IF_ERROR(place.status());
    const Spot* const now = reservations.SpotOf(actor.person.index, **place);
    if (now == nullptr ||
        Distance(now->position, spot.position) <= kSlackMetres) {
      co_return absl::OkStatus();
    }
    spot = *now;
  }
  co_return Blame(call, absl::AbortedError("it keeps moving away"));
}

// Starts `verb` when there is a mesh to choose a place on.
Routine AfterMesh(Call& call, Routine (*verb)(Call&)) {
  CO_RETURN_IF_ERROR(co_await AwaitMesh(call.actor));
  CO_RETURN_IF_ERROR(call.Recheck(0).status());
  co_return co_await verb(call);
}

}  // namespace

Routine Stride(Actor& actor, absl::StatusOr<Path> path) {
  if (path.ok() && actor.town.navigator.awaits_mesh()) {
    CO_RETURN_IF_ERROR(co_await AwaitMesh(actor));
    path = PathTo(actor, path->back());
  }
  CO_RETURN_IF_ERROR(path.status());
  const Engagement walking(actor, Gait(actor));
  actor.seated = false;
  co_return co_await Travel(actor, *std::move(path));
}

Routine WalkTo(Call& call) {
  if (call.town.navigator.awaits_mesh()) {
    co_return co_await AfterMesh(call, WalkTo);
  }
  const Entity& thing = call.Thing(0);
  if (thing.type == Entity::Type::kLocation && !call.Has(1)) {
    if (thing.GapTo(call.actor.avatar().position) == 0) {
      co_return absl::OkStatus();
    }
    co_return co_await Wander(call);
  }
  const double rim = std::hypot(thing.size.x, thing.size.y) / 2;
  const double metres = call.NumberOr(1, std::max(kTalkingMetres, rim + 1));
  Vec3 aim;
  for (int leg = 0; leg < kLegs; ++leg) {
    const absl::StatusOr<Entity*> target = call.Recheck(0);
    CO_RETURN_IF_ERROR(target.status());
    const Vec3 last_aim = std::exchange(aim, (*target)->whereabouts());
    const bool moves = (*target)->is_avatar() || (*target)->is_held() ||
                       Distance(last_aim, aim) > kSlackMetres;
    if (IsWithin(call, **target, metres) || (leg > 0 && !moves)) {
      co_return absl::OkStatus();
    }
    CO_RETURN_IF_ERROR(co_await Approach(call, **target, metres));
  }
  co_return Blame(call, absl::AbortedError("it keeps moving away"));
}

Routine WalkToSpot(Call& call) {
  RegionState& town = call.town;
  if (town.navigator.awaits_mesh()) {
    co_return co_await AfterMesh(call, WalkToSpot);
  }
  const int agent = call.actor.person.index;
  const Entity& place = call.Thing(0);
  CO_RETURN_IF_ERROR(call.actor.view.MayUse(place, call[1]));

  const Spot* own = town.reservations.SpotOf(agent, place);
  if (own != nullptr && own->name == call[1]) {
    co_return co_await StepOntoSpot(call);
  }
  const Spot& any = *absl::c_find_if(
      place.spots, [&](const Spot& spot) { return spot.name == call[1]; });
  CO_RETURN_IF_ERROR(Blame(
      call,
      town.navigator.CheckWay(call.actor.avatar().position, any.position)));

  town.LeaveSpot(agent);
  town.reservations.Queue(agent, place, call[1]);
  absl::Cleanup give_up = [&] { town.LeaveSpot(agent); };
  if (town.reservations.TakeTurn(agent, place, call.actor.avatar().position) ==
      nullptr) {
    CO_RETURN_IF_ERROR(co_await WaitInQueue(
        call, PathBehind(call.actor, any.position, any.heading)));
  }
  CO_RETURN_IF_ERROR(co_await StepOntoSpot(call));
  std::move(give_up).Cancel();
  co_return absl::OkStatus();
}

Routine Wander(Call& call) {
  RegionState& town = call.town;
  if (town.navigator.awaits_mesh()) return AfterMesh(call, Wander);
  const auto draw = [&] {
    return town.navigator.RandomPointIn(call.actor.avatar().position,
                                        call.Thing(0), town.random);
  };
  return WalkAway(call, PathToOpenGround(call.actor, draw));
}

Routine Roam(Call& call) {
  RegionState& town = call.town;
  CO_RETURN_IF_ERROR(co_await AwaitMesh(call.actor));
  const Vec3 here = call.actor.avatar().position;
  absl::StatusOr<Path> path = PathToOpenGround(call.actor, [&] {
    return town.navigator.RandomPointNear(here, here, call[0].number(),
                                          town.random);
  });
  if (path.ok()) town.LeaveSpot(call.actor.person.index);
  co_return co_await Stride(call.actor, std::move(path));
}

Routine Follow(Call& call) {
  Actor& actor = call.actor;
  const absl::Duration end = actor.now() + absl::Seconds(call[1].number());
  const double metres = call.NumberOr(2, kTalkingMetres);
  while (actor.now() < end) {
    const absl::StatusOr<Entity*> leader = call.Recheck(0);
    CO_RETURN_IF_ERROR(leader.status());
    if (!IsWithin(call, **leader, metres)) {
      CO_RETURN_IF_ERROR(co_await Approach(call, **leader, metres));
    }
    CO_RETURN_IF_ERROR(co_await actor.Wait(absl::Milliseconds(500)));
  }
  co_return absl::OkStatus();
}

Routine LookAt(Call& call) {
  return call.actor.Face(call.Thing(0).whereabouts());
}

Routine MakeWay(Actor& actor) {
  const Entity& self = actor.avatar();
  actor.town.LeaveSpot(actor.person.index);
  return Stride(actor, PathBehind(actor, self.position, self.heading));
}

}  // namespace agora::agents::verbs
