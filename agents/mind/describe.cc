#include "agents/mind/describe.h"

#include "agents/world/messages.h"

namespace agora::agents {
namespace {

// In the order of Severity.
constexpr v1::NeedState kStates[] = {
    v1::NEED_STATE_COMFORTABLE, v1::NEED_STATE_PRESSING, v1::NEED_STATE_URGENT,
    v1::NEED_STATE_CRITICAL};

void AddNeeds(const Actor& actor, Severity at_least, v1::Agent& agent) {
  const Town& town = actor.town;
  const Moment now = town.clock.moment();
  for (const NeedSpec& spec : town.scenario->needs) {
    const Need& need = *actor.person.body.FindNeed(spec.name);
    if (need.SeverityAt(now) < at_least) continue;
    v1::Need& message = *agent.add_needs();
    message.set_name(town.names.Spell(spec.name));
    message.set_state(StateOf(need.SeverityAt(now)));
    message.set_intensity(need.IntensityAt(now));
    message.set_reserve(town.names.Spell(spec.reserve));
    message.set_amount(need.reserve.AmountAt(now.time));
    message.set_capacity(need.reserve.capacity());
  }
}

v1::Agent Basics(const Mind& mind) {
  const Actor& actor = mind.actor();
  const Town& town = actor.town;
  const Person& person = actor.person;
  v1::Agent agent;
  agent.set_name(town.names.Spell(person.name));
  agent.set_display_name(person.character->display_name);
  agent.set_role(town.names.Spell(person.character->role->name));
  agent.set_goal(mind.GoalName());
  if (!person.motive.is_none())
    agent.set_motive(town.names.Spell(person.motive));
  if (mind.step() < mind.plan().size()) {
    agent.set_step(town.Spell(mind.plan()[mind.step()]));
  }
  if (actor.statement != nullptr) {
    agent.set_source(actor.statement->location.FileAndLine());
  }
  agent.set_activity(town.names.Spell(person.body.activity().name));
  agent.set_money(person.money);
  if (const Entity* avatar = town.entities.Find(person.name)) {
    ToMessage(avatar->position, agent.mutable_position());
    for (const Entity* thing : avatar->contents) {
      agent.add_holdings(town.names.Spell(thing->name));
    }
  }
  return agent;
}

}  // namespace

v1::NeedState StateOf(Severity severity) {
  return kStates[static_cast<int>(severity)];
}

v1::Agent Summarize(const Mind& mind) {
  v1::Agent agent = Basics(mind);
  AddNeeds(mind.actor(), Severity::kPressing, agent);
  return agent;
}

v1::Agent Describe(const Mind& mind) {
  const Town& town = mind.actor().town;
  v1::Agent agent = Basics(mind);
  AddNeeds(mind.actor(), Severity::kComfortable, agent);
  for (size_t i = 0; i < mind.plan().size(); ++i) {
    v1::PlanStep& step = *agent.add_plan();
    step.set_action(town.Spell(mind.plan()[i]));
    step.set_state(i < mind.step() ? v1::STEP_STATE_DONE
                                   : v1::STEP_STATE_WAITING);
    if (i == mind.step()) step.set_state(v1::STEP_STATE_RUNNING);
  }
  mind.actor().person.memory.ForEach([&](planner::NameView fact, Value) {
    agent.add_memory(town.Spell(Triple{fact[0], fact[1], fact[2]}));
  });
  return agent;
}

}  // namespace agora::agents
