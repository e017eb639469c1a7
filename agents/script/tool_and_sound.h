// The tool that an activity puts in the hand, and the sound that it repeats.

#ifndef AGORA_AGENTS_SCRIPT_TOOL_AND_SOUND_H_
#define AGORA_AGENTS_SCRIPT_TOOL_AND_SOUND_H_

#include "agents/script/actor.h"

namespace agora::agents {

// A hand that holds a good gets no tool. A body that cannot show tools or play
// sounds is sent nothing.
void StartToolAndSound(const Actor& actor, const Activity& activity);
void StopToolAndSound(const Actor& actor, const Activity& activity);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCRIPT_TOOL_AND_SOUND_H_
