#include "bridge/service/marking_review.h"

#include "agents/marking/review.h"
#include "bridge/service/linked_region.h"

namespace agora::bridge {

v1::ReviewMarkingResponse ReviewMarking(Region& region) {
  const auto* linked = dynamic_cast<const LinkedRegion*>(&region);
  return agents::Review(
      region.Inspect([&](const agents::Simulation& simulation) {
        const agents::Inspector inspector = simulation.inspector();
        return agents::MarkedRegion{inspector.scenario(), inspector.nav_mesh(),
                                    inspector.ListEntities(),
                                    linked != nullptr ? linked->marker().notes()
                                                      : agents::MarkingNotes()};
      }));
}

}  // namespace agora::bridge
