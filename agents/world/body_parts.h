// Where on an avatar a thing can be carried.

#ifndef AGORA_AGENTS_WORLD_BODY_PARTS_H_
#define AGORA_AGENTS_WORLD_BODY_PARTS_H_

#include "absl/strings/string_view.h"

namespace agora::agents {

// In the order in which they fill up.
inline constexpr absl::string_view kBodyParts[] = {
    "right_hand", "left_hand", "hip", "back", "chest", "head"};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_BODY_PARTS_H_
