// What a scenario's cast looks for and does not find in a region.

#ifndef AGORA_AGENTS_MARKING_LACKS_H_
#define AGORA_AGENTS_MARKING_LACKS_H_

#include <string>
#include <vector>

#include "absl/types/span.h"
#include "agora/v1/entity.pb.h"

namespace agora::agents {

struct Scenario;

// Sentences such as "the potter needs a `clay_pit`", one for each missing
// thing: first what everyone needs, then in the order of the cast.
std::vector<std::string> LacksOf(const Scenario& scenario,
                                 absl::Span<const v1::Entity> entities);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_LACKS_H_
