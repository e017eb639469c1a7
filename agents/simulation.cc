#include "agents/simulation.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "agents/simulation_state.h"

namespace agora::agents {

Simulation::Simulation(const std::shared_ptr<const Scenario>& scenario,
                       SimulationOptions options)
    : options_(options),
      state_(std::make_unique<SimulationState>(scenario, options)) {}

Simulation::~Simulation() = default;

// --- In ---

void Simulation::Apply(const Input& input) {
  if (options_.recording != nullptr) options_.recording->push_back(input);
  std::visit(
      [this]<typename Kind>(const Kind& one) {
        if constexpr (std::is_constructible_v<Notice, Kind>) {
          state_->town.features.Notify(one);
        } else {
          Take(one);
        }
      },
      input);
  state_->town.Announce();
}

void Simulation::Take(const v1::Observation& seen) { state_->Observe(seen); }

void Simulation::Take(const input::Link& link) {
  Take(input::Unlink());
  state_->town.commands.Link(link.capabilities);
}

void Simulation::Take(const input::Unlink& /*unlink*/) {
  state_->town.entities.MarkStale();
  state_->town.commands.Unlink();
}

void Simulation::Take(const input::Mesh& mesh) {
  if (state_->town.navigator.awaits_mesh())
    state_->population.people().WakeAll();
  state_->town.navigator.SetMesh(mesh.mesh);
}

void Simulation::Take(const input::ExpectPhysics& /*physics*/) {
  state_->town.navigator.ExpectPhysics();
}

void Simulation::Take(const input::StopWalks& /*stop*/) {
  state_->town.commands.StopWalks();
  state_->population.people().WakeAll();
}

void Simulation::Take(const input::Advance& advance) {
  RegionState& town = state_->town;
  do {
    const absl::Duration next = NextWake();
    const absl::Duration time = std::min(next, advance.time);
    if (state_->log != nullptr)
      state_->log->Sample(town, state_->population.people(), time);
    town.clock.AdvanceTo(time);
    if (next > advance.time) return;
    town.agenda.WakeNext();
    town.Announce();
  } while (!advance.one_turn);
}

void Simulation::Take(const input::Request& request) {
  for (const auto& feature : state_->town.features.all()) {
    if (feature->Handle(request)) return;
  }
  state_->town.outbox.Respond(
      request.caller,
      absl::UnimplementedError("this build has no feature for that call"));
}

void Simulation::Take(const input::Saved& saved) {
  state_->town.locks.OnSaved(saved.revision);
}

void Simulation::Take(const input::Reload& reload) {
  v1::Observation seen;
  v1::Snapshot& snapshot = *seen.mutable_snapshot();
  for (v1::Entity& entity : inspector().ListEntities()) {
    // A stranger's name is of our own making, and no character's.
    if (entity.type() == v1::ENTITY_TYPE_NPC &&
        state_->population.people().Find(entity.name()) == nullptr) {
      entity.clear_name();
    }
    *snapshot.add_entities() = std::move(entity);
  }
  const bool is_linked = state_->town.entities.is_current();
  Rebuild(reload.scenario, state_->Save());
  if (is_linked) Take(seen);
}

void Simulation::Take(const input::Restart& restart) {
  Take(input::Unlink());
  Rebuild(restart.scenario, *restart.saved);
}

void Simulation::Rebuild(const std::shared_ptr<const Scenario>& scenario,
                         const SavedRegion& saved) {
  auto state = std::make_unique<SimulationState>(scenario, options_);
  state->Succeed(*state_, saved);
  state_ = std::move(state);
}

// --- Out ---

absl::Duration Simulation::now() const { return state_->town.clock.now(); }

absl::Duration Simulation::NextWake() const {
  const RegionState& town = state_->town;
  if (!town.entities.is_current() || town.clock.paused())
    return absl::InfiniteDuration();
  return std::max(now(), town.agenda.next_time());
}

std::vector<v1::Command> Simulation::TakeCommands() {
  std::vector<v1::Command> commands = state_->town.commands.Take();
  if (state_->log != nullptr) {
    for (const v1::Command& command : commands) state_->log->Note(command);
  }
  return commands;
}

std::vector<v1::Event> Simulation::TakeEvents() {
  std::vector<v1::Event> events = std::exchange(state_->town.outbox.events, {});
  state_->town.outbox.announced = 0;
  if (state_->log != nullptr) {
    for (const v1::Event& event : events) state_->log->Note(event);
  }
  return events;
}

std::vector<Response> Simulation::TakeResponses() {
  return std::exchange(state_->town.outbox.responses, {});
}

std::vector<Prompt> Simulation::TakePrompts() {
  return std::exchange(state_->town.outbox.prompts, {});
}

bool Simulation::TakeSaveRequest() {
  return state_->town.locks.TakeSaveRequest();
}

void Simulation::SetStopwatch(Stopwatch* stopwatch) {
  state_->town.stopwatch = stopwatch;
}

}  // namespace agora::agents
