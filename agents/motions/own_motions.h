// The motions in library/motions, which are built into the program.

#ifndef AGORA_AGENTS_MOTIONS_OWN_MOTIONS_H_
#define AGORA_AGENTS_MOTIONS_OWN_MOTIONS_H_

#include <vector>

#include "absl/strings/string_view.h"
#include "agents/motions/motion.h"
#include "agora/v1/bridge.pb.h"

namespace agora::agents {

// Each has a stand-in.
const std::vector<Motion>& OwnMotions();

// In any letter case. Null if there is none.
const Motion* FindOwnMotion(absl::string_view name);

// Adds them all, for a body that takes motions.
void AddOwnMotions(v1::Welcome& welcome);

// Rewrites an order for a body that does not: it then names a built-in
// animation in a motion's place, and says how often to play it.
void UseStandIn(v1::Animate& animate);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MOTIONS_OWN_MOTIONS_H_
