// Where to sit on a seat and to lie on a bed, in the object's frame.

#ifndef AGORA_AGENTS_MARKING_PERCHES_H_
#define AGORA_AGENTS_MARKING_PERCHES_H_

#include <optional>
#include <vector>

#include "agents/marking/site.h"
#include "base/geometry.h"

namespace agora::agents {

struct FoundPerch {
  // On the surface, under the hips.
  Vec3 position;
  // One of kSides: where a sitter faces, and where a sleeper's feet point.
  Vec3 ahead;
  // The best place from which to get on, if nothing is in the way.
  Vec3 approach;
};

// Each gives from one to `count` (>= 1), side by side. A seat with no back
// faces `approach`, if a builder has said from where it is used.
std::vector<FoundPerch> FindSeats(const Site& site, int count,
                                  std::optional<Vec3> approach);
std::vector<FoundPerch> FindBerths(const Site& site, int count);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_PERCHES_H_
