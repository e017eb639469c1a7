#include "agents/script/journey.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/functional/function_ref.h"
#include "agents/space/messages.h"
#include "agents/space/route.h"

namespace agora::agents {
namespace {

constexpr int kMostTries = 3;
// No real way has so many doors and passages. It ends a walk that they keep
// sending back and forth.
constexpr int kMostLegs = 60;

// How often a walker looks ahead, when a door or a passage is on its way.
constexpr absl::Duration kGlance = absl::Milliseconds(250);
constexpr absl::Duration kMeshPatience = absl::Minutes(2);
constexpr absl::Duration kTurnPatience = absl::Minutes(2);
constexpr absl::Duration kDoorPatience = absl::Seconds(4);

// All in metres. A walker asks for its turn well before a passage, and keeps it
// until it is clear of the other end.
constexpr double kAskAhead = 4;
constexpr double kLaneLead = 2;
constexpr double kClearOfPassage = 1;
// It stops beyond the swing of a door.
constexpr double kDoorStop = 1.5;
constexpr double kDoorSight = 3;
constexpr double kWidestDetour = 32;
constexpr double kStoreyMetres = 2;

v1::Command WalkAlong(const Actor& actor, const Path& path) {
  v1::Command command;
  Vec3 last = actor.avatar().position;
  double metres = 0;
  for (const Vec3 point : path) {
    ToMessage(point, command.mutable_walk()->add_path());
    metres += Distance(std::exchange(last, point), point);
  }
  const double speed =
      actor.pace.value_or(actor.person.character->metres_per_second);
  command.mutable_walk()->set_metres_per_second(speed);
  command.set_timeout_seconds(15 + (2 * metres / speed));
  return command;
}

// As Actor::Do() for a walk, but it also ends, and well, at the first glance at
// which `must_halt` says so.
Routine WalkUnless(Actor& actor, const Path& path,
                   absl::FunctionRef<bool()> must_halt) {
  Fiber& fiber = actor.fiber;
  OpenCommands& orders = actor.town.commands;
  v1::Command walk = WalkAlong(actor, path);
  walk.set_character(actor.town.names.Spell(actor.person.name));
  const absl::Duration deadline =
      actor.now() + absl::Seconds(2 * walk.timeout_seconds());
  const absl::StatusOr<uint64_t> id =
      orders.Open(std::move(walk), actor.person.index);
  CO_RETURN_IF_ERROR(id.status());
  const absl::Cleanup close = [&] { orders.Close(*id); };
  while (actor.now() < deadline) {
    co_await fiber.PauseUntil(actor.now() + kGlance);
    if (const auto* result = orders.ResultOf(*id)) co_return result->status;
    if (must_halt()) co_return absl::OkStatus();
  }
  co_return absl::DeadlineExceededError("the region gave no result");
}

Obstacle LeafOf(const Entity& door) {
  return LeafOf(Box{door.position, door.size, door.heading});
}

bool IsStuck(const absl::Status& status) {
  return absl::IsAborted(status) || absl::IsDeadlineExceeded(status);
}

class Journey {
 public:
  Journey(Actor& actor, Path path)
      : actor_(actor),
        navigator_(actor.town.navigator),
        goal_(path.back()),
        path_(std::move(path)) {}

  Routine Run() {
    int tries = 1;
    for (int legs = 0; legs < kMostLegs; ++legs) {
      absl::Status status = co_await Leg();
      if (arrived_) co_return status;
      if (IsStuck(status) && tries++ < kMostTries) {
        NoteObstacle();
      } else if (!status.ok()) {
        co_return status;
      }
      CO_RETURN_IF_ERROR(FindWay());
    }
    co_return absl::AbortedError(
        "doors and passers-by keep getting in the way");
  }

 private:
  struct DoorAhead {
    std::string id;
    Obstacle leaf;
    double place = 0;
  };

  Vec3 here() const { return actor_.avatar().position; }

  // Walks until it has arrived, or has to stop for something and has dealt with
  // that.
  Routine Leg() {
    Survey();
    std::optional<DoorAhead> door = NextDoor();
    if (MayGoOn() && !IsWithin(door, kDoorSight)) {
      const bool is_last = !door;
      const Path path = door ? route_->UpTo(door->place - kDoorStop) : path_;
      bool halted = false;
      if (passages_.empty() && !PassesADoor()) {
        CO_RETURN_IF_ERROR(co_await actor_.Do(WalkAlong(actor_, path)));
      } else {
        const auto must_halt = [&] {
          progress_ = route_->PlaceOf(here(), {progress_, progress_ + 8});
          halted = !MayGoOn() || (is_last && IsWithin(NextDoor(), kDoorSight));
          return halted;
        };
        CO_RETURN_IF_ERROR(co_await WalkUnless(actor_, path, must_halt));
      }
      if (!is_last || halted) co_return absl::OkStatus();
      // A body sees only the map, and may have fallen from the stairs.
      arrived_ = !navigator_.has_physics() ||
                 std::abs(here().z - goal_.z) < kStoreyMetres;
      if (!arrived_) co_return absl::AbortedError("it is on another floor");
    } else if (turn_ != nullptr && !turn_->granted) {
      co_return co_await AwaitTurn();
    } else {
      co_return co_await PassDoor(*std::move(door));
    }
    co_return absl::OkStatus();
  }

  void Survey() {
    route_.emplace(navigator_.mesh(), here(), path_);
    progress_ = 0;
    passages_.clear();
    if (navigator_.has_physics()) passages_ = route_->NarrowStretches();
  }

  // Where the walker stopped, something is in the way that the mesh lacks. It
  // is wide, or the body's own side-steps would have got round it.
  void NoteObstacle() {
    constexpr double kAheadMetres = 0.8;
    constexpr double kHalfWidthMetres = 0.5;
    constexpr double kRadiusMetres = 0.7;
    const double place = route_->PlaceOf(here(), {progress_, route_->length()});
    const Vec3 ahead = route_->At(place + kAheadMetres);
    const Vec3 side = Turned({0, kHalfWidthMetres}, HeadingTo(here(), ahead));
    const Segment line = {ahead - side, ahead + side};
    const double room =
        std::min(GroundDistance(here(), ahead),
                 GroundDistanceToSegment(goal_, line.from, line.to));
    obstacles_.push_back({line, std::min(kRadiusMetres, 0.9 * room)});
    doors_tried_.clear();
    turn_.reset();
  }

  // With no way round an obstacle the old way is tried again: it may have been
  // someone who has moved on.
  absl::Status FindWay() {
    if (detour_) {
      path_ = *std::exchange(detour_, std::nullopt);
      return absl::OkStatus();
    }
    absl::StatusOr<Path> direct = navigator_.PathTo(here(), goal_);
    if (!direct.ok()) return direct.status();
    path_ = *std::move(direct);
    const Route route(navigator_.mesh(), here(), path_);
    if (absl::c_any_of(obstacles_, [&](const Obstacle& obstacle) {
          return route.Meets(obstacle).has_value();
        })) {
      path_ = WayRound(obstacles_, kWidestDetour).value_or(path_);
    }
    return absl::OkStatus();
  }

  std::optional<Path> WayRound(absl::Span<const Obstacle> obstacles,
                               double farthest) const {
    return PathAround(*navigator_.finder(), navigator_.mesh(), here(), goal_,
                      obstacles, farthest);
  }

  // --- Narrow passages ---

  // Gives up the turn for a passage that lies behind, and asks for the next.
  // False if the walker has to wait.
  bool MayGoOn() {
    while (!passages_.empty() &&
           progress_ > passages_.front().to + kClearOfPassage) {
      passages_.erase(passages_.begin());
      turn_.reset();
    }
    if (passages_.empty()) {
      turn_.reset();
    } else if (const Route::Stretch next = passages_.front();
               turn_ == nullptr && progress_ >= next.from - kAskAhead) {
      turn_ = navigator_.traffic().Ask(
          route_->Paces({next.from - kLaneLead, next.to + kLaneLead}),
          actor_.now());
    }
    return turn_ == nullptr || navigator_.traffic().TryGrant(*turn_);
  }

  // The nearest place with room to pass that is out of the way.
  std::optional<Vec3> WaitingPlace() const {
    const NavMesh& mesh = *navigator_.mesh();
    for (const double radius : {0.0, 1.0, 2.0, 3.0, 4.0, 6.0}) {
      for (const Vec3 point : Ring(here(), radius)) {
        const auto [end, blocked, polygon] = mesh.WalkStraight(here(), point);
        if (!blocked && navigator_.traffic().IsAside(end) &&
            mesh.PlayAt(end, 2 * kPassingPlay) >= kPassingPlay &&
            !IsOnTheWay(end)) {
          return end;
        }
      }
    }
    return std::nullopt;
  }

  // Those who come out of the passage walk where this walker would go in.
  bool IsOnTheWay(Vec3 point) const {
    constexpr double kPathWidthMetres = 1.2;
    const double place = route_->PlaceOf(point, {0, route_->length()});
    return place > passages_.front().from ||
           GroundDistance(point, route_->At(place)) < kPathWidthMetres;
  }

  Routine AwaitTurn() {
    const absl::Duration deadline = actor_.now() + kTurnPatience;
    const auto is_granted = [&] {
      return navigator_.traffic().TryGrant(*turn_);
    };
    turn_->waiting_place = WaitingPlace();
    if (turn_->waiting_place) {
      const Path aside = {*turn_->waiting_place};
      const absl::Status status =
          co_await WalkUnless(actor_, aside, is_granted);
      if (!status.ok() && !IsStuck(status)) co_return status;
    }
    while (!is_granted()) {
      if (actor_.now() >= deadline) {
        co_return absl::ResourceExhaustedError("the way is too crowded");
      }
      co_await actor_.fiber.PauseUntil(actor_.now() + kGlance);
    }
    co_return absl::OkStatus();
  }

  // --- Doors ---

  bool IsWithin(const std::optional<DoorAhead>& door, double metres) const {
    return door && door->place <= progress_ + metres;
  }

  bool PassesADoor() const {
    return absl::c_any_of(
        actor_.town.entities.doors(), [&](const Entity* door) {
          return route_->Meets({LeafOf(*door).line, kDoorSight}).has_value();
        });
  }

  // The first whose leaf is across the route now.
  std::optional<DoorAhead> NextDoor() const {
    std::optional<DoorAhead> next;
    for (const Entity* door : actor_.town.entities.doors()) {
      const Obstacle leaf = LeafOf(*door);
      const std::optional<double> place = route_->Meets(leaf, progress_);
      if (place && (!next || *place < next->place) &&
          !absl::c_linear_search(doors_tried_, door->id)) {
        next = {door->id, leaf, *place};
      }
    }
    return next;
  }

  // No one says whether a door is open. It is if a few more steps lead round
  // its leaf, besides those along it and back, and through no other.
  std::optional<Path> WayPast(const DoorAhead& door) const {
    constexpr double kFewStepsMetres = 3;
    std::vector<Obstacle> leaves;
    for (const Entity* other : actor_.town.entities.doors()) {
      if (Distance(LeafOf(*other).line.from, door.leaf.line.from) <
          2 * kDoorSight) {
        leaves.push_back(LeafOf(*other));
      }
    }
    leaves.push_back(door.leaf);
    std::optional<Path> path = WayRound(leaves, kFewStepsMetres);
    const double longest =
        route_->length() + kFewStepsMetres +
        (2 * Distance(door.leaf.line.from, door.leaf.line.to));
    if (!path || Route(navigator_.mesh(), here(), *path).length() > longest) {
      return std::nullopt;
    }
    return path;
  }

  bool HasMoved(const DoorAhead& door) const {
    const Entity* now = actor_.town.entities.FindById(door.id);
    return now == nullptr || now->mark != Mark::kDoor ||
           LeafOf(*now).line != door.leaf.line;
  }

  Routine PassDoor(DoorAhead door) {
    detour_ = WayPast(door);
    if (detour_) co_return absl::OkStatus();
    if (door.place > kDoorStop + 0.5) {
      const Path closer = route_->UpTo(door.place - kDoorStop);
      CO_RETURN_IF_ERROR(co_await actor_.Do(WalkAlong(actor_, closer)));
    }
    if (!HasMoved(door) &&
        navigator_.traffic().ClaimDoor(door.id, actor_.now())) {
      v1::Command touch;
      touch.mutable_touch()->set_object_id(door.id);
      CO_RETURN_IF_ERROR(co_await actor_.Do(std::move(touch)));
    }
    const absl::Duration deadline = actor_.now() + kDoorPatience;
    while (!HasMoved(door) && actor_.now() < deadline) {
      co_await actor_.fiber.PauseUntil(actor_.now() + kGlance);
    }
    // One that stays may be locked, or open in a way that is not reported.
    if (!HasMoved(door)) doors_tried_.push_back(door.id);
    co_return absl::OkStatus();
  }

  Actor& actor_;
  Navigator& navigator_;
  const Vec3 goal_;
  Path path_;
  // The next path, if it is not to be the shortest.
  std::optional<Path> detour_;
  bool arrived_ = false;

  // Of the leg under way.
  std::optional<Route> route_;
  double progress_ = 0;
  std::vector<Route::Stretch> passages_;

  std::shared_ptr<Traffic::Turn> turn_;
  std::vector<Obstacle> obstacles_;
  std::vector<std::string> doors_tried_;
};

}  // namespace

Routine AwaitMesh(Actor& actor) {
  const absl::Duration deadline = actor.now() + kMeshPatience;
  while (actor.town.navigator.awaits_mesh()) {
    if (actor.now() >= deadline) {
      co_return absl::UnavailableError("the region has no navigation mesh yet");
    }
    co_await actor.fiber.PauseUntil(deadline);
  }
  co_return absl::OkStatus();
}

Routine Travel(Actor& actor, Path path) {
  if (actor.town.navigator.mesh() == nullptr) {
    co_return co_await actor.Do(WalkAlong(actor, path));
  }
  Journey journey(actor, std::move(path));
  co_return co_await journey.Run();
}

}  // namespace agora::agents
