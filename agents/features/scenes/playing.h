// What one agent does in a scene.

#ifndef AGORA_AGENTS_FEATURES_SCENES_PLAYING_H_
#define AGORA_AGENTS_FEATURES_SCENES_PLAYING_H_

#include <memory>

#include "agents/features/scenes/performance.h"
#include "agents/mind/mind.h"

namespace agora::agents {

// An agent's part in a scene, which lasts until it has put its prop away.
struct Casting {
  // Null, or over, if only the prop is left.
  std::shared_ptr<Performance> performance;
  // The thing that it was given to carry, or none.
  Value prop;
};

// Takes the agent to its place, wherever the scene has got to, and plays its
// steps to the end. Wakes `director`, a place on the agenda, after each.
Routine Play(Mind& mind, std::shared_ptr<Casting> casting, int director);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SCENES_PLAYING_H_
