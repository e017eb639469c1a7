// What each command does in an embedded region, by the rules of command.proto.

#ifndef AGORA_BRIDGE_EMBEDDED_ACTIONS_H_
#define AGORA_BRIDGE_EMBEDDED_ACTIONS_H_

#include "absl/time/time.h"
#include "agora/v1/command.pb.h"
#include "bridge/embedded/scene.h"
#include "bridge/embedded/walks.h"

namespace agora::bridge {

// Reports the command's result to `scene`, unless it starts a walk, which will
// report its own. A command that fails changes nothing.
void CarryOut(const v1::Command& command, absl::Duration now, Scene& scene,
              Walks& walks);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_EMBEDDED_ACTIONS_H_
