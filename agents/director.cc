#include "agents/director.h"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/mind/describe.h"
#include "agents/person/requests.h"
#include "agents/space/messages.h"
#include "agents/world/rehearsal.h"
#include "base/mistakes.h"
#include "base/status_macros.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

// Of all that is in the region, with its kinds and spots.
std::vector<std::string> NamesIn(const RegionState& town) {
  std::vector<std::string> names;
  for (const Entity* entity : town.entities.all()) {
    names.push_back(town.names.Spell(entity->name));
    if (!entity->kind.is_none())
      names.push_back(town.names.Spell(entity->kind));
    for (const Spot& spot : entity->spots) {
      names.push_back(town.names.Spell(spot.name));
    }
  }
  return names;
}

// A goal may bring a new word, such as one to say or remember. That is taken
// for a mistake if it is close to a name, or if it leaves the goal no plan.
absl::Status CheckGoal(RegionState& town, Mind& mind, absl::string_view goal) {
  const auto read = [&] {
    return ReadTask(town, "goal", goal, mind.actor().person);
  };
  {
    const Rehearsal rehearsal(town);
    RETURN_IF_ERROR(read().status());
  }
  // A region that is away has yet to say what it has.
  if (!town.entities.is_current()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const planner::ParsedName name, planner::ParseName(goal));
  for (const planner::NamePart& part : name.parts) {
    if (part.kind != planner::NamePart::Kind::kConstant ||
        !part.value.is_none() || !town.names.Find(part.spelling).is_none()) {
      continue;
    }
    const Rehearsal rehearsal(town);
    const std::string guess = DidYouMean(part.spelling, NamesIn(town));
    if (guess.empty() && mind.Imagine(*read()).ok()) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "goal: the region has nothing called `", part.spelling, "`", guess));
  }
  return absl::OkStatus();
}

}  // namespace

template <typename Request>
bool Director::Try(const input::Request& request) {
  const auto* call = request.As<Request>();
  if (call != nullptr) town_.outbox.Respond(request.caller, Do(*call));
  return call != nullptr;
}

bool Director::Handle(const input::Request& request) {
  return Try<v1::RememberRequest>(request) ||
         Try<v1::AssignGoalRequest>(request) ||
         Try<v1::CancelGoalRequest>(request) ||
         Try<v1::SetReserveRequest>(request) ||
         Try<v1::SpawnAgentRequest>(request) ||
         Try<v1::RemoveAgentRequest>(request);
}

absl::Status Director::Do(const v1::RememberRequest& request) {
  ASSIGN_OR_RETURN(Person* const person,
                   ReadAgent(population_.people(), "agent", request.agent()));
  Triple triple;
  ASSIGN_OR_RETURN(triple[1], ReadValue(town_, "subject", request.subject()));
  ASSIGN_OR_RETURN(triple[0],
                   ReadValue(town_, "predicate", request.predicate()));
  ASSIGN_OR_RETURN(triple[2], ReadValue(town_, "object", request.object()));
  if (request.refuse_if_full() && !person->HasRoomFor(triple)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("agent: ", request.agent(), " already remembers ",
                     Person::kMaxMemories, " triples"));
  }
  person->Remember(triple);
  return absl::OkStatus();
}

absl::Status Director::Do(const v1::AssignGoalRequest& request) {
  ASSIGN_OR_RETURN(Person* const person,
                   ReadAgent(population_.people(), "agent", request.agent()));
  RETURN_IF_ERROR(
      CheckGoal(town_, population_.MindOf(*person), request.goal()));
  ASSIGN_OR_RETURN(planner::GroundTask task,
                   ReadTask(town_, "goal", request.goal(), *person));
  if (!person->Assign(std::move(task))) {
    return absl::ResourceExhaustedError(
        absl::StrCat("goal: ", request.agent(), " has ", Person::kMaxAssigned,
                     " goals waiting"));
  }
  town_.Wake(person->index);
  return absl::OkStatus();
}

absl::Status Director::Do(const v1::CancelGoalRequest& request) {
  ASSIGN_OR_RETURN(Person* const person,
                   ReadAgent(population_.people(), "agent", request.agent()));
  ASSIGN_OR_RETURN(const planner::GroundTask task, [&] {
    const Rehearsal rehearsal(town_);
    return ReadTask(town_, "goal", request.goal(), *person);
  }());
  const auto found = absl::c_find(person->assigned, task);
  if (found == person->assigned.end()) {
    return absl::NotFoundError(absl::StrCat(
        "goal: ", request.agent(), " has no assigned goal ", request.goal()));
  }
  if (found == person->assigned.begin()) {
    return population_.MindOf(*person).CancelFirstAssigned();
  }
  person->assigned.erase(found);
  return absl::OkStatus();
}

absl::Status Director::Do(const v1::SetReserveRequest& request) {
  ASSIGN_OR_RETURN(Person* const person,
                   ReadAgent(population_.people(), "agent", request.agent()));
  ASSIGN_OR_RETURN(const int need,
                   ReadReserve(town_, "reserve", request.reserve()));
  const double fraction = request.fraction();
  if (!request.has_fraction() || std::isnan(fraction) || fraction < 0 ||
      fraction > 1) {
    return absl::InvalidArgumentError(
        "fraction: expected a number from 0 to 1");
  }
  person->body.SetFraction(need, fraction, town_.clock.moment());
  town_.Wake(person->index);
  return absl::OkStatus();
}

absl::StatusOr<v1::SpawnAgentResponse> Director::Do(
    const v1::SpawnAgentRequest& request) {
  Newcomer newcomer = {request.name(), request.role(), request.display_name()};
  if (request.has_position())
    newcomer.position = FromMessage(request.position());
  ASSIGN_OR_RETURN(const Person* person, population_.Add(newcomer));
  v1::SpawnAgentResponse response;
  *response.mutable_agent() = agents::Describe(population_.MindOf(*person));
  return response;
}

absl::Status Director::Do(const v1::RemoveAgentRequest& request) {
  ASSIGN_OR_RETURN(Person* const person,
                   ReadAgent(population_.people(), "name", request.name()));
  if (person->origin == Origin::kAdopted &&
      town_.entities.Find(person->name) != nullptr) {
    return absl::FailedPreconditionError(absl::StrCat(
        "name: the NPC of ", request.name(),
        " belongs to someone's script; remove it in the region first"));
  }
  population_.Remove(*person);
  return absl::OkStatus();
}

}  // namespace agora::agents
