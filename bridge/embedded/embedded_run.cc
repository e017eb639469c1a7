#include "bridge/embedded/embedded_run.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/scenario/scenario.h"
#include "agents/space/messages.h"
#include "agents/space/nav_mesh.h"
#include "agents/space/world_plan.h"
#include "agents/space/world_size.h"
#include "agents/world/saved_region.h"
#include "base/status_macros.h"
#include "base/unicode.h"

namespace agora::bridge {
namespace {

agents::input::Restart RestartFrom(const TownPlan& plan,
                                   const agents::SavedRegion& saved) {
  return {plan.scenario, std::make_shared<const agents::SavedRegion>(saved)};
}

// The body is to make NPCs for today's cast, under today's display names.
std::map<std::string, std::string> CastOf(const TownPlan& plan,
                                          const agents::SavedRegion& saved) {
  agents::Simulation minds(plan.scenario, {.population = plan.population});
  minds.Apply(RestartFrom(plan, saved));
  std::map<std::string, std::string> cast;
  for (const v1::Agent& agent : minds.inspector().ListAgents()) {
    cast[agent.name()] = agent.display_name();
  }
  return cast;
}

// The author's edit counts for more than where the agents have left a thing.
void DropEditedThings(const agents::WorldPlan& before,
                      const agents::WorldPlan& after,
                      agents::SavedRegion& saved) {
  std::map<std::string, Vec3> edited;
  for (const agents::PlannedThing& thing : before.objects) {
    edited[FoldCase(thing.name)] = thing.box.base();
  }
  for (const agents::PlannedThing& thing : after.objects) {
    const auto old = edited.find(FoldCase(thing.name));
    if (old != edited.end() && Distance(old->second, thing.box.base()) < 1e-6) {
      edited.erase(old);
    }
  }
  std::erase_if(saved.things, [&](const auto& entry) {
    return entry.second.portable && edited.contains(FoldCase(entry.first));
  });
  std::erase_if(saved.missing_things, [&](const std::string& name) {
    return edited.contains(FoldCase(name));
  });
}

}  // namespace

absl::StatusOr<TownPlan> TownPlan::Create(
    std::shared_ptr<const agents::Scenario> scenario, int population) {
  if (!scenario->world) {
    return absl::FailedPreconditionError(
        "the scenario has no world.toml, which the embedded region needs");
  }
  const int cast = std::max(1, static_cast<int>(scenario->cast.size()));
  const int districts = std::max(1, (population + cast - 1) / cast);
  const auto refuse = [&](const absl::Status& cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot lay out ", districts,
                     districts == 1 ? " district" : " districts",
                     " in one region: ", cause.message()));
  };
  const absl::Status fits = agents::CheckDistricts(
      *scenario->world, districts, population > 0 ? population : cast);
  if (!fits.ok()) return refuse(fits);
  auto world = std::make_shared<const agents::WorldPlan>(
      agents::RepeatAsDistricts(*scenario->world, districts));

  auto mesh = agents::NavMesh::Build(agents::GeometryOf(*world));
  if (!mesh.ok()) return refuse(mesh.status());
  return TownPlan{.scenario = std::move(scenario),
                  .population = population,
                  .world = std::move(world),
                  .mesh = *std::move(mesh)};
}

EmbeddedRun::EmbeddedRun(const TownPlan& plan, uint64_t seed, Unlinked)
    : simulation_(plan.scenario, {.seed = seed,
                                  .population = plan.population,
                                  .logs_decisions = plan.logs_decisions,
                                  .is_saved = plan.is_saved,
                                  .patience = plan.patience,
                                  .recording = plan.recording}),
      body_(plan.world, plan.mesh),
      mesh_(plan.mesh) {}

EmbeddedRun::EmbeddedRun(const TownPlan& plan, uint64_t seed)
    : EmbeddedRun(plan, seed, Unlinked()) {
  Link();
}

absl::StatusOr<std::unique_ptr<EmbeddedRun>> EmbeddedRun::Resume(
    const TownPlan& plan, uint64_t seed, agents::SavedRegion saved) {
  std::unique_ptr<EmbeddedRun> town(new EmbeddedRun(plan, seed, Unlinked()));
  RETURN_IF_ERROR(town->simulation_.inspector().CheckFits(saved));
  town->body_.Restore(CastOf(plan, saved), saved);
  town->simulation_.Apply(RestartFrom(plan, saved));
  town->Link();
  return town;
}

void EmbeddedRun::Rebuild(const TownPlan& plan) {
  agents::SavedRegion saved = simulation_.inspector().Save();
  DropEditedThings(*simulation_.inspector().scenario()->world, *plan.world,
                   saved);
  const std::vector<v1::Entity> entities =
      simulation_.inspector().ListEntities();

  body_ = EmbeddedRegion(plan.world, plan.mesh);
  mesh_ = plan.mesh;
  body_.Restore(CastOf(plan, saved), saved);
  for (const v1::Entity& entity : entities) {
    if (entity.type() != v1::ENTITY_TYPE_VISITOR) continue;
    // One who is off the new ground plan has left.
    body_
        .AddVisitor(entity.display_name(),
                    agents::FromMessage(entity.position()), entity.id())
        .IgnoreError();
  }
  simulation_.Apply(RestartFrom(plan, saved));
  Link();
}

void EmbeddedRun::Link() {
  simulation_.Apply(agents::input::Mesh{mesh_});
  const auto capabilities = EmbeddedRegion::capabilities();
  simulation_.Apply(
      agents::input::Link{{capabilities.begin(), capabilities.end()}});
  simulation_.Apply(body_.Snapshot());
}

absl::Duration EmbeddedRun::NextWake() const {
  return std::min(simulation_.NextWake(), body_.NextWake());
}

void EmbeddedRun::RunUntil(absl::Duration time) {
  if (body_.mesh() != mesh_) {
    mesh_ = body_.mesh();
    simulation_.Apply(agents::input::Mesh{mesh_});
  }
  // The first step passes on what was changed since the last run.
  for (absl::Duration next = now(); next <= time; next = NextWake()) {
    StepTo(next);
  }
  StepTo(time);
}

void EmbeddedRun::StepTo(absl::Duration time) {
  body_.AdvanceTo(time);
  simulation_.Apply(agents::input::Advance{time});
  for (v1::Observation& seen : body_.TakeObservations()) {
    simulation_.Apply(std::move(seen));
  }
  simulation_.Apply(agents::input::Advance{time});
  for (const v1::Command& command : simulation_.TakeCommands()) {
    body_.Execute(command);
  }
}

}  // namespace agora::bridge
