// Tells a builder how far the marking of a region has come.

#ifndef AGORA_AGENTS_MARKING_REVIEW_H_
#define AGORA_AGENTS_MARKING_REVIEW_H_

#include <memory>
#include <vector>

#include "agents/marking/marker.h"
#include "agora/v1/marking.pb.h"

namespace agora::agents {

// A copy of what a region holds at one moment, so that a review need not hold
// the region up.
struct MarkedRegion {
  std::shared_ptr<const Scenario> scenario;
  // Null if there is none yet.
  std::shared_ptr<const NavMesh> mesh;
  // As the simulation has them, with its NPCs.
  std::vector<v1::Entity> entities;
  MarkingNotes notes;
};

// A spot can be reached if an NPC can walk there from where it is.
v1::ReviewMarkingResponse Review(const MarkedRegion& region);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_REVIEW_H_
