#include "bridge/embedded/scene.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "agents/space/messages.h"
#include "base/status_macros.h"
#include "bridge/embedded/stacking.h"

namespace agora::bridge {
namespace {

using agents::PlannedThing;

constexpr Vec3 kFeetToHand = {0, 0, 1};

void Set(v1::Vector& vector, Vec3 value) {
  vector.set_x(value.x);
  vector.set_y(value.y);
  vector.set_z(value.z);
}

SceneId ParseId(absl::string_view text) {
  SceneId id = kNobody;
  return absl::SimpleAtoi(text, &id) ? id : kNobody;
}

void DescribeBox(const agents::Box& box, v1::Entity& entity) {
  Set(*entity.mutable_position(), box.centre);
  Set(*entity.mutable_size(), box.size);
  entity.set_heading_radians(box.heading);
}

// A thing of the plan, which may since have moved to `box`.
void DescribePlanned(const PlannedThing& thing, const agents::Box& box,
                     v1::Entity& entity) {
  entity.set_name(thing.name);
  entity.set_kind(thing.kind);
  entity.set_display_name(thing.display_name);
  entity.set_mark(agents::ToMessage(thing.mark));
  entity.mutable_functions()->Add(thing.functions.begin(),
                                  thing.functions.end());
  PlannedThing moved = {.box = thing.box, .spots = thing.spots};
  moved.MoveTo(box.base(), box.heading);
  for (const agents::PlannedSpot& planned : moved.spots) {
    v1::Spot& spot = *entity.add_spots();
    spot.set_name(planned.name);
    Set(*spot.mutable_position(), planned.position);
    spot.set_heading_radians(planned.heading);
  }
}

void DescribeAvatar(const Avatar& avatar, v1::Entity& entity) {
  // The box that OpenSimulator's default avatar collides as.
  constexpr Vec3 kAvatarSize = {0.45, 0.6, 2.1};
  entity.set_id(absl::StrCat(avatar.id));
  entity.set_type(avatar.character.empty() ? v1::ENTITY_TYPE_VISITOR
                                           : v1::ENTITY_TYPE_NPC);
  entity.set_name(avatar.character);
  entity.set_display_name(avatar.display_name);
  DescribeBox({avatar.position, kAvatarSize, avatar.heading}, entity);
}

}  // namespace

Scene::Scene(std::shared_ptr<const agents::WorldPlan> plan,
             std::shared_ptr<const agents::NavMesh> mesh)
    : plan_(std::move(plan)),
      mesh_(std::move(mesh)),
      last_id_(plan_->objects.size() + plan_->locations.size()) {}

v1::Observation Scene::Snapshot() const {
  v1::Observation observation;
  v1::Snapshot& snapshot = *observation.mutable_snapshot();
  // Avatars come first, so that a holder is known before what it holds.
  for (const auto& [id, avatar] : avatars_) {
    DescribeAvatar(avatar, *snapshot.add_entities());
  }
  SceneId id = 1;
  for (; id <= plan_->objects.size(); ++id) {
    if (removed_from_plan_.contains(id) || objects_.contains(id)) continue;
    Describe(AsPlanned(id), *snapshot.add_entities());
  }
  for (const PlannedThing& location : plan_->locations) {
    v1::Entity& entity = *snapshot.add_entities();
    entity.set_id(absl::StrCat(id++));
    entity.set_type(v1::ENTITY_TYPE_LOCATION);
    DescribePlanned(location, location.box, entity);
    DescribeBox(location.box, entity);
  }
  for (const auto& entry : objects_) {
    Describe(entry.second, *snapshot.add_entities());
  }
  return observation;
}

v1::CommandResult& Scene::ReportResult(uint64_t command_id,
                                       v1::Outcome outcome) {
  v1::CommandResult& result = *outbox_.emplace_back().mutable_result();
  result.set_command_id(command_id);
  result.set_outcome(outcome);
  return result;
}

absl::Status Scene::CheckOnPlan(Vec3 position) const {
  if (plan_->terrain.Contains(position) && std::isfinite(position.z)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat("position [", position.x, ", ",
                                                 position.y, ", ", position.z,
                                                 "] is off the ground plan"));
}

absl::StatusOr<Avatar*> Scene::FindNpc(absl::string_view character) {
  const auto found = npcs_.find(character);
  if (found != npcs_.end()) return &avatar(found->second);
  return absl::NotFoundError(absl::StrCat("`", character, "` has no NPC"));
}

absl::StatusOr<Avatar*> Scene::FindVisitor(absl::string_view id) {
  const auto found = avatars_.find(ParseId(id));
  if (found != avatars_.end() && found->second.character.empty()) {
    return &found->second;
  }
  return absl::NotFoundError(absl::StrCat("there is no visitor `", id, "`"));
}

Vec3 Scene::Landing(Vec3 position) const {
  const Vec3 ground = {position.x, position.y,
                       plan_->terrain.HeightAt(position.x, position.y)};
  position.z = std::max(position.z, ground.z);
  if (const auto floor = mesh_->NearestPoint(position)) return *floor;
  return mesh_->NearestPoint(ground).value_or(ground);
}

SceneId Scene::Add(Avatar avatar) {
  if (avatar.id == kNobody) avatar.id = ++last_id_;
  const SceneId id = avatar.id;
  if (!avatar.character.empty()) npcs_[avatar.character] = avatar.id;
  DescribeAvatar(avatar, *outbox_.emplace_back().mutable_entity());
  avatars_[id] = std::move(avatar);
  return id;
}

void Scene::ReportMove(const Avatar& avatar) {
  v1::Moved& moved = *outbox_.emplace_back().mutable_moved();
  moved.set_id(absl::StrCat(avatar.id));
  Set(*moved.mutable_position(), avatar.position);
  moved.set_heading_radians(avatar.heading);
}

void Scene::ReportChat(const Avatar& speaker, absl::string_view text,
                       v1::Volume volume) {
  v1::Chat& chat = *outbox_.emplace_back().mutable_chat();
  chat.set_speaker_id(absl::StrCat(speaker.id));
  chat.set_text(std::string(text));
  chat.set_volume(volume);
}

void Scene::Remove(const Avatar& avatar) {
  const SceneId id = avatar.id;
  for (auto& [object_id, object] : objects_) {
    if (object.holder != id) continue;
    object.SetDown(avatar.position);
    Describe(object, *outbox_.emplace_back().mutable_entity());
  }
  npcs_.erase(avatar.character);
  avatars_.erase(id);
  ReportRemoval(id);
}

absl::StatusOr<SceneObject> Scene::FindObject(absl::string_view id) const {
  const SceneId number = ParseId(id);
  if (const auto found = objects_.find(number); found != objects_.end()) {
    return found->second;
  }
  if (number != kNobody && number <= plan_->objects.size() &&
      !removed_from_plan_.contains(number)) {
    return AsPlanned(number);
  }
  return absl::NotFoundError(absl::StrCat("there is no object `", id, "`"));
}

std::vector<SceneObject> Scene::Objects() const {
  std::vector<SceneObject> all;
  for (SceneId id = 1; id <= plan_->objects.size(); ++id) {
    if (!removed_from_plan_.contains(id) && !objects_.contains(id)) {
      all.push_back(AsPlanned(id));
    }
  }
  for (const auto& entry : objects_) all.push_back(entry.second);
  return all;
}

SceneId Scene::Store(SceneObject object) {
  if (object.id == kNobody) object.id = ++last_id_;
  const SceneId id = object.id;
  Describe(object, *outbox_.emplace_back().mutable_entity());
  objects_[id] = std::move(object);
  return id;
}

void Scene::Remove(const SceneObject& object) {
  if (object.planned != nullptr) removed_from_plan_.insert(object.id);
  objects_.erase(object.id);
  ReportRemoval(object.id);
}

void Scene::PutBack() {
  std::vector<SceneObject> made;
  for (const auto& [id, object] : objects_) {
    if (object.planned == nullptr) made.push_back(object);
  }
  for (const SceneObject& object : made) Remove(object);
  std::vector<SceneObject> planned;
  for (SceneId id = 1; id <= plan_->objects.size(); ++id) {
    planned.push_back(AsPlanned(id));
  }
  const Stacking stacking(planned, *this);
  for (SceneObject& object : planned) {
    if (object.portable() &&
        removed_from_plan_.erase(object.id) + objects_.erase(object.id) > 0) {
      if (stacking.Follow(object)) objects_[object.id] = object;
      Describe(object, *outbox_.emplace_back().mutable_entity());
    }
  }
}

absl::Status Scene::Rearrange(const SceneObject& object, bool gone) {
  ASSIGN_OR_RETURN(SceneObject was, FindObject(absl::StrCat(object.id)));
  ASSIGN_OR_RETURN(auto loads, Shift(object, gone));
  was.holder = kNobody;
  history_.push_back({std::move(was), gone, std::move(loads)});
  return absl::OkStatus();
}

absl::Status Scene::Undo() {
  if (history_.empty()) return absl::NotFoundError("there is nothing to undo");
  const Rearrangement last = std::move(history_.back());
  history_.pop_back();
  if (!last.gone && !FindObject(absl::StrCat(last.was.id)).ok()) {
    return absl::NotFoundError(
        absl::StrCat("the ", last.was.label(), " has been used up since"));
  }
  RETURN_IF_ERROR(Shift(last.was, /*gone=*/false).status());
  for (const auto& [was, landed] : last.loads) {
    const auto now = FindObject(absl::StrCat(was.id));
    if (now.ok() && now->holder == kNobody && now->box == landed) Store(was);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Scene::Rearrangement::Load>> Scene::Shift(
    const SceneObject& object, bool gone) {
  RETURN_IF_ERROR(Remesh(object, gone));
  std::vector<SceneObject> before = Objects();
  if (gone) {
    Remove(object);
  } else {
    removed_from_plan_.erase(object.id);
    Store(object);
  }
  const Stacking stacking(before, *this);
  std::vector<Rearrangement::Load> loads;
  for (const SceneObject& was : before) {
    SceneObject load = was;
    if (!stacking.Follow(load)) continue;
    loads.push_back({was, load.box});
    Store(std::move(load));
  }
  return loads;
}

absl::Status Scene::Remesh(const SceneObject& object, bool gone) {
  if (object.portable()) return absl::OkStatus();
  PlannedThing moved = *object.planned;
  moved.MoveTo(object.box.base(), object.box.heading);
  agents::TriangleShape surface = SurfaceOf(moved);
  if (surface.triangles.empty()) return absl::OkStatus();

  agents::RegionGeometry geometry = mesh_->geometry();
  const auto shape = absl::c_find_if(geometry.shapes, [&](const auto& solid) {
    return solid.name == object.planned->name;
  });
  if (shape == geometry.shapes.end()) {
    if (!gone) geometry.shapes.push_back(std::move(surface));
  } else if (gone) {
    geometry.shapes.erase(shape);
  } else {
    *shape = std::move(surface);
  }
  ASSIGN_OR_RETURN(mesh_, mesh_->Rebuild(std::move(geometry)));
  return absl::OkStatus();
}

SceneObject Scene::AsPlanned(SceneId id) const {
  const PlannedThing& thing = plan_->objects[id - 1];
  return {.id = id, .planned = &thing, .box = thing.box};
}

void Scene::Describe(const SceneObject& object, v1::Entity& entity) const {
  entity.set_id(absl::StrCat(object.id));
  entity.set_type(v1::ENTITY_TYPE_OBJECT);
  entity.set_portable(object.portable());
  agents::Box box = object.box;
  if (object.holder != kNobody) {
    entity.set_holder_id(absl::StrCat(object.holder));
    box.centre = avatars_.at(object.holder).position + kFeetToHand;
  }
  DescribeBox(box, entity);
  if (object.planned != nullptr) {
    DescribePlanned(*object.planned, box, entity);
  } else {
    entity.set_kind(object.kind);
    entity.set_display_name(object.display_name);
  }
}

void Scene::ReportRemoval(SceneId id) {
  outbox_.emplace_back().mutable_removed()->set_id(absl::StrCat(id));
}

}  // namespace agora::bridge
