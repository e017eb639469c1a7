#include "bridge/town/town.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/ground/world_plan.h"
#include "agents/navigation/nav_mesh.h"
#include "agents/scenario/scenario.h"
#include "agents/state/saved_region.h"
#include "base/status_macros.h"

namespace agora::bridge {

absl::StatusOr<TownPlan> TownPlan::Create(
    std::shared_ptr<const agents::Scenario> scenario, int population) {
  if (!scenario->world) {
    return absl::FailedPreconditionError(
        "the scenario has no world.toml, which the embedded region needs");
  }
  const int cast = std::max(1, static_cast<int>(scenario->cast.size()));
  const int districts = std::max(1, (population + cast - 1) / cast);
  auto world = std::make_shared<const agents::WorldPlan>(
      agents::RepeatAsDistricts(*scenario->world, districts));

  auto mesh = agents::NavMesh::Build(agents::GeometryOf(*world));
  if (!mesh.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot lay out ", districts,
                     " districts in one region: ", mesh.status().message()));
  }
  return TownPlan{.scenario = std::move(scenario),
                  .population = population,
                  .world = std::move(world),
                  .mesh = *std::move(mesh)};
}

Town::Town(const TownPlan& plan, uint64_t seed, Unlinked)
    : simulation_(plan.scenario, {.seed = seed, .population = plan.population}),
      body_(plan.world, plan.mesh),
      mesh_(plan.mesh) {}

Town::Town(const TownPlan& plan, uint64_t seed) : Town(plan, seed, Unlinked()) {
  Link();
}

absl::StatusOr<std::unique_ptr<Town>> Town::Resume(const TownPlan& plan,
                                                   uint64_t seed,
                                                   agents::SavedRegion saved) {
  std::unique_ptr<Town> town(new Town(plan, seed, Unlinked()));
  // The body is to make NPCs for today's cast, under today's display names.
  std::map<std::string, std::string> cast;
  for (const v1::Agent& agent : town->simulation_.ListAgents()) {
    cast[agent.name()] = agent.display_name();
  }
  town->body_.Restore(cast, saved);
  RETURN_IF_ERROR(town->simulation_.Restore(saved));
  town->Link();
  return town;
}

void Town::Link() {
  simulation_.SetNavMesh(mesh_);
  simulation_.Link(EmbeddedRegion::capabilities());
  simulation_.Observe(body_.Snapshot());
}

absl::Duration Town::NextWake() const {
  return std::min(simulation_.NextWake(), body_.NextWake());
}

void Town::RunUntil(absl::Duration time) {
  if (body_.mesh() != mesh_) {
    mesh_ = body_.mesh();
    simulation_.SetNavMesh(mesh_);
  }
  // The first step passes on what was changed since the last run.
  for (absl::Duration next = now(); next <= time; next = NextWake()) {
    StepTo(next);
  }
  StepTo(time);
}

void Town::StepTo(absl::Duration time) {
  body_.AdvanceTo(time);
  simulation_.AdvanceTo(time);
  for (const v1::Observation& seen : body_.TakeObservations()) {
    simulation_.Observe(seen);
  }
  simulation_.AdvanceTo(time);
  for (const v1::Command& command : simulation_.TakeCommands()) {
    body_.Execute(command);
  }
}

}  // namespace agora::bridge
