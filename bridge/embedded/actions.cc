#include "bridge/embedded/actions.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "agents/space/body_rules.h"
#include "base/status_macros.h"

namespace agora::bridge {
namespace {

// For a visitor who never reads them, the oldest messages make way.
constexpr size_t kMostToldBytes = 8000;

using agents::kBodyParts;
using agents::kChatLineBytes;
using agents::kReachMetres;
using agents::kSittingMetres;
using agents::kUsualMetresPerSecond;

template <typename... Words>
absl::Status Refuse(const Words&... words) {
  return absl::FailedPreconditionError(absl::StrCat(words...));
}

absl::StatusOr<Vec3> Read(const v1::Vector& vector, absl::string_view field) {
  const Vec3 value = {vector.x(), vector.y(), vector.z()};
  if (std::isfinite(Distance(value, {}))) return value;
  return Refuse(field, " is not finite");
}

absl::Status CheckBodyPart(absl::string_view part) {
  if (absl::c_linear_search(kBodyParts, part)) return absl::OkStatus();
  return Refuse("body_part `", part, "` is not one of ",
                absl::StrJoin(kBodyParts, ", "));
}

absl::Status CheckLength(absl::string_view text) {
  if (text.size() <= kChatLineBytes) return absl::OkStatus();
  return Refuse("text is over ", kChatLineBytes, " bytes");
}

absl::Status CheckNear(const Avatar& actor, Vec3 point, absl::string_view what,
                       double limit) {
  const double distance = GroundDistance(actor.position, point);
  if (distance <= limit) return absl::OkStatus();
  return Refuse(absl::StrFormat(
      "%s is out of reach: %.1f m away, not within %g", what, distance, limit));
}

// One command, while it is carried out.
class Action {
 public:
  Action(const v1::Command& command, absl::Duration now, Scene& scene,
         Walks& walks)
      : command_(command), now_(now), scene_(scene), walks_(walks) {}

  void Run() {
    const absl::Status status = Dispatch();
    if (walking_) return;
    v1::CommandResult& result = scene_.ReportResult(
        command_.id(), status.ok() ? v1::OUTCOME_DONE : v1::OUTCOME_FAILED);
    if (!status.ok()) result.set_reason(std::string(status.message()));
    if (created_ != kNobody) result.set_entity_id(absl::StrCat(created_));
  }

 private:
  absl::Status Dispatch() {
    switch (command_.action_case()) {
      case v1::Command::kCancel:
        walks_.CancelCommand(command_.cancel().command_id(), now_);
        return absl::OkStatus();
      case v1::Command::kSpawn:
        return Spawn(command_.spawn());
      case v1::Command::kMake:
        return Make(command_.make());
      case v1::Command::kUseUp:
        return UseUp(command_.use_up());
      case v1::Command::kPutBack:
        scene_.PutBack();
        return absl::OkStatus();
      default:
        ASSIGN_OR_RETURN(Avatar* const actor, Npc(command_.character()));
        return DispatchTo(*actor);
    }
  }

  absl::Status DispatchTo(Avatar& actor) {
    switch (command_.action_case()) {
      case v1::Command::kDespawn:
        walks_.Cancel(actor, now_);
        scene_.Remove(actor);
        return absl::OkStatus();
      case v1::Command::kWalk:
        return Walk(actor, command_.walk());
      case v1::Command::kFace:
        return Face(actor, command_.face());
      case v1::Command::kSay:
        return Say(actor, command_.say());
      case v1::Command::kTell:
        return Tell(command_.tell());
      case v1::Command::kSit:
        return Sit(actor, command_.sit());
      case v1::Command::kStand:
        Stand(actor);
        return absl::OkStatus();
      case v1::Command::kTake:
        return Take(actor, command_.take());
      case v1::Command::kPutDown:
        return PutDown(actor, command_.put_down());
      case v1::Command::kGive:
        return Give(actor, command_.give());
      case v1::Command::kMoveObject:
        return MoveObject(actor, command_.move_object());
      case v1::Command::kTurnObject:
        return TurnObject(actor, command_.turn_object());
      // No one sees or hears an NPC here, and there are no scripts to tell.
      case v1::Command::kTouch:
        return scene_.FindObject(command_.touch().object_id()).status();
      case v1::Command::kAnimate:
      case v1::Command::kPlaySound:
      case v1::Command::kWield:
      case v1::Command::kDress:
      case v1::Command::kCustom:
        return absl::OkStatus();
      default:
        return Refuse("the command has no action that this body knows");
    }
  }

  absl::Status Spawn(const v1::Spawn& spawn) {
    if (command_.character().empty()) return Refuse("character is empty");
    if (const auto npc = scene_.FindNpc(command_.character()); npc.ok()) {
      created_ = (*npc)->id;
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Vec3 position, PointOnPlan(spawn.position()));
    if (!std::isfinite(spawn.heading_radians())) {
      return Refuse("heading_radians is not finite");
    }
    created_ = scene_.Add({.character = command_.character(),
                           .display_name = spawn.display_name(),
                           .position = scene_.Landing(position),
                           .heading = spawn.heading_radians()});
    return absl::OkStatus();
  }

  absl::Status Walk(Avatar& actor, const v1::Walk& walk) {
    const double speed = walk.metres_per_second();
    if (speed != 0 && !(speed >= 0.01 && speed <= 100)) {
      return Refuse("metres_per_second is not between 0.01 and 100");
    }
    const double timeout = command_.timeout_seconds();
    WalkOrder order = {
        .command_id = command_.id(),
        .metres_per_second = speed == 0 ? kUsualMetresPerSecond : speed,
        .deadline = timeout > 0 ? now_ + absl::Seconds(timeout)
                                : absl::InfiniteDuration()};
    order.path.reserve(walk.path_size());
    for (const v1::Vector& corner : walk.path()) {
      ASSIGN_OR_RETURN(order.path.emplace_back(), Read(corner, "path"));
    }
    Stand(actor);
    if (order.path.empty()) order.path.push_back(actor.position);
    walks_.Start(actor, std::move(order), now_);
    walking_ = true;
    return absl::OkStatus();
  }

  absl::Status Face(Avatar& actor, const v1::Face& face) {
    ASSIGN_OR_RETURN(const Vec3 target, Read(face.target(), "target"));
    if (GroundDistance(actor.position, target) > 0) {
      actor.heading = HeadingTo(actor.position, target);
    }
    scene_.ReportMove(actor);
    return absl::OkStatus();
  }

  absl::Status Say(const Avatar& actor, const v1::Say& say) {
    RETURN_IF_ERROR(CheckLength(say.text()));
    scene_.ReportChat(actor, say.text(), say.volume());
    return absl::OkStatus();
  }

  absl::Status Tell(const v1::Tell& tell) {
    RETURN_IF_ERROR(CheckLength(tell.text()));
    ASSIGN_OR_RETURN(Avatar* const visitor,
                     scene_.FindVisitor(tell.receiver_id()));
    std::string& told = visitor->told;
    if (told.size() > kMostToldBytes) told.erase(0, told.find('\n') + 1);
    absl::StrAppend(&told, told.empty() ? "" : "\n", tell.text());
    return absl::OkStatus();
  }

  absl::Status Sit(Avatar& actor, const v1::Sit& sit) {
    Vec3 seat = actor.position;
    if (!sit.object_id().empty()) {
      ASSIGN_OR_RETURN(const SceneObject object, FreeObject(sit.object_id()));
      seat = object.box.NearestOnGround(actor.position);
      RETURN_IF_ERROR(CheckNear(actor, seat, object.label(), kSittingMetres));
    }
    walks_.Cancel(actor, now_);
    actor.position = seat;
    actor.seated = true;
    scene_.ReportMove(actor);
    return absl::OkStatus();
  }

  void Stand(Avatar& actor) {
    if (!actor.seated) return;
    actor.seated = false;
    actor.position = scene_.Landing(actor.position);
    scene_.ReportMove(actor);
  }

  absl::Status Take(const Avatar& actor, const v1::Take& take) {
    RETURN_IF_ERROR(CheckBodyPart(take.body_part()));
    ASSIGN_OR_RETURN(SceneObject object, ObjectAtHand(actor, take.object_id()));
    object.holder = actor.id;
    scene_.Store(std::move(object));
    return absl::OkStatus();
  }

  absl::Status PutDown(const Avatar& actor, const v1::PutDown& put) {
    ASSIGN_OR_RETURN(SceneObject object, HeldObject(actor, put.object_id()));
    ASSIGN_OR_RETURN(const Vec3 position, PointOnPlan(put.position()));
    object.SetDown(position);
    scene_.Store(std::move(object));
    return absl::OkStatus();
  }

  absl::Status Give(const Avatar& actor, const v1::Give& give) {
    RETURN_IF_ERROR(CheckBodyPart(give.body_part()));
    ASSIGN_OR_RETURN(SceneObject object, HeldObject(actor, give.object_id()));
    ASSIGN_OR_RETURN(const Avatar* const receiver, Npc(give.receiver()));
    RETURN_IF_ERROR(
        CheckNear(actor, receiver->position, give.receiver(), kReachMetres));
    object.holder = receiver->id;
    scene_.Store(std::move(object));
    return absl::OkStatus();
  }

  absl::Status MoveObject(const Avatar& actor, const v1::MoveObject& move) {
    ASSIGN_OR_RETURN(SceneObject object, ObjectAtHand(actor, move.object_id()));
    ASSIGN_OR_RETURN(const Vec3 position, PointOnPlan(move.position()));
    RETURN_IF_ERROR(CheckNear(actor, position, "position", kReachMetres));
    object.SetDown(position);
    scene_.Store(std::move(object));
    return absl::OkStatus();
  }

  absl::Status TurnObject(const Avatar& actor, const v1::TurnObject& turn) {
    ASSIGN_OR_RETURN(SceneObject object, ObjectAtHand(actor, turn.object_id()));
    if (!std::isfinite(turn.heading_radians())) {
      return Refuse("heading_radians is not finite");
    }
    object.box.heading = turn.heading_radians();
    scene_.Store(std::move(object));
    return absl::OkStatus();
  }

  absl::Status Make(const v1::Make& make) {
    if (make.kind().empty()) return Refuse("kind is empty");
    SceneObject object = {.kind = make.kind(),
                          .display_name = make.display_name()};
    ASSIGN_OR_RETURN(object.box.size, Read(make.size(), "size"));
    if (const Vec3 size = object.box.size;
        std::min({size.x, size.y, size.z}) < 0) {
      return Refuse("size is negative");
    }
    if (make.has_position()) {
      ASSIGN_OR_RETURN(const Vec3 position, PointOnPlan(make.position()));
      object.SetDown(position);
    } else {
      RETURN_IF_ERROR(CheckBodyPart(make.body_part()));
      ASSIGN_OR_RETURN(const Avatar* const maker, Npc(command_.character()));
      object.holder = maker->id;
    }
    created_ = scene_.Store(std::move(object));
    return absl::OkStatus();
  }

  absl::Status UseUp(const v1::UseUp& use_up) {
    ASSIGN_OR_RETURN(const SceneObject object,
                     scene_.FindObject(use_up.object_id()));
    if (!object.portable()) return Refuse(object.label(), " is not portable");
    if (object.holder != kNobody &&
        scene_.avatar(object.holder).character != command_.character()) {
      return HeldByAnother(object);
    }
    scene_.Remove(object);
    return absl::OkStatus();
  }

  // A character's NPC, where it is at this moment.
  absl::StatusOr<Avatar*> Npc(absl::string_view character) {
    ASSIGN_OR_RETURN(Avatar* const npc, scene_.FindNpc(character));
    walks_.CatchUp(*npc, now_);
    return npc;
  }

  absl::StatusOr<SceneObject> FreeObject(absl::string_view id) {
    ASSIGN_OR_RETURN(SceneObject object, scene_.FindObject(id));
    if (object.holder != kNobody) return HeldByAnother(object);
    return object;
  }

  // A portable object that is within reach and that no one holds.
  absl::StatusOr<SceneObject> ObjectAtHand(const Avatar& actor,
                                           absl::string_view id) {
    ASSIGN_OR_RETURN(SceneObject object, FreeObject(id));
    if (!object.portable()) return Refuse(object.label(), " is not portable");
    RETURN_IF_ERROR(CheckNear(actor, object.box.NearestOnGround(actor.position),
                              object.label(), kReachMetres));
    return object;
  }

  absl::StatusOr<SceneObject> HeldObject(const Avatar& holder,
                                         absl::string_view id) {
    ASSIGN_OR_RETURN(SceneObject object, scene_.FindObject(id));
    if (object.holder == holder.id) return object;
    return Refuse(holder.character, " does not hold ", object.label());
  }

  absl::Status HeldByAnother(const SceneObject& object) {
    return Refuse(object.label(), " is held by ",
                  scene_.avatar(object.holder).character);
  }

  absl::StatusOr<Vec3> PointOnPlan(const v1::Vector& vector) {
    ASSIGN_OR_RETURN(const Vec3 position, Read(vector, "position"));
    RETURN_IF_ERROR(scene_.CheckOnPlan(position));
    return position;
  }

  const v1::Command& command_;
  absl::Duration now_;
  Scene& scene_;
  Walks& walks_;
  SceneId created_ = kNobody;
  bool walking_ = false;
};

}  // namespace

void CarryOut(const v1::Command& command, absl::Duration now, Scene& scene,
              Walks& walks) {
  Action(command, now, scene, walks).Run();
}

}  // namespace agora::bridge
