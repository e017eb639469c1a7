// The objects and locations that a character's work and needs look for.
//
// This follows every method that the scenario's unchanging facts allow, and
// notes each `Kind([x], KIND)` and each object that is named outright, as by a
// trait. Unlike the planner it does not stop at the first way that works.

#ifndef AGORA_AGENTS_MARKING_WANTS_H_
#define AGORA_AGENTS_MARKING_WANTS_H_

#include <vector>

#include "agents/scenario/scenario.h"

namespace agora::agents {

struct Want {
  friend bool operator==(const Want&, const Want&) = default;

  // An object of any one of these kinds, or else the one of this name.
  std::vector<Value> kinds;
  Value name;
  // One of the spots that it must have; none if there is no such.
  Value spot;
};

// In the order in which they are met. `goal` is one of the character's role, or
// of a need.
std::vector<Want> WantsOf(const Formula& goal, const Character& character,
                          const Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_WANTS_H_
