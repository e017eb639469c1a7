#include "bridge/service/embedded_host.h"

#include <algorithm>
#include <utility>

#include "absl/time/clock.h"
#include "agents/scenario/scenario.h"
#include "agora/v1/director.pb.h"

namespace agora::bridge {
namespace {

// The most body time that one step makes up for.
constexpr absl::Duration kLongestStride = absl::Minutes(1);

}  // namespace

EmbeddedHost::EmbeddedHost(std::string name, std::unique_ptr<EmbeddedRun> town,
                           double speed, Scheduler* scheduler, SaveQueue* saves)
    : Region(std::move(name), scheduler),
      saves_(saves),
      speed_(speed),
      town_(std::move(town)),
      clock_(std::in_place, scheduler->Now(), town_->now(), speed) {
  meter().SetLinked(true);
}

void EmbeddedHost::DescribeBody(v1::Region& region) const {
  region.set_body("embedded region");
  region.set_linked(true);
  region.set_embedded(true);
  region.set_speed(speed_);
  const agents::Terrain& ground =
      town_->simulation().inspector().scenario()->world->terrain;
  region.mutable_size()->set_x(ground.east());
  region.mutable_size()->set_y(ground.north());
}

void EmbeddedHost::SetSpeed(double speed) {
  absl::MutexLock lock(&mutex_);
  CatchUpOutOfTurn();
  speed_ = speed;
  clock_.reset();
}

void EmbeddedHost::StepBy(absl::Duration length) {
  const auto pause = agents::input::Request::Of(v1::PauseRequest());
  const auto resume = agents::input::Request::Of(v1::ResumeRequest());
  const absl::Duration end = Direct([&](agents::Simulation& simulation) {
    simulation.Apply(pause);
    return simulation.now() + length;
  });
  const auto go_on = [&](agents::Simulation& simulation) {
    if (!simulation.inspector().paused() || simulation.now() >= end)
      return false;
    simulation.Apply(resume);
    RunToward(end);
    simulation.Apply(pause);
    return true;
  };
  while (Direct(go_on)) absl::SleepFor(kBreather);
}

void EmbeddedHost::Reload(const TownPlan& plan) {
  absl::MutexLock lock(&mutex_);
  CatchUpOutOfTurn();
  town_->Rebuild(plan);
  CountReload();
}

absl::Duration EmbeddedHost::Step(absl::Duration now) {
  if (simulation().inspector().paused()) {
    clock_.reset();
    return kNever;
  }
  if (!clock_) clock_.emplace(now, town_->now(), speed_);
  const absl::Duration present = clock_->BodyTimeAt(now);
  RunToward(std::min(present, town_->NextWake() + kLongestStride));
  // A town that cannot keep up lets its clock slip, or it would never rest.
  if (present - town_->now() > kLongestLag * speed_) {
    clock_.emplace(now, town_->now(), speed_);
  }
  return std::max(clock_->When(town_->NextWake()),
                  scheduler().Now() + kBreather);
}

void EmbeddedHost::RunToward(absl::Duration time) {
  const absl::Duration deadline = scheduler().Now() + kLongestStep;
  do {
    town_->RunUntil(std::min(time, town_->NextWake()));
    if (simulation().TakeSaveRequest() && !saves_->Add({.regions = {this}})) {
      simulation().Apply(
          agents::input::Saved{simulation().inspector().unsaved_revision()});
    }
  } while (town_->now() < time && scheduler().Now() < deadline);
}

}  // namespace agora::bridge
