// A body that lives in the process: it stands in for OpenSimulator on a
// scenario's ground plan, and carries out every command of command.proto.
//
//   EmbeddedRegion body(plan, mesh);
//   simulation.Apply(input::Link{body.capabilities()});
//   simulation.Apply(body.Snapshot());
//   ...
//   body.Execute(command);
//   body.AdvanceTo(body.NextWake());
//   for (const auto& seen : body.TakeObservations()) simulation.Apply(seen);
//
// It keeps a real region's rough edges: walls block, things must be within
// reach, and what happens is reported only at the end of a frame, so that even
// a command that is done at once takes a little time. Frames in which nothing
// happens cost nothing.
//
// A deterministic state machine, with no clock of its own. Not thread-safe, but
// regions on different threads may share a plan and a mesh.

#ifndef AGORA_BRIDGE_EMBEDDED_EMBEDDED_REGION_H_
#define AGORA_BRIDGE_EMBEDDED_EMBEDDED_REGION_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "agora/v1/command.pb.h"
#include "agora/v1/observation.pb.h"
#include "base/geometry.h"

namespace agora::agents {
class NavMesh;
struct SavedRegion;
struct WorldPlan;
}  // namespace agora::agents

namespace agora::bridge {

class EmbeddedRegion {
 public:
  // `mesh` was built from `plan`. Neither may be null.
  EmbeddedRegion(std::shared_ptr<const agents::WorldPlan> plan,
                 std::shared_ptr<const agents::NavMesh> mesh);
  EmbeddedRegion(EmbeddedRegion&&) noexcept;
  EmbeddedRegion& operator=(EmbeddedRegion&&) noexcept;
  ~EmbeddedRegion();

  // Before the first link, takes up the time, the NPCs and the portable objects
  // of `saved`, whose things it replaces by those, with the ids they now have.
  // `cast` has each character's display name.
  void Restore(const std::map<std::string, std::string>& cast,
               agents::SavedRegion& saved);

  // --- The link ---

  // All of them.
  static absl::Span<const v1::Capability> capabilities();

  // Everything in the region, as the observation that opens a link.
  v1::Observation Snapshot() const;

  // Starts a command at now(). A malformed one fails with a reason.
  void Execute(const v1::Command& command);

  // What happened in the frames that have ended, in order.
  std::vector<v1::Observation> TakeObservations();

  // The link is lost: commands stop without a result, observations that were
  // not taken are dropped, and command ids may start again.
  void Unlink();

  // --- Time, in body seconds since the region came to life ---

  absl::Duration now() const;

  // Does all that is due up to `time` (finite, >= now()).
  void AdvanceTo(absl::Duration time);

  // The end of the next frame in which something happens, which is later than
  // now(); infinite if nothing is under way.
  absl::Duration NextWake() const;

  // --- What people do in a region. An unknown id is NotFound, and a position
  // --- that is off the ground plan is InvalidArgument.

  // Returns the visitor's id, which is who they are to the minds. That is `id`,
  // a number from 2^63 up, or else follows from the name. AlreadyExists if they
  // are here.
  absl::StatusOr<std::string> AddVisitor(absl::string_view display_name,
                                         Vec3 position,
                                         absl::string_view id = "");
  absl::Status MoveVisitor(absl::string_view id, Vec3 position);
  // As an NPC walks: through each point of `path`, which is not empty.
  absl::Status WalkVisitor(absl::string_view id, std::vector<Vec3> path);
  absl::Status SayAsVisitor(absl::string_view id, absl::string_view text,
                            v1::Volume volume = v1::VOLUME_UNSPECIFIED);
  absl::Status WriteAsVisitor(absl::string_view id, absl::string_view character,
                              absl::string_view text);
  absl::Status TouchAsVisitor(absl::string_view id,
                              absl::string_view object_id);
  // The instant messages to a visitor since the last call, one on each line.
  absl::StatusOr<std::string> TakeToldTo(absl::string_view id);
  absl::Status RemoveVisitor(absl::string_view id);

  // The id of the plan's object of that name, in any letter case.
  absl::StatusOr<std::string> FindObject(absl::string_view name) const;

  // Puts the middle of an object's underside at `position`, taking it from
  // whoever holds it. What stands on it goes along, or falls if it is removed.
  absl::Status MoveObject(absl::string_view id, Vec3 position, double heading);
  absl::Status RemoveObject(absl::string_view id);
  // Takes back the last of those two that is not yet taken back. NotFound if
  // there is none, or if its object has since been used up.
  absl::Status Undo();

  // Ends the frame early, so that what was done by hand can be taken while time
  // stands still.
  void EndFrame();

  // --- What an onlooker sees ---

  struct Pose {
    std::string id;
    std::string display_name;
    bool is_visitor = false;
    bool is_walking = false;
    // Of the feet at now(), even in mid-stride.
    Vec3 position;
  };

  // Of each avatar.
  std::vector<Pose> Poses() const;

  // An object that was moved or removed by hand.
  struct Change {
    // The plan's name for it, or its kind if it was made.
    std::string name;
    std::string label;
    bool removed = false;
    Vec3 base;
    double heading = 0;
  };

  // What Undo() would take back, with the place that it would give back.
  std::optional<Change> LastChange() const;
  // The fixed objects that differ from the plan, in its order, as they are.
  std::vector<Change> ChangedFixtures() const;

  const std::shared_ptr<const agents::WorldPlan>& plan() const;

  // Moving or removing a solid object gives the region a new mesh, which the
  // caller passes on to the simulation.
  const std::shared_ptr<const agents::NavMesh>& mesh() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_EMBEDDED_EMBEDDED_REGION_H_
