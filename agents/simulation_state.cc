#include "agents/simulation_state.h"

#include <utility>

#include "agents/all_features.h"
#include "agents/director.h"
#include "agents/fresh_visit.h"
#include "agents/mind/adoption.h"
#include "agents/name_tags.h"
#include "agents/script/speech.h"
#include "agents/space/messages.h"

namespace agora::agents {

SimulationState::SimulationState(
    const std::shared_ptr<const Scenario>& scenario,
    const SimulationOptions& options)
    : log(options.logs_decisions ? std::make_unique<DecisionLog>() : nullptr),
      town(scenario, options.seed),
      population(
          town.features.Add<Population>(town, options.population, log.get())),
      archive(town.features.Add<Archive>(town, population)),
      inventory(town.features.Add<Inventory>(town, population.people())),
      timekeeper(town.features.Add<Timekeeper>(town, population.people())) {
  town.features.Add<NameTags>(town, population.people());
  town.features.Add<Speech>(town, population.people());
  town.features.Add<Director>(town, population);
  town.features.Add<FreshVisit>(town, population);
  for (const FeatureSpec& feature : AllFeatures())
    feature.add(town, population, options);
}

// The agents' routines use the features until they are halted.
SimulationState::~SimulationState() {
  population.StopAll(absl::AbortedError("the region has closed"));
}

void SimulationState::Observe(const v1::Observation& seen) {
  if (seen.has_moved()) {
    const v1::Moved& moved = seen.moved();
    if (Entity* avatar = town.entities.FindById(moved.id())) {
      town.entities.Move(*avatar, FromMessage(moved.position()),
                         moved.heading_radians());
    }
  } else if (seen.has_result()) {
    if (const auto place = town.commands.End(seen.result())) town.Wake(*place);
  } else if (seen.has_entity()) {
    Take(seen.entity());
  } else if (seen.has_removed()) {
    Take(seen.removed());
  } else if (absl::c_any_of(seen.snapshot().entities(), IsAdopted)) {
    Take(Adopt(town, population, seen.snapshot()));
  } else if (seen.has_snapshot()) {
    Take(seen.snapshot());
  }
  if (seen.has_chat() || seen.has_instant_message()) {
    for (const auto& feature : town.features.all()) {
      if (feature->Intercept(seen)) return;
    }
  }
  for (const auto& feature : town.features.all()) feature->Observe(seen);
}

void SimulationState::Take(const v1::Snapshot& snapshot) {
  population.NoticeMoves(snapshot);
  inventory.Replace(snapshot);
}

void SimulationState::Take(const v1::Entity& report) {
  const bool is_new = town.entities.FindById(report.id()) == nullptr;
  const Entity& entity = IsAdopted(report)
                             ? inventory.Update(Adopt(town, population, report))
                             : inventory.Update(report);
  if (is_new && !entity.is_avatar())
    town.features.Notify(notice::ThingAdded{entity.name});
}

void SimulationState::Take(const v1::Removed& removed) {
  Entity* entity = town.entities.FindById(removed.id());
  if (entity == nullptr) return;
  // Someone may be queuing for it, listening to it, or living in it.
  if (!entity->portable) population.people().WakeAll();
  town.entities.Remove(*entity);
}

SavedRegion SimulationState::Save() const {
  SavedRegion saved;
  for (const auto& feature : town.features.all()) feature->Save(saved);
  return saved;
}

void SimulationState::Succeed(SimulationState& old, const SavedRegion& saved) {
  old.population.StopAll(absl::AbortedError("the scenario was reloaded"));
  old.town.features.Notify(notice::Closing{});
  town.outbox = std::move(old.town.outbox);
  town.stopwatch = old.town.stopwatch;

  archive.Resume(saved);
  inventory.Resume(saved);
  timekeeper.Resume(saved.controls);

  town.random = old.town.random;
  std::swap(town.commands, old.town.commands);
  std::swap(town.navigator, old.town.navigator);
  if (log != nullptr) {
    std::swap(*log, *old.log);
    log->KeepOnly(population.people());
  }
}

}  // namespace agora::agents
