// The inspector's part of Simulation, which changes nothing.

#include <utility>

#include "agents/mind/describe.h"
#include "agents/mind/requests.h"
#include "agents/simulation.h"
#include "agents/simulation_state.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

// Fills a page, or takes everything if that is null.
class Pager {
 public:
  explicit Pager(Page* page) : page_(page) {
    if (page != nullptr) from_ = std::exchange(page->from, 0);
  }

  // To be asked of each item in turn.
  bool Admits(uint32_t number) {
    if (number < from_) return false;
    if (page_ == nullptr || page_->size == 0 || taken_++ < page_->size) {
      return true;
    }
    if (page_->from == 0) page_->from = number;
    return false;
  }

 private:
  Page* page_;
  uint32_t from_ = 0;
  size_t taken_ = 0;
};

}  // namespace

std::vector<v1::Event> Simulation::TakeEvents() {
  return std::exchange(state_->town.events, {});
}

int Simulation::agent_count() const {
  return static_cast<int>(state_->town.people.size());
}

int Simulation::entity_count() const {
  return static_cast<int>(state_->town.entities.all().size());
}

const std::shared_ptr<const Scenario>& Simulation::scenario() const {
  return state_->town.scenario;
}

std::vector<v1::Agent> Simulation::ListAgents(Page* page) const {
  Pager pager(page);
  std::vector<v1::Agent> agents;
  for (const Person& person : state_->town.people) {
    if (!pager.Admits(person.rank)) continue;
    agents.push_back(Summarize(state_->population.MindOf(person)));
  }
  return agents;
}

std::vector<v1::Entity> Simulation::ListEntities(Page* page) const {
  Town& town = state_->town;
  Pager pager(page);
  std::vector<v1::Entity> entities;
  for (const Entity* entity : town.entities.all()) {
    if (!pager.Admits(entity->serial)) continue;
    town.entities.Describe(*entity, &entities.emplace_back());
    const Person* person = town.FindPerson(entity->name);
    entities.back().set_adopted(person && person->origin == Origin::kAdopted);
  }
  return entities;
}

absl::StatusOr<v1::Agent> Simulation::GetAgent(absl::string_view name) const {
  ASSIGN_OR_RETURN(const Person* person, ReadAgent(state_->town, "name", name));
  return Describe(state_->population.MindOf(*person));
}

absl::StatusOr<std::string> Simulation::TryTask(absl::string_view agent,
                                                absl::string_view task) const {
  Town& town = state_->town;
  ASSIGN_OR_RETURN(const Person* person, ReadAgent(town, "agent", agent));
  ASSIGN_OR_RETURN(const planner::GroundTask goal,
                   ReadTask(town, "task", task, *person));
  Mind& mind = state_->population.MindOf(*person);
  ASSIGN_OR_RETURN(const planner::Plan plan, mind.Imagine(goal));
  return planner::ToString(plan, town.scenario->symbols(), mind.actor().view);
}

}  // namespace agora::agents
