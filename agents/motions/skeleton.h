// Turns a pose into the angles of an avatar's joints.

#ifndef AGORA_AGENTS_MOTIONS_SKELETON_H_
#define AGORA_AGENTS_MOTIONS_SKELETON_H_

#include <optional>
#include <string>
#include <vector>

#include "agents/motions/motion.h"
#include "base/geometry.h"

namespace agora::agents {

struct JointPose {
  // As a viewer calls it, such as `mElbowLeft`.
  std::string name;
  // Against its parent: x, y and z of a unit quaternion whose w is not
  // negative.
  Vec3 rotation;
  // For the pelvis: how far it is from its place.
  std::optional<Vec3> shift;
  // Whether walking or sitting needs it.
  bool is_of_legs = false;
};

// The joints that the motion moves: the same ones at each moment.
std::vector<JointPose> JointsAt(const Motion& motion, double seconds);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MOTIONS_SKELETON_H_
