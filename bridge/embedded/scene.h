// The avatars and objects of an embedded region. Each change is also written
// down as an observation.
//
// The plan is shared: a scene stores only the objects that differ from it.

#ifndef AGORA_BRIDGE_EMBEDDED_SCENE_H_
#define AGORA_BRIDGE_EMBEDDED_SCENE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "agents/space/nav_mesh.h"
#include "agents/space/world_plan.h"
#include "agora/v1/observation.pb.h"
#include "base/geometry.h"

namespace agora::bridge {

// Counts from 1: the plan's objects, its locations, then whatever comes later.
// A visitor brings an id of their own, from kFirstVisitor up, so that it is
// never anyone else's. The minds see it in decimal.
using SceneId = uint64_t;
inline constexpr SceneId kNobody = 0;
inline constexpr SceneId kFirstVisitor = SceneId{1} << 63U;

struct Avatar {
  SceneId id = kNobody;
  // Empty for a visitor.
  std::string character;
  std::string display_name;
  Vec3 position;
  double heading = 0;
  bool seated = false;
  // A visitor's latest instant message.
  std::string told;
};

struct SceneObject {
  SceneId id = kNobody;
  // Null for an object that was made. Only those have their own names.
  const agents::PlannedThing* planned = nullptr;
  std::string kind;
  std::string display_name;
  agents::Box box;
  SceneId holder = kNobody;

  bool portable() const { return planned == nullptr || planned->portable; }

  // What to call it in a message.
  const std::string& label() const {
    return planned == nullptr ? kind : planned->name;
  }

  // Out of any hand, with the middle of its underside at `base`.
  void SetDown(Vec3 base) {
    box.centre = base + Vec3{0, 0, box.size.z / 2};
    holder = kNobody;
  }
};

class Scene {
 public:
  Scene(std::shared_ptr<const agents::WorldPlan> plan,
        std::shared_ptr<const agents::NavMesh> mesh);

  const agents::WorldPlan& plan() const { return *plan_; }
  const std::shared_ptr<const agents::WorldPlan>& shared_plan() const {
    return plan_;
  }
  const std::shared_ptr<const agents::NavMesh>& mesh() const { return mesh_; }

  // The observations so far, which the caller may add to and take away.
  std::vector<v1::Observation>& outbox() { return outbox_; }

  v1::Observation Snapshot() const;

  // Returns the result in the outbox, for the caller to complete.
  v1::CommandResult& ReportResult(uint64_t command_id, v1::Outcome outcome);

  // InvalidArgument unless `position` is over or under the terrain.
  absl::Status CheckOnPlan(Vec3 position) const;

  // --- Avatars. A pointer to one lasts until an avatar is added or removed.
  // ---

  // NotFound, with a reason for the builder.
  absl::StatusOr<Avatar*> FindNpc(absl::string_view character);
  absl::StatusOr<Avatar*> FindVisitor(absl::string_view id);

  const absl::btree_map<SceneId, Avatar>& avatars() const { return avatars_; }

  // `id` must be an avatar's.
  Avatar& avatar(SceneId id) { return avatars_.at(id); }

  // Where feet come to rest when they are set down at `position`.
  Vec3 Landing(Vec3 position) const;

  // Gives it an id unless it has one, and returns that.
  SceneId Add(Avatar avatar);
  void ReportMove(const Avatar& avatar);
  void ReportChat(const Avatar& speaker, absl::string_view text,
                  v1::Volume volume);

  // What it holds is left where it stood.
  void Remove(const Avatar& avatar);

  // --- Objects. A caller changes a copy and stores it. ---

  // NotFound, with a reason for the builder.
  absl::StatusOr<SceneObject> FindObject(absl::string_view id) const;

  std::vector<SceneObject> Objects() const;

  // Adds the object if it has no id yet. Returns its id.
  SceneId Store(SceneObject object);
  void Remove(const SceneObject& object);

  // Removes the objects that were made, and has the portable ones of the plan
  // lie as planned, or where what they were planned on has gone.
  void PutBack();

  // Stores or removes an object as a builder would: the mesh and what stands on
  // the object follow. If that fails, nothing has changed.
  absl::Status Rearrange(const SceneObject& object, bool gone);

  // One call of Rearrange().
  struct Rearrangement {
    struct Load {
      SceneObject was;
      agents::Box landed;
    };

    SceneObject was;
    bool gone = false;
    std::vector<Load> loads;
  };

  // Oldest first, without those that were undone.
  const std::vector<Rearrangement>& history() const { return history_; }

  // As EmbeddedRegion::Undo().
  absl::Status Undo();

 private:
  // Returns what stood on the object.
  absl::StatusOr<std::vector<Rearrangement::Load>> Shift(
      const SceneObject& object, bool gone);
  absl::Status Remesh(const SceneObject& object, bool gone);
  SceneObject AsPlanned(SceneId id) const;
  void Describe(const SceneObject& object, v1::Entity& entity) const;
  void ReportRemoval(SceneId id);

  std::shared_ptr<const agents::WorldPlan> plan_;
  std::shared_ptr<const agents::NavMesh> mesh_;
  SceneId last_id_;
  absl::btree_map<SceneId, Avatar> avatars_;
  absl::flat_hash_map<std::string, SceneId> npcs_;
  // Those that were made, and those of the plan that have changed.
  absl::btree_map<SceneId, SceneObject> objects_;
  absl::flat_hash_set<SceneId> removed_from_plan_;
  std::vector<Rearrangement> history_;
  std::vector<v1::Observation> outbox_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_EMBEDDED_SCENE_H_
