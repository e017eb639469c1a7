// The director's part of Simulation.

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/mind/requests.h"
#include "agents/simulation.h"
#include "agents/simulation_state.h"
#include "base/status_macros.h"

namespace agora::agents {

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
  if (!state_->population.MindOf(*person).motives().Assign(std::move(task))) {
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

}  // namespace agora::agents
