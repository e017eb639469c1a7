// Finds an object's spots from the rules of its kind and its real surfaces. The
// same arguments always give the same spots.

#ifndef AGORA_AGENTS_MARKING_SPOT_FINDER_H_
#define AGORA_AGENTS_MARKING_SPOT_FINDER_H_

#include <vector>

#include "agents/marking/description.h"
#include "agents/marking/surfaces.h"
#include "agents/scenario/spot_rules.h"
#include "agora/v1/entity.pb.h"

namespace agora::agents {

// Adds the spots that are `given`, and finds those of each other rule. Where
// there is no room for any, one is put where it should be, for a review to
// complain of. A link that is given none gets its two ends.
void FindSpots(const IndexedMesh& region, const std::vector<SpotRule>& rules,
               const std::vector<GivenSpot>& given, v1::Entity& object);

// Adds no spots, but finds the perches of those that the object has.
void FindPerches(const IndexedMesh& region, const std::vector<SpotRule>& rules,
                 v1::Entity& object);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_SPOT_FINDER_H_
