// Where on an avatar a thing can be carried, and how far its arms reach.

#ifndef AGORA_AGENTS_WORLD_BODY_PARTS_H_
#define AGORA_AGENTS_WORLD_BODY_PARTS_H_

#include "absl/strings/string_view.h"

namespace agora::agents {

// In the order in which they fill up.
inline constexpr absl::string_view kBodyParts[] = {
    "right_hand", "left_hand", "hip", "back", "chest", "head"};

// On the map, from an avatar's feet to the nearest point of a thing's box.
inline constexpr double kReachMetres = 3;

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_BODY_PARTS_H_
