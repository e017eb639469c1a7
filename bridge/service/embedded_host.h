// A region whose body is in this process: a EmbeddedRun, held to the wall
// clock.

#ifndef AGORA_BRIDGE_SERVICE_EMBEDDED_HOST_H_
#define AGORA_BRIDGE_SERVICE_EMBEDDED_HOST_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/time/time.h"
#include "bridge/embedded/embedded_run.h"
#include "bridge/service/body_clock.h"
#include "bridge/service/region.h"
#include "bridge/service/save_queue.h"

namespace agora::bridge {

class EmbeddedHost : public Region {
 public:
  // Lives `speed` (> 0) body seconds in each real one, or as many as one core
  // can manage. `saves` is borrowed.
  EmbeddedHost(std::string name, std::unique_ptr<EmbeddedRun> town,
               double speed, Scheduler* scheduler, SaveQueue* saves);

  // Returns `change(town)`, with the town brought up to the present.
  template <typename Function>
  auto Handle(Function change) {
    absl::MutexLock lock(&mutex_);
    CatchUpOutOfTurn();
    return change(*town_);
  }

  void SetSpeed(double speed);

  // Runs the town for so long as fast as it can, and leaves it paused.
  void StepBy(absl::Duration length);

  void Reload(const TownPlan& plan) override;

 private:
  agents::Simulation& simulation() override { return town_->simulation(); }
  void DescribeBody(v1::Region& region) const override;
  absl::Duration Step(absl::Duration now) override;

  // Stops short at the end of the longest step.
  void RunToward(absl::Duration time);

  SaveQueue* const saves_;
  // All under `mutex_`.
  double speed_;
  std::unique_ptr<EmbeddedRun> town_;
  // None while it is paused.
  std::optional<BodyClock> clock_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_EMBEDDED_HOST_H_
