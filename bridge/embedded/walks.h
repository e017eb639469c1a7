// The walks that are under way in an embedded region: the only commands that
// take time there.
//
// A walk is a series of strides, each of which ends at a corner of the path or
// after a few metres. When a stride starts, its end and the time of arrival are
// computed, and nothing more happens until then.

#ifndef AGORA_BRIDGE_EMBEDDED_WALKS_H_
#define AGORA_BRIDGE_EMBEDDED_WALKS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "absl/time/time.h"
#include "agora/v1/observation.pb.h"
#include "base/geometry.h"
#include "bridge/embedded/scene.h"

namespace agora::bridge {

struct WalkOrder {
  uint64_t command_id = 0;
  // Not empty.
  std::vector<Vec3> path;
  double metres_per_second = 0;
  absl::Duration deadline;
};

class Walks {
 public:
  // Moves the avatars of `scene`, and reports each walk's result to it.
  explicit Walks(Scene& scene) : scene_(scene) {}

  // Cancels the walker's last walk, if that is still under way.
  void Start(Avatar& walker, WalkOrder order, absl::Duration now);

  // Each does nothing if there is no such walk.
  void Cancel(Avatar& walker, absl::Duration now);
  void CancelCommand(uint64_t command_id, absl::Duration now);
  void CancelAll(absl::Duration now);

  bool IsWalking(SceneId avatar) const { return walks_.contains(avatar); }

  // Brings the position of an avatar that is in mid-stride up to date.
  void CatchUp(Avatar& avatar, absl::Duration now) const;

  // When a stride next ends or a walk gives up; infinite if no one walks.
  absl::Duration NextDue() const;

  // Does what is due at NextDue(), which must be finite.
  void RunNext();

 private:
  struct Walk {
    WalkOrder order;
    size_t next_corner = 0;
    // The current stride.
    Vec3 from;
    Vec3 to;
    absl::Duration departure;
    absl::Duration arrival;
    bool blocked = false;
    uint32_t polygon = 0;

    absl::Duration due() const;
  };

  void StartStride(Avatar& walker, Walk& walk, absl::Duration now);
  void End(Avatar& walker, v1::Outcome outcome, std::string reason = "");

  Scene& scene_;
  // Both by walker.
  absl::flat_hash_map<SceneId, Walk> walks_;
  absl::btree_set<std::pair<absl::Duration, SceneId>> agenda_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_EMBEDDED_WALKS_H_
