// Between the simulation's points and the API's.

#ifndef AGORA_AGENTS_WORLD_MESSAGES_H_
#define AGORA_AGENTS_WORLD_MESSAGES_H_

#include "agora/v1/entity.pb.h"
#include "base/geometry.h"

namespace agora::agents {

inline Vec3 FromMessage(const v1::Vector& vector) {
  return {vector.x(), vector.y(), vector.z()};
}

inline void ToMessage(Vec3 point, v1::Vector* vector) {
  vector->set_x(point.x);
  vector->set_y(point.y);
  vector->set_z(point.z);
}

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_MESSAGES_H_
