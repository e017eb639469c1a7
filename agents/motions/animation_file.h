// The format in which a simulator stores an animation and a viewer uploads one.

#ifndef AGORA_AGENTS_MOTIONS_ANIMATION_FILE_H_
#define AGORA_AGENTS_MOTIONS_ANIMATION_FILE_H_

#include <string>

#include "agents/motions/motion.h"

namespace agora::agents {

// The bytes of a `.anim` file that loops.
std::string AnimationFile(const Motion& motion);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MOTIONS_ANIMATION_FILE_H_
