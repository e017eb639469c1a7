// The actions with which an outside mind gets about (action.proto).

#ifndef AGORA_AGENTS_OUTSIDE_MOTOR_H_
#define AGORA_AGENTS_OUTSIDE_MOTOR_H_

#include "absl/status/statusor.h"
#include "agents/mind/actor.h"

namespace agora::agents::motor {

// The shortest walk to a point, or up to the object that stands there. The
// point's height only tells one floor from another.
absl::StatusOr<Path> Route(Town& town, Vec3 from, Vec3 to);

// `vector` is a point on the map, or else a step in the body's own frame.
Routine Move(Actor& actor, Vec3 vector, bool relative);
Routine Turn(Actor& actor, double radians);
Routine MoveTo(Actor& actor, Vec3 point);

}  // namespace agora::agents::motor

#endif  // AGORA_AGENTS_OUTSIDE_MOTOR_H_
