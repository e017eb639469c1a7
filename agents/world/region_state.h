// The world that the agents of one region share. It knows nothing of them.

#ifndef AGORA_AGENTS_WORLD_REGION_STATE_H_
#define AGORA_AGENTS_WORLD_REGION_STATE_H_

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/strings/string_view.h"
#include "agents/scenario/event_kinds.h"
#include "agents/scenario/scenario.h"
#include "agents/world/agenda.h"
#include "agents/world/clock.h"
#include "agents/world/feature.h"
#include "agents/world/names.h"
#include "agents/world/navigator.h"
#include "agents/world/open_commands.h"
#include "agents/world/outbox.h"
#include "agents/world/quotes.h"
#include "agents/world/repository.h"
#include "agents/world/reservations.h"
#include "agents/world/thing_locks.h"
#include "agora/v1/agent.pb.h"
#include "base/random.h"
#include "planner/fact_store.h"
#include "planner/plan.h"

namespace agora::agents {

class Stopwatch;

// `predicate(subject, object)`, in that order.
using Triple = std::array<Value, 3>;

struct RegionState {
  RegionState(std::shared_ptr<const Scenario> shared, uint64_t seed);
  RegionState(const RegionState&) = delete;
  RegionState& operator=(const RegionState&) = delete;

  // What a name of the scenario means in a district: `bed-2` for `bed`, if the
  // region has such a thing.
  Value InDistrict(Value name, int district);

  // Gives a place on the agenda its turn at once, to look at what has changed.
  void Wake(int place) { agenda.WakeBy(place, clock.now()); }

  // Gives up the agent's spot, to whoever queues for it.
  void LeaveSpot(int agent);

  // A `Make` command that does not yet say where.
  v1::Command OrderToMake(const Good& good) const;

  // What plans call a visitor of this name who is not in the region.
  Value VisitorAlias(absl::string_view display_name) const;

  // Records an event at this moment, for the caller to add a reason or a text.
  // `agent` is none when the region itself acts.
  v1::Event& Emit(Value agent, EventKind kind, std::string name);

  // Makes news of one of the scenario's `deeds`. `whom` may be none.
  void EmitDeed(Value deed, Value who, Value whom);

  // Tells the features of the events that they have not yet heard of.
  void Announce();

  // Whether it is a visitor's name. They need not be in the region.
  bool IsVisitor(Value name) const;

  // `major(parameter,...)`.
  std::string Spell(absl::string_view major,
                    planner::NameView parameters) const;
  std::string Spell(const planner::GroundTask& task) const;
  std::string Spell(const Triple& triple) const;

  // A value as it is spoken: a text itself, or a thing's display name.
  std::string Wording(Value value) const;

  const std::shared_ptr<const Scenario> scenario;
  Random random;
  Clock clock;
  Names names;
  Quotes quotes;
  Repository entities;
  // What has been signalled, where that differs from the scenario's own facts.
  planner::FactStore facts;
  Reservations reservations;
  Navigator navigator;
  OpenCommands commands;
  // Has a place for each agent, and some for the region's own work.
  Agenda agenda;
  ThingLocks locks{agenda, clock};
  Outbox outbox;
  Features features;
  // Borrowed. Null where no one times the work.
  Stopwatch* stopwatch = nullptr;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_REGION_STATE_H_
