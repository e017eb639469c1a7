#include "agents/simulation_state.h"

#include <cmath>

#include "agents/world/messages.h"

namespace agora::agents {
namespace {

// Needs run on while the hour is corrected, so small differences are left be.
constexpr double kSunToleranceHours = 0.1;

}  // namespace

SimulationState::SimulationState(
    const std::shared_ptr<const Scenario>& scenario,
    SimulationOptions its_options)
    : options(its_options), town(scenario, its_options.seed) {}

void SimulationState::Observe(const v1::Snapshot& snapshot) {
  inventory.Replace(snapshot);
  guestbook.SignAll();
  for (const v1::Entity& report : snapshot.entities()) {
    population.DismissStranger(report);
  }
  trades.OnSnapshot();
  live = true;
  town.WakeAll();
  town.Wake(crops_place);
}

void SimulationState::Observe(const v1::Entity& report) {
  const Entity& entity = inventory.Update(report);
  if (entity.type == Entity::Type::kVisitor) {
    guestbook.Sign(entity.name, entity.display_name);
  }
}

void SimulationState::Observe(const v1::Moved& moved) {
  Entity* avatar = town.entities.FindById(moved.id());
  if (avatar == nullptr) return;
  town.entities.Move(*avatar, FromMessage(moved.position()),
                     moved.heading_radians());
}

void SimulationState::Observe(const v1::Removed& removed) {
  Entity* entity = town.entities.FindById(removed.id());
  if (entity == nullptr) return;
  if (entity->is_avatar()) ++town.departures;
  // Someone may be queuing for it, listening to it, or living in it.
  if (!entity->portable) town.WakeAll();
  town.entities.Remove(*entity);
}

void SimulationState::Observe(const v1::Chat& chat) {
  const Entity* speaker = town.entities.FindById(chat.speaker_id());
  if (paused || speaker == nullptr || speaker->type != Entity::Type::kVisitor) {
    return;
  }
  guestbook.Sign(speaker->name, speaker->display_name);
  dialogs.Hear(*speaker, chat.text(), chat.volume());
}

void SimulationState::Observe(const v1::CommandResult& result) {
  if (const auto agent = town.orders.End(result)) {
    inventory.Ascribe(*agent);
    town.Wake(*agent);
  }
  trades.OnResult();
}

void SimulationState::Observe(const v1::Sun& sun) {
  if (town.scenario->follows_sun &&
      std::abs(std::remainder(sun.hour() - town.clock.hour(), 24)) >
          kSunToleranceHours) {
    town.clock.SetHour(sun.hour());
    town.WakeAll();
  }
}

void SimulationState::TakeTurn(int sleeper) {
  if (sleeper == crops_place) {
    town.agenda.WakeBy(sleeper, crops.Grow());
    return;
  }
  Mind* mind = population.MindAt(sleeper);
  if (mind != nullptr) mind->TakeTurn();
  if (mind == nullptr || !mind->actor().committed) inventory.Settle(sleeper);
  embodiments.Sweep();
}

}  // namespace agora::agents
