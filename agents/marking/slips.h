// Slips of the pen in a description. Any word may be a kind, a name or a spot,
// so only one that is nearly a word of the scenario's counts as a slip.

#ifndef AGORA_AGENTS_MARKING_SLIPS_H_
#define AGORA_AGENTS_MARKING_SLIPS_H_

#include <string>

#include "agents/marking/description.h"

namespace agora::agents {

struct Scenario;

// The first one in words for the builder, or nothing.
std::string SlipIn(const Description& description, const Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_SLIPS_H_
