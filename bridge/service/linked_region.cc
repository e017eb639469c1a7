#include "bridge/service/linked_region.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/embedded/embedded_run.h"
#include "bridge/service/log.h"
#include "bridge/service/regions.h"
#include "bridge/service/validation.h"

namespace agora::bridge {
namespace {

// A newer body may declare more than this service can use.
std::vector<v1::Capability> KnownCapabilities(const v1::Hello& hello) {
  std::vector<v1::Capability> known;
  for (const int capability : hello.capabilities()) {
    if (v1::Capability_IsValid(capability)) {
      known.push_back(static_cast<v1::Capability>(capability));
    }
  }
  return known;
}

// The mesher calls no one back, so a region that expects a mesh asks for it.
constexpr absl::Duration kMeshPollInterval = absl::Milliseconds(100);

bool WillHaveMesh(const v1::Hello& hello) {
  return hello.sends_geometry() &&
         std::max(hello.region_size().x(), hello.region_size().y()) <=
             agents::kLongestGroundSide;
}

}  // namespace

LinkedRegion::LinkedRegion(
    std::string name, const std::shared_ptr<const agents::Scenario>& scenario,
    agents::SimulationOptions options, Scheduler* scheduler, SaveQueue* saves)
    : Region(std::move(name), scheduler),
      saves_(saves),
      simulation_(scenario, options),
      marker_(scenario) {}

void LinkedRegion::Attach(const v1::Hello& hello, std::shared_ptr<Link> link) {
  absl::MutexLock lock(&mutex_);
  if (link_ != nullptr) {
    link_->End(absl::AbortedError("a new link has replaced this one"));
  }
  CatchUpOutOfTurn();

  body_ = hello.body();
  if (hello.has_region_size()) size_ = hello.region_size();
  link_ = std::move(link);
  simulation_.Apply(agents::input::Link{KnownCapabilities(hello)});
  if (WillHaveMesh(hello)) {
    simulation_.Apply(agents::input::ExpectPhysics{});
  } else if (simulation_.inspector().nav_mesh() == nullptr) {
    simulation_.Apply(agents::input::Mesh{
        nullptr});  // An earlier link may have promised one.
  }
  link_->Accept(simulation_.inspector().scenario()->title, weak_from_this());
  meter().SetLinked(true);
  LogInfo(absl::StrCat("region ", Quoted(name()), " is linked to ",
                       Quoted(body_), " and runs ",
                       Quoted(simulation_.inspector().scenario()->title)),
          {{"region", name()}, {"body", body_}});
}

absl::StatusOr<v1::UploadGeometryResponse> LinkedRegion::UploadGeometry(
    const v1::UploadGeometryRequest& request) {
  ASSIGN_OR_RETURN(v1::UploadGeometryResponse missing, mesher_.Upload(request));
  absl::MutexLock lock(&mutex_);
  CatchUpOutOfTurn();
  return missing;
}

void LinkedRegion::SetGeometry(agents::RegionGeometry geometry) {
  mesher_.SetGeometry(std::move(geometry));
  absl::MutexLock lock(&mutex_);
  CatchUpOutOfTurn();
}

void LinkedRegion::AdoptMesh() {
  const std::optional<Mesher::Result> mesh = mesher_.TakeMesh();
  if (!mesh) return;
  if (!mesh->ok()) {
    LogWarning(absl::StrCat("region ", Quoted(name()),
                            " has no new mesh: ", mesh->status().message()));
    return;
  }
  next_mesh_ = **mesh;
  marker_.SetMesh(next_mesh_);
  LogInfo(absl::StrCat("region ", Quoted(name()),
                       " has a new mesh: ", (**mesh)->tiles_built(), " of its ",
                       (**mesh)->tile_count(), " tiles were made afresh"));
}

bool LinkedRegion::FindSpots(absl::Duration deadline) {
  marker_.SetScenario(simulation_.inspector().scenario());
  while (has_reported_ && marker_.has_work()) {
    if (std::optional<v1::Observation> changed = marker_.DoSome()) {
      mesher_.Observe(*changed);
      simulation_.Apply(*std::move(changed));
    }
    if (scheduler().Now() >= deadline) return false;
  }
  if (next_mesh_ != nullptr) {
    simulation_.Apply(agents::input::Mesh{std::exchange(next_mesh_, nullptr)});
  }
  return true;
}

void LinkedRegion::DescribeBody(v1::Region& region) const {
  region.set_body(body_);
  region.set_speed(1);
  if (size_) *region.mutable_size() = *size_;
  region.set_linked(link_ != nullptr);
  if (link_ != nullptr) link_->Describe(region);
}

absl::Duration LinkedRegion::Step(absl::Duration now) {
  AdoptMesh();
  ReloadIfSettled();
  const bool has_all_spots = FindSpots(now + (kLongestStep / 2));
  if (link_ == nullptr) return kNever;
  // Read first, so that a report that came before the end is not missed.
  const std::optional<absl::Status> ending = link_->ending();

  const absl::Duration deadline = now + kLongestStep;
  bool is_up_to_date = Advance(now, deadline);
  if (std::optional<v1::Report> report = link_->TakeReport()) {
    TakeIn(*std::move(report));
    is_up_to_date = Advance(now, deadline);
  }
  link_->Send(simulation_.TakeCommands());
  if (simulation_.TakeSaveRequest() && !saves_->Add({.regions = {this}})) {
    simulation_.Apply(
        agents::input::Saved{simulation_.inspector().unsaved_revision()});
  }

  if (ending) {
    simulation_.Apply(agents::input::Unlink{});
    link_.reset();
    has_reported_ = false;
    clock_.reset();
    ReloadIfSettled();
    meter().SetLinked(false);
    LogInfo(absl::StrCat("region ", Quoted(name()), " is away: ",
                         ending->ok() ? "its body left" : ending->message()),
            {{"region", name()}});
  }
  if (next_scenario_ != nullptr && simulation_.inspector().is_settled())
    return now;
  if (!is_up_to_date || !has_all_spots ||
      (has_reported_ && marker_.has_work())) {
    return scheduler().Now() + kBreather;
  }
  return std::min(clock_ ? clock_->When(simulation_.NextWake()) : kNever,
                  mesher_.busy() ? now + kMeshPollInterval : kNever);
}

void LinkedRegion::SetClockGoing(absl::Duration now) {
  const bool goes = has_reported_ && !simulation_.inspector().paused();
  if (goes == clock_.has_value()) return;
  if (goes) {
    clock_.emplace(now, simulation_.now());
  } else {
    clock_.reset();
    simulation_.Apply(agents::input::StopWalks{});
  }
}

bool LinkedRegion::Advance(absl::Duration now, absl::Duration deadline) {
  SetClockGoing(now);
  if (!clock_) return true;
  const absl::Duration present = clock_->BodyTimeAt(now);
  while (simulation_.NextWake() <= present) {
    simulation_.Apply(agents::input::Advance{present, /*one_turn=*/true});
    if (scheduler().Now() < deadline) continue;
    if (present - simulation_.now() > kLongestLag) {
      clock_.emplace(now, simulation_.now());
    }
    return false;
  }
  simulation_.Apply(agents::input::Advance{present});
  return true;
}

void LinkedRegion::TakeIn(v1::Report report) {
  has_reported_ = true;
  for (v1::Observation& seen : *report.mutable_observations()) {
    marker_.Complete(seen);
    mesher_.Observe(seen);
    simulation_.Apply(std::move(seen));
    if (simulation_.inspector().entity_count() > kMaxEntities) {
      link_->End(TooManyEntities("report.observations"));
      return;
    }
  }
}

void LinkedRegion::Reload(const TownPlan& plan) {
  absl::MutexLock lock(&mutex_);
  CatchUpOutOfTurn();
  next_scenario_ = plan.scenario;
  ReloadIfSettled();
}

void LinkedRegion::ReloadIfSettled() {
  // The next snapshot settles what a region that is away has left open.
  if (next_scenario_ == nullptr ||
      (has_reported_ && !simulation_.inspector().is_settled())) {
    return;
  }
  simulation_.Apply(
      agents::input::Reload{std::exchange(next_scenario_, nullptr)});
  CountReload();
}

absl::StatusOr<LinkedRegion*> FindLinked(const Regions& regions,
                                         absl::string_view name) {
  ASSIGN_OR_RETURN(Region* const region, regions.Find(name));
  if (auto* linked = dynamic_cast<LinkedRegion*>(region)) return linked;
  return absl::FailedPreconditionError(
      "region: the embedded region's geometry comes from world.toml");
}

}  // namespace agora::bridge
