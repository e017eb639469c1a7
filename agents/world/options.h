// How a simulation is run, whatever its scenario.

#ifndef AGORA_AGENTS_WORLD_OPTIONS_H_
#define AGORA_AGENTS_WORLD_OPTIONS_H_

#include <cstdint>
#include <vector>

#include "absl/time/time.h"
#include "agents/world/inputs.h"

namespace agora::agents {

// How long an agent awaits the reply to a Prompt. With 0 there are none.
struct Patience {
  absl::Duration meaning;
  absl::Duration words;
};

struct SimulationOptions {
  uint64_t seed = 1;
  // How many agents live here; 0 for the cast as written. Beyond the cast's
  // size it repeats, once for each district: `Myrto-2` lives at `house-2`.
  int population = 0;
  // Whether to note decisions, events, paths and reserves for those who ask.
  bool logs_decisions = false;
  // Whether the body lives on through a crash of the service. If so, a trade
  // waits until it has been saved: see Simulation::TakeSaveRequest().
  bool body_outlives = false;
  // Whether someone answers its requests for a save even if it does not. A
  // visitor is then told of no step or purchase that a crash could take back.
  bool is_saved = false;
  Patience patience;
  // Borrowed. Unless it is null, every input is added to it.
  std::vector<Input>* recording = nullptr;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_OPTIONS_H_
