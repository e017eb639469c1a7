#include "agents/simulation.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/mind/crops.h"
#include "agents/mind/describe.h"
#include "agents/mind/mind.h"
#include "agents/mind/requests.h"
#include "agents/mind/town.h"
#include "agents/state/archive.h"
#include "agents/state/guestbook.h"
#include "agents/state/inventory.h"
#include "agents/talk/dialogs.h"
#include "agents/world/messages.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

// Needs run on while the hour is corrected, so small differences are left be.
constexpr double kSunToleranceHours = 0.1;

}  // namespace

class Simulation::State {
 public:
  State(const std::shared_ptr<const Scenario>& scenario,
        SimulationOptions options)
      : town(scenario,
             options.population > 0 ? options.population
                                    : static_cast<int>(scenario->cast.size()),
             options.seed) {
    for (Person& person : town.people) minds.emplace_back(town, person);
  }

  void Observe(const v1::Snapshot& snapshot) {
    inventory.Replace(snapshot);
    guestbook.SignAll();
    for (const v1::Entity& report : snapshot.entities())
      DismissStranger(report);
    live = true;
    town.WakeAll();
    town.Wake(crops_index());
  }

  void Observe(const v1::Entity& report) {
    const Entity& entity = inventory.Update(report);
    if (entity.type == Entity::Type::kVisitor) {
      guestbook.Sign(entity.name, entity.display_name);
    }
  }

  void Observe(const v1::Moved& moved) {
    Entity* avatar = town.entities.FindById(moved.id());
    if (avatar == nullptr) return;
    town.entities.Move(*avatar, FromMessage(moved.position()),
                       moved.heading_radians());
  }

  void Observe(const v1::Removed& removed) {
    Entity* entity = town.entities.FindById(removed.id());
    if (entity == nullptr) return;
    // Someone may be queuing for it, listening to it, or living in it.
    if (!entity->portable) town.WakeAll();
    town.entities.Remove(*entity);
  }

  void Observe(const v1::Chat& chat) {
    const Entity* speaker = town.entities.FindById(chat.speaker_id());
    if (speaker == nullptr || speaker->type != Entity::Type::kVisitor) return;
    guestbook.Sign(speaker->name, speaker->display_name);
    dialogs.Hear(*speaker, chat.text(), chat.volume());
  }

  void Observe(const v1::Sun& sun) {
    if (town.scenario->follows_sun &&
        std::abs(std::remainder(sun.hour() - town.clock.hour(), 24)) >
            kSunToleranceHours) {
      town.clock.SetHour(sun.hour());
      town.WakeAll();
    }
  }

  void TakeTurn(int sleeper) {
    if (sleeper == crops_index()) {
      town.agenda.WakeBy(sleeper, crops.Grow());
    } else {
      minds[sleeper].TakeTurn();
      if (!minds[sleeper].actor().committed) inventory.Settle(sleeper);
    }
  }

  Town town;
  Crops crops{town};
  Dialogs dialogs{town, minds};
  std::deque<Mind> minds;
  Archive archive{town, minds};
  Guestbook guestbook{town};
  Inventory inventory{town};
  // True from a link's snapshot to its end.
  bool live = false;

 private:
  int crops_index() const { return static_cast<int>(minds.size()); }

  // An NPC may be left over from a cast that had other characters.
  void DismissStranger(const v1::Entity& report) {
    if (report.type() != v1::ENTITY_TYPE_NPC || report.name().empty() ||
        town.FindPerson(town.names.Find(report.name())) != nullptr) {
      return;
    }
    v1::Command command;
    command.set_character(report.name());
    command.mutable_despawn();
    town.orders.Send(std::move(command));
  }
};

Simulation::Simulation(const std::shared_ptr<const Scenario>& scenario,
                       SimulationOptions options)
    : state_(std::make_unique<State>(scenario, options)) {}

Simulation::~Simulation() = default;

// --- The body ---

void Simulation::Link(absl::Span<const v1::Capability> capabilities) {
  Unlink();
  state_->town.orders.Link(capabilities);
}

void Simulation::Unlink() {
  state_->live = false;
  state_->town.orders.Unlink();
}

void Simulation::Observe(const v1::Observation& observation) {
  Town& town = state_->town;
  switch (observation.what_case()) {
    case v1::Observation::kSnapshot:
      return state_->Observe(observation.snapshot());
    case v1::Observation::kMoved:
      return state_->Observe(observation.moved());
    case v1::Observation::kRemoved:
      return state_->Observe(observation.removed());
    case v1::Observation::kChat:
      return state_->Observe(observation.chat());
    case v1::Observation::kSun:
      return state_->Observe(observation.sun());
    case v1::Observation::kEntity:
      return state_->Observe(observation.entity());
    case v1::Observation::kResult:
      if (const auto agent = town.orders.End(observation.result())) {
        state_->inventory.Ascribe(*agent);
        town.Wake(*agent);
      }
      return;
    case v1::Observation::kInstantMessage:
    case v1::Observation::kTouched:
    case v1::Observation::WHAT_NOT_SET:
      return;
  }
}

void Simulation::SetNavMesh(std::shared_ptr<const NavMesh> mesh) {
  state_->town.navigator.SetMesh(std::move(mesh));
}

std::vector<v1::Command> Simulation::TakeCommands() {
  std::vector<v1::Command> commands = state_->town.orders.Take();
  for (v1::Command& command : commands) state_->archive.Redirect(command);
  return commands;
}

// --- Time ---

absl::Duration Simulation::now() const { return state_->town.clock.now(); }

void Simulation::AdvanceTo(absl::Duration time) {
  Town& town = state_->town;
  while (NextWake() <= time) {
    town.clock.AdvanceTo(NextWake());
    state_->TakeTurn(town.agenda.Pop());
  }
  town.clock.AdvanceTo(time);
}

absl::Duration Simulation::NextWake() const {
  if (!state_->live) return absl::InfiniteDuration();
  return std::max(now(), state_->town.agenda.next_time());
}

double Simulation::ClockDays() const { return state_->town.clock.days(); }

// --- The inspector ---

std::vector<v1::Event> Simulation::TakeEvents() {
  return std::exchange(state_->town.events, {});
}

int Simulation::agent_count() const {
  return static_cast<int>(state_->minds.size());
}

std::vector<v1::Agent> Simulation::ListAgents() const {
  std::vector<v1::Agent> agents;
  agents.reserve(state_->minds.size());
  for (const Mind& mind : state_->minds) agents.push_back(Summarize(mind));
  return agents;
}

std::vector<v1::Entity> Simulation::ListEntities() const {
  const Repository& repository = state_->town.entities;
  std::vector<v1::Entity> entities;
  for (const Entity* entity : repository.all()) {
    repository.Describe(*entity, &entities.emplace_back());
  }
  return entities;
}

absl::StatusOr<v1::Agent> Simulation::GetAgent(absl::string_view name) const {
  ASSIGN_OR_RETURN(const Person* person, ReadAgent(state_->town, "name", name));
  return Describe(state_->minds[person->index]);
}

absl::StatusOr<std::string> Simulation::TryTask(absl::string_view agent,
                                                absl::string_view task) {
  constexpr int kSearchSteps = 100'000;
  Town& town = state_->town;
  ASSIGN_OR_RETURN(const Person* person, ReadAgent(town, "agent", agent));
  ASSIGN_OR_RETURN(const planner::GroundTask goal,
                   ReadTask(town, "task", task, *person));
  const View view(town, *person);
  planner::Search& search = town.search;
  search.Start(goal, person->name, Random(town.random).Next());
  const planner::Outcome outcome = search.Run(view, kSearchSteps);
  RETURN_IF_ERROR(view.CheckBudget());
  switch (outcome) {
    case planner::Outcome::kFound:
      return planner::ToString(search.plan(), town.scenario->symbols(), view);
    case planner::Outcome::kNoPlan:
      return absl::NotFoundError(search.Explain(view));
    case planner::Outcome::kOutOfBudget:
      break;
  }
  return absl::ResourceExhaustedError(
      absl::StrCat("found no plan within ", kSearchSteps, " steps of search"));
}

// --- The director ---

absl::StatusOr<std::string> Simulation::Talk(absl::string_view agent,
                                             absl::string_view visitor,
                                             absl::string_view text) {
  ASSIGN_OR_RETURN(const Person* person,
                   ReadAgent(state_->town, "agent", agent));
  if (visitor.empty()) return Missing("visitor");
  if (text.empty()) return Missing("text");
  state_->guestbook.Sign(state_->dialogs.AliasOf(visitor), visitor);
  return state_->dialogs.Talk(*person, visitor, text);
}

absl::Status Simulation::Remember(absl::string_view agent,
                                  absl::string_view subject,
                                  absl::string_view predicate,
                                  absl::string_view object) {
  Town& town = state_->town;
  ASSIGN_OR_RETURN(Person* const person, ReadAgent(town, "agent", agent));
  Triple triple;
  ASSIGN_OR_RETURN(triple[1], ReadValue(town, "subject", subject));
  ASSIGN_OR_RETURN(triple[0], ReadValue(town, "predicate", predicate));
  ASSIGN_OR_RETURN(triple[2], ReadValue(town, "object", object));
  person->Remember(triple);
  return absl::OkStatus();
}

absl::Status Simulation::AssignGoal(absl::string_view agent,
                                    absl::string_view goal) {
  Town& town = state_->town;
  ASSIGN_OR_RETURN(const Person* person, ReadAgent(town, "agent", agent));
  ASSIGN_OR_RETURN(planner::GroundTask task,
                   ReadTask(town, "goal", goal, *person));
  if (!state_->minds[person->index].motives().Assign(std::move(task))) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "goal: ", agent, " has ", Motives::kMaxAssigned, " goals waiting"));
  }
  town.Wake(person->index);
  return absl::OkStatus();
}

absl::Status Simulation::SetReserve(absl::string_view agent,
                                    absl::string_view reserve,
                                    double fraction) {
  Town& town = state_->town;
  ASSIGN_OR_RETURN(Person* const person, ReadAgent(town, "agent", agent));
  ASSIGN_OR_RETURN(const int need, ReadReserve(town, "reserve", reserve));
  if (std::isnan(fraction) || fraction < 0 || fraction > 1) {
    return absl::InvalidArgumentError(
        "fraction: expected a number from 0 to 1");
  }
  person->body.SetFraction(need, fraction, town.clock.moment());
  town.Wake(person->index);
  return absl::OkStatus();
}

void Simulation::ForgetVisitor(absl::string_view visitor) {
  state_->guestbook.Forget(visitor);
}

// --- From one run to the next ---

void Simulation::ExpireVisitors(absl::Time date, absl::Duration life) {
  if (state_->live) state_->guestbook.SignAll();
  state_->guestbook.Expire(date, life);
}

SavedRegion Simulation::Save() const {
  SavedRegion saved;
  state_->archive.Save(saved);
  state_->inventory.Save(saved);
  state_->guestbook.Save(saved);
  return saved;
}

absl::Status Simulation::Restore(const SavedRegion& saved) {
  RETURN_IF_ERROR(state_->archive.Restore(saved));
  state_->inventory.Restore(saved);
  state_->guestbook.Restore(saved);
  return absl::OkStatus();
}

}  // namespace agora::agents
