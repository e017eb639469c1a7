// The minds of one region, as a deterministic state machine: time and
// observations go in, commands and events come out.
//
//   Simulation simulation(scenario, {.seed = 7});
//   simulation.Link(body.capabilities());
//   simulation.Observe(body.Snapshot());
//   while (running) {
//     simulation.AdvanceTo(now);
//     for (const auto& seen : body.TakeObservations())
//     simulation.Observe(seen); for (const auto& order :
//     simulation.TakeCommands()) body.Execute(order); now =
//     std::min(simulation.NextWake(), body.NextWake());
//   }
//
// Not thread-safe. Simulations share nothing mutable, so each may be stepped by
// a thread of its own.

#ifndef AGORA_AGENTS_SIMULATION_H_
#define AGORA_AGENTS_SIMULATION_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "absl/types/span.h"
#include "agora/v1/agent.pb.h"
#include "agora/v1/command.pb.h"
#include "agora/v1/observation.pb.h"

namespace agora::agents {

class NavMesh;
struct SavedRegion;
struct Scenario;

struct SimulationOptions {
  uint64_t seed = 1;
  // How many agents live here; 0 for the cast as written. Beyond the cast's
  // size it repeats, once for each district: `Myrto-2` lives at `house-2`.
  int population = 0;
};

class Simulation {
 public:
  Simulation(const std::shared_ptr<const Scenario>& scenario,
             SimulationOptions options);
  ~Simulation();

  // --- The body ---

  // A body has linked. Life goes on when its snapshot arrives.
  void Link(absl::Span<const v1::Capability> capabilities);

  // The body is gone, and every open command ends as `link_lost`. The caller
  // keeps time still until the next link.
  void Unlink();

  // Takes in a well-formed observation, made at now(). One about an unknown
  // entity or command does no harm.
  void Observe(const v1::Observation& observation);

  // Paths follow `mesh` from now on. Without one they are straight lines.
  void SetNavMesh(std::shared_ptr<const NavMesh> mesh);

  std::vector<v1::Command> TakeCommands();

  // --- Time, in body seconds since the region came to life ---

  absl::Duration now() const;

  // Does all that is due up to `time` (>= now()).
  void AdvanceTo(absl::Duration time);

  // When something is next due: now() if an observation or a director's call
  // has left work to do, and infinite if all wait for the body.
  absl::Duration NextWake() const;

  // Days on the scenario's clock since the first midnight: 1.5 is noon of the
  // second day.
  double ClockDays() const;

  // --- The inspector ---

  // Events pile up until they are taken. Their `region` is left empty.
  std::vector<v1::Event> TakeEvents();

  int agent_count() const;
  std::vector<v1::Agent> ListAgents() const;
  std::vector<v1::Entity> ListEntities() const;

  // Here and below, an unknown agent is NotFound and any other bad argument is
  // InvalidArgument, with a message that starts with the request's field.
  absl::StatusOr<v1::Agent> GetAgent(absl::string_view name) const;

  // The decomposition that the agent would find for `task` now, as a tree; or
  // NotFound, saying why there is none. The agent does not take it up.
  absl::StatusOr<std::string> TryTask(absl::string_view agent,
                                      absl::string_view task);

  // --- The director ---

  absl::StatusOr<std::string> Talk(absl::string_view agent,
                                   absl::string_view visitor,
                                   absl::string_view text);
  absl::Status Remember(absl::string_view agent, absl::string_view subject,
                        absl::string_view predicate, absl::string_view object);
  absl::Status AssignGoal(absl::string_view agent, absl::string_view goal);
  absl::Status SetReserve(absl::string_view agent, absl::string_view reserve,
                          double fraction);

  // Erases the dialogs with a visitor and the memories of them. `visitor` is a
  // display name in any letter case, or such as `visitor-123`.
  void ForgetVisitor(absl::string_view visitor);

  // --- From one run to the next ---

  // Forgets the visitors who were last seen `life` or longer before `date`.
  // Those seen since the last call count as seen at `date`, so call it often,
  // and before each Save().
  void ExpireVisitors(absl::Time date, absl::Duration life);

  SavedRegion Save() const;

  // Before the first link, takes up whatever of `saved` the scenario still has
  // a use for. FailedPrecondition, with nothing changed, if that is no agent.
  absl::Status Restore(const SavedRegion& saved);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SIMULATION_H_
