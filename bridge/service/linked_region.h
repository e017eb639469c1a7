// A region whose body is another program, which comes and goes.

#ifndef AGORA_BRIDGE_SERVICE_LINKED_REGION_H_
#define AGORA_BRIDGE_SERVICE_LINKED_REGION_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "agents/marking/marker.h"
#include "agents/simulation.h"
#include "agora/v1/bridge.pb.h"
#include "bridge/service/body_clock.h"
#include "bridge/service/link.h"
#include "bridge/service/mesher.h"
#include "bridge/service/region.h"
#include "bridge/service/save_queue.h"

namespace agora::bridge {

// Its time runs from each link's snapshot to that link's end, unless it is
// paused.
class LinkedRegion : public Region {
 public:
  // Borrows `scheduler` and `saves`.
  LinkedRegion(std::string name,
               const std::shared_ptr<const agents::Scenario>& scenario,
               agents::SimulationOptions options, Scheduler* scheduler,
               SaveQueue* saves);

  // Accepts `link`. One that the region already has ends with Aborted.
  void Attach(const v1::Hello& hello, std::shared_ptr<Link> link);

  // As the Mesher's. The mesh enters the simulation when it is ready.
  absl::StatusOr<v1::UploadGeometryResponse> UploadGeometry(
      const v1::UploadGeometryRequest& request);
  void SetGeometry(agents::RegionGeometry geometry);

  void Reload(const TownPlan& plan) override;

  // Call it within Inspect().
  const agents::Marker& marker() const { return marker_; }

 private:
  // Called with `mutex_` held.
  void AdoptMesh();
  // Finds spots anew, and then lets a new mesh in, so that no one sets off for
  // a spot that is about to move. Returns false if `deadline` comes first.
  bool FindSpots(absl::Duration deadline);

  agents::Simulation& simulation() override { return simulation_; }
  void DescribeBody(v1::Region& region) const override;
  absl::Duration Step(absl::Duration now) override;

  // Runs the clock while the region has reported and is not paused.
  void SetClockGoing(absl::Duration now);
  // Returns false if there is still work to do at `deadline`.
  bool Advance(absl::Duration now, absl::Duration deadline);
  void TakeIn(v1::Report report);
  void ReloadIfSettled();

  SaveQueue* const saves_;

  // All under `mutex_`.
  agents::Simulation simulation_;
  std::string body_;
  std::optional<v1::Vector> size_;
  std::shared_ptr<Link> link_;
  bool has_reported_ = false;
  std::optional<BodyClock> clock_;
  std::shared_ptr<const agents::Scenario> next_scenario_;
  agents::Marker marker_;
  std::shared_ptr<const agents::NavMesh> next_mesh_;
  Mesher mesher_;
};

class Regions;

// As Regions::Find(), and FailedPrecondition for the embedded region.
absl::StatusOr<LinkedRegion*> FindLinked(const Regions& regions,
                                         absl::string_view name);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_LINKED_REGION_H_
