#include "bridge/embedded/embedded_region.h"

#include <cmath>
#include <iterator>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/stable_hash.h"
#include "base/status_macros.h"
#include "base/unicode.h"
#include "bridge/embedded/actions.h"
#include "bridge/embedded/restore.h"
#include "bridge/embedded/scene.h"
#include "bridge/embedded/walks.h"

namespace agora::bridge {
namespace {

// OpenSimulator runs 11 frames a second.
constexpr int64_t kFrameMilliseconds = 100;

// A person's avatar walks this fast in OpenSimulator.
constexpr double kVisitorMetresPerSecond = 3.2;

// The end of the frame that `time` is in, which is later than `time`.
absl::Duration FrameEnd(absl::Duration time) {
  if (time == absl::InfiniteDuration()) return time;
  const int64_t frames = absl::ToInt64Milliseconds(time) / kFrameMilliseconds;
  return absl::Milliseconds((frames + 1) * kFrameMilliseconds);
}

EmbeddedRegion::Change ChangeOf(const SceneObject& object, bool removed) {
  const std::string& label = object.planned == nullptr
                                 ? object.display_name
                                 : object.planned->display_name;
  return {object.label(), label.empty() ? object.label() : label, removed,
          object.box.base(), object.box.heading};
}

}  // namespace

struct EmbeddedRegion::State {
  explicit State(Scene start) : scene(std::move(start)) {}

  void SetClock(absl::Duration time) {
    if (time >= frame_end) {
      reportable = scene.outbox().size();
      frame_end = FrameEnd(time);
    }
    now = time;
  }

  Scene scene;
  Walks walks{scene};
  absl::Duration now;
  absl::Duration frame_end = FrameEnd(now);
  // How much of the scene's outbox is from frames that have ended.
  size_t reportable = 0;
  // Ids rise, so any below this has been seen.
  uint64_t next_command_id = 0;
};

EmbeddedRegion::EmbeddedRegion(std::shared_ptr<const agents::WorldPlan> plan,
                               std::shared_ptr<const agents::NavMesh> mesh)
    : state_(std::make_unique<State>(Scene(std::move(plan), std::move(mesh)))) {
}

EmbeddedRegion::EmbeddedRegion(EmbeddedRegion&&) noexcept = default;
EmbeddedRegion& EmbeddedRegion::operator=(EmbeddedRegion&&) noexcept = default;
EmbeddedRegion::~EmbeddedRegion() = default;

void EmbeddedRegion::Restore(const std::map<std::string, std::string>& cast,
                             agents::SavedRegion& saved) {
  RestoreScene(cast, saved, state_->scene);
  state_->scene.outbox().clear();
  AdvanceTo(saved.body_time);
}

absl::Span<const v1::Capability> EmbeddedRegion::capabilities() {
  static constexpr v1::Capability kAll[] = {
      v1::CAPABILITY_WALK,  v1::CAPABILITY_ANIMATE,  v1::CAPABILITY_SPEAK,
      v1::CAPABILITY_SIT,   v1::CAPABILITY_HOLD,     v1::CAPABILITY_TOUCH,
      v1::CAPABILITY_MAKE,  v1::CAPABILITY_CUSTOM,   v1::CAPABILITY_ARRANGE,
      v1::CAPABILITY_TELL,  v1::CAPABILITY_PUT_BACK, v1::CAPABILITY_SOUND,
      v1::CAPABILITY_WIELD, v1::CAPABILITY_DRESS};
  return kAll;
}

v1::Observation EmbeddedRegion::Snapshot() const {
  return state_->scene.Snapshot();
}

void EmbeddedRegion::Execute(const v1::Command& command) {
  if (command.id() < state_->next_command_id) return;
  state_->next_command_id = command.id() + 1;
  CarryOut(command, state_->now, state_->scene, state_->walks);
}

std::vector<v1::Observation> EmbeddedRegion::TakeObservations() {
  std::vector<v1::Observation>& outbox = state_->scene.outbox();
  const auto end =
      std::next(outbox.begin(),
                static_cast<ptrdiff_t>(std::exchange(state_->reportable, 0)));
  std::vector<v1::Observation> taken(std::make_move_iterator(outbox.begin()),
                                     std::make_move_iterator(end));
  outbox.erase(outbox.begin(), end);
  return taken;
}

void EmbeddedRegion::Unlink() {
  state_->walks.CancelAll(state_->now);
  state_->scene.outbox().clear();
  state_->reportable = 0;
  state_->next_command_id = 0;
}

absl::Duration EmbeddedRegion::now() const { return state_->now; }

void EmbeddedRegion::AdvanceTo(absl::Duration time) {
  Walks& walks = state_->walks;
  while (walks.NextDue() < time) {
    state_->SetClock(walks.NextDue());
    walks.RunNext();
  }
  state_->SetClock(time);
}

absl::Duration EmbeddedRegion::NextWake() const {
  if (state_->scene.outbox().size() > state_->reportable) {
    return state_->frame_end;
  }
  return FrameEnd(state_->walks.NextDue());
}

absl::StatusOr<std::string> EmbeddedRegion::AddVisitor(
    absl::string_view display_name, Vec3 position, absl::string_view id) {
  Scene& scene = state_->scene;
  RETURN_IF_ERROR(scene.CheckOnPlan(position));
  SceneId number = StableHash(FoldCase(display_name)) | kFirstVisitor;
  if (!id.empty() &&
      (!absl::SimpleAtoi(id, &number) || number < kFirstVisitor)) {
    return absl::InvalidArgumentError("id: expected a number from 2^63 up");
  }
  if (scene.avatars().contains(number)) {
    return absl::AlreadyExistsError("that visitor is here already");
  }
  return absl::StrCat(scene.Add({.id = number,
                                 .display_name = std::string(display_name),
                                 .position = scene.Landing(position)}));
}

absl::Status EmbeddedRegion::MoveVisitor(absl::string_view id, Vec3 position) {
  Scene& scene = state_->scene;
  ASSIGN_OR_RETURN(Avatar* const visitor, scene.FindVisitor(id));
  RETURN_IF_ERROR(scene.CheckOnPlan(position));
  state_->walks.Cancel(*visitor, now());
  visitor->heading = HeadingTo(visitor->position, position);
  visitor->position = scene.Landing(position);
  scene.ReportMove(*visitor);
  return absl::OkStatus();
}

absl::Status EmbeddedRegion::WalkVisitor(absl::string_view id,
                                         std::vector<Vec3> path) {
  ASSIGN_OR_RETURN(Avatar* const visitor, state_->scene.FindVisitor(id));
  for (const Vec3 point : path) {
    RETURN_IF_ERROR(state_->scene.CheckOnPlan(point));
  }
  // No command has the id 0, so no one waits for its result.
  state_->walks.Start(*visitor,
                      {.path = std::move(path),
                       .metres_per_second = kVisitorMetresPerSecond,
                       .deadline = absl::InfiniteDuration()},
                      now());
  return absl::OkStatus();
}

absl::Status EmbeddedRegion::SayAsVisitor(absl::string_view id,
                                          absl::string_view text,
                                          v1::Volume volume) {
  ASSIGN_OR_RETURN(const Avatar* const visitor, state_->scene.FindVisitor(id));
  state_->scene.ReportChat(*visitor, text, volume);
  return absl::OkStatus();
}

absl::Status EmbeddedRegion::WriteAsVisitor(absl::string_view id,
                                            absl::string_view character,
                                            absl::string_view text) {
  Scene& scene = state_->scene;
  RETURN_IF_ERROR(scene.FindVisitor(id).status());
  ASSIGN_OR_RETURN(const Avatar* const npc, scene.FindNpc(character));
  v1::InstantMessage& message =
      *scene.outbox().emplace_back().mutable_instant_message();
  message.set_sender_id(std::string(id));
  message.set_receiver_id(absl::StrCat(npc->id));
  message.set_text(std::string(text));
  return absl::OkStatus();
}

absl::Status EmbeddedRegion::TouchAsVisitor(absl::string_view id,
                                            absl::string_view object_id) {
  Scene& scene = state_->scene;
  RETURN_IF_ERROR(scene.FindVisitor(id).status());
  RETURN_IF_ERROR(scene.FindObject(object_id).status());
  v1::Touched& touched = *scene.outbox().emplace_back().mutable_touched();
  touched.set_toucher_id(std::string(id));
  touched.set_entity_id(std::string(object_id));
  return absl::OkStatus();
}

absl::StatusOr<std::string> EmbeddedRegion::TakeToldTo(absl::string_view id) {
  ASSIGN_OR_RETURN(Avatar* const visitor, state_->scene.FindVisitor(id));
  return std::exchange(visitor->told, "");
}

absl::Status EmbeddedRegion::RemoveVisitor(absl::string_view id) {
  ASSIGN_OR_RETURN(Avatar* const visitor, state_->scene.FindVisitor(id));
  state_->walks.Cancel(*visitor, now());
  state_->scene.Remove(*visitor);
  return absl::OkStatus();
}

absl::StatusOr<std::string> EmbeddedRegion::FindObject(
    absl::string_view name) const {
  const std::string wanted = FoldCase(name);
  const auto& objects = state_->scene.plan().objects;
  for (size_t i = 0; i < objects.size(); ++i) {
    if (FoldCase(objects[i].name) != wanted) continue;
    std::string id = absl::StrCat(i + 1);
    if (state_->scene.FindObject(id).ok()) return id;
  }
  return absl::NotFoundError(absl::StrCat("there is no object `", name, "`"));
}

absl::Status EmbeddedRegion::MoveObject(absl::string_view id, Vec3 position,
                                        double heading) {
  Scene& scene = state_->scene;
  ASSIGN_OR_RETURN(SceneObject object, scene.FindObject(id));
  RETURN_IF_ERROR(scene.CheckOnPlan(position));
  if (!std::isfinite(heading)) {
    return absl::InvalidArgumentError("heading is not finite");
  }
  object.SetDown(position);
  object.box.heading = heading;
  return scene.Rearrange(object, /*gone=*/false);
}

absl::Status EmbeddedRegion::RemoveObject(absl::string_view id) {
  ASSIGN_OR_RETURN(const SceneObject object, state_->scene.FindObject(id));
  return state_->scene.Rearrange(object, /*gone=*/true);
}

absl::Status EmbeddedRegion::Undo() { return state_->scene.Undo(); }

void EmbeddedRegion::EndFrame() {
  state_->reportable = state_->scene.outbox().size();
}

std::vector<EmbeddedRegion::Pose> EmbeddedRegion::Poses() const {
  std::vector<Pose> poses;
  for (const auto& [id, avatar] : state_->scene.avatars()) {
    Avatar feet = {.id = id, .position = avatar.position};
    state_->walks.CatchUp(feet, now());
    poses.push_back({.id = absl::StrCat(id),
                     .display_name = avatar.display_name,
                     .is_visitor = avatar.character.empty(),
                     .is_walking = state_->walks.IsWalking(id),
                     .position = feet.position});
  }
  return poses;
}

std::optional<EmbeddedRegion::Change> EmbeddedRegion::LastChange() const {
  const auto& history = state_->scene.history();
  if (history.empty()) return std::nullopt;
  return ChangeOf(history.back().was, history.back().gone);
}

std::vector<EmbeddedRegion::Change> EmbeddedRegion::ChangedFixtures() const {
  const Scene& scene = state_->scene;
  std::map<SceneId, Change> by_id;
  for (const Scene::Rearrangement& step : scene.history()) {
    const SceneObject& was = step.was;
    if (was.portable()) continue;
    const auto now = scene.FindObject(absl::StrCat(was.id));
    if (now.ok() && now->box == was.planned->box) continue;
    by_id[was.id] = ChangeOf(now.value_or(was), /*removed=*/!now.ok());
  }
  std::vector<Change> changes;
  changes.reserve(by_id.size());
  for (auto& [id, change] : by_id) changes.push_back(std::move(change));
  return changes;
}

const std::shared_ptr<const agents::WorldPlan>& EmbeddedRegion::plan() const {
  return state_->scene.shared_plan();
}

const std::shared_ptr<const agents::NavMesh>& EmbeddedRegion::mesh() const {
  return state_->scene.mesh();
}

}  // namespace agora::bridge
