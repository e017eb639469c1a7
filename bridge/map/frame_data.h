// A region at one moment, as the page draws it.

#ifndef AGORA_BRIDGE_MAP_FRAME_DATA_H_
#define AGORA_BRIDGE_MAP_FRAME_DATA_H_

#include <memory>
#include <optional>
#include <vector>

#include "agora/v1/agent.pb.h"
#include "bridge/embedded/embedded_region.h"
#include "bridge/map/map_data.h"
#include "bridge/map/page.pb.h"

namespace agora::agents {
class Simulation;
struct Scenario;
}  // namespace agora::agents

namespace agora::bridge {

class EmbeddedRun;

// What is copied out of a region under its lock. All else is done without.
struct Glimpse {
  static Glimpse Of(const agents::Simulation& simulation);
  static Glimpse Of(EmbeddedRun& town);

  std::shared_ptr<const agents::Scenario> scenario;
  Landscape landscape;
  std::vector<v1::Agent> agents;
  std::vector<v1::Entity> entities;
  // Only the embedded region knows where people are between its reports.
  std::vector<EmbeddedRegion::Pose> poses;
  std::optional<EmbeddedRegion::Change> last_change;
  std::vector<EmbeddedRegion::Change> changed_fixtures;
};

// All of it that a glimpse can tell.
page::Frame DrawFrame(const Glimpse& glimpse);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_MAP_FRAME_DATA_H_
