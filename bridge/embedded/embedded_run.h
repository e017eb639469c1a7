// Minds and an embedded body, stepped together: a whole region that needs no
// simulator, thread or clock.
//
//   ASSIGN_OR_RETURN(const TownPlan plan, TownPlan::Create(scenario));
//   EmbeddedRun town(plan, /*seed=*/7);
//   town.RunUntil(absl::Minutes(10));
//   for (const v1::Event& event : town.simulation().TakeEvents()) ...

#ifndef AGORA_BRIDGE_EMBEDDED_EMBEDDED_RUN_H_
#define AGORA_BRIDGE_EMBEDDED_EMBEDDED_RUN_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "agents/simulation.h"
#include "bridge/embedded/embedded_region.h"

namespace agora::bridge {

// What any number of towns may share, on any threads.
struct TownPlan {
  // Lays out a district for each copy of the cast that `population` needs (0
  // for the cast as written). FailedPrecondition if the scenario has no
  // world.toml, and InvalidArgument if the districts do not fit in a region.
  static absl::StatusOr<TownPlan> Create(
      std::shared_ptr<const agents::Scenario> scenario, int population = 0);

  std::shared_ptr<const agents::Scenario> scenario;
  int population = 0;
  std::shared_ptr<const agents::WorldPlan> world;
  std::shared_ptr<const agents::NavMesh> mesh;
  // As in SimulationOptions.
  bool logs_decisions = false;
  bool is_saved = false;
  agents::Patience patience;
  std::vector<agents::Input>* recording = nullptr;
};

// One plan and seed give one run, however it is cut into calls of RunUntil().
// Not thread-safe.
class EmbeddedRun {
 public:
  EmbeddedRun(const TownPlan& plan, uint64_t seed);

  // Goes on from `saved`. Fails as Inspector::CheckFits().
  static absl::StatusOr<std::unique_ptr<EmbeddedRun>> Resume(
      const TownPlan& plan, uint64_t seed, agents::SavedRegion saved);

  // Goes on under a new version of the scenario, in a body that is built anew
  // from its ground plan. Agents, visitors and goods stay where they are, all
  // but visitors under new ids, except for goods that the plan has moved or
  // dropped.
  void Rebuild(const TownPlan& plan);

  // Between runs, either may be inspected or changed. Only the town may move
  // their time, or take their commands and observations.
  agents::Simulation& simulation() { return simulation_; }
  EmbeddedRegion& body() { return body_; }

  absl::Duration now() const { return simulation_.now(); }

  // When the minds or the body next have something to do.
  absl::Duration NextWake() const;

  // Does all that is due up to `time` (finite, >= now()).
  void RunUntil(absl::Duration time);

 private:
  struct Unlinked {};
  EmbeddedRun(const TownPlan& plan, uint64_t seed, Unlinked);
  void Link();

  // Moves both to `time`, and lets each react to the other.
  void StepTo(absl::Duration time);

  agents::Simulation simulation_;
  EmbeddedRegion body_;
  // The one that the simulation knows.
  std::shared_ptr<const agents::NavMesh> mesh_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_EMBEDDED_EMBEDDED_RUN_H_
