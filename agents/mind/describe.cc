#include "agents/mind/describe.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "agents/mind/decision_log.h"
#include "agents/space/messages.h"
#include "agents/world/rehearsal.h"

namespace agora::agents {
namespace {

// In the order of Severity.
constexpr v1::NeedState kStates[] = {
    v1::NEED_STATE_COMFORTABLE, v1::NEED_STATE_PRESSING, v1::NEED_STATE_URGENT,
    v1::NEED_STATE_CRITICAL};

// In the order of Origin.
constexpr v1::Origin kOrigins[] = {v1::ORIGIN_CAST, v1::ORIGIN_SPAWNED,
                                   v1::ORIGIN_ADOPTED, v1::ORIGIN_GUEST};

void SetZones(const Need& need, double hour, v1::Need& message) {
  const Thresholds& levels = need.thresholds;
  message.set_comfort_low(std::clamp(levels.low + need.SwingAt(hour), 0., 1.));
  message.set_comfort_high(
      std::clamp(levels.high + need.SwingAt(hour), 0., 1.));
  if (levels.urgent >= 0) message.set_urgent_below(levels.urgent);
  if (levels.critical >= 0) message.set_critical_below(levels.critical);
}

void AddNeeds(const Actor& actor, Severity at_least, v1::Agent& agent) {
  const RegionState& town = actor.town;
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
    SetZones(need, now.hour, message);
  }
}

v1::Agent Basics(const Mind& mind) {
  const Actor& actor = mind.actor();
  const RegionState& town = actor.town;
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
  agent.set_seated(actor.seated);
  if (const Entity* avatar = town.entities.Find(person.name)) {
    ToMessage(avatar->position, agent.mutable_position());
    for (const Entity* thing : avatar->contents) {
      agent.add_holdings(town.names.Spell(thing->name));
    }
  }
  agent.set_origin(kOrigins[static_cast<int>(person.origin)]);
  for (const auto& feature : town.features.all()) {
    feature->Describe(person.name, agent);
  }
  if (const DecisionLog::Diary* diary = mind.diary()) {
    const v1::Command& walk = diary->walk;
    if (town.commands.IsUnderWay(walk.id())) {
      *agent.mutable_path() = walk.walk().path();
    }
  }
  return agent;
}

// Of the actions from `first` up to `end`.
v1::StepState StateOfSteps(const Mind& mind, size_t first, size_t end) {
  if (mind.step() < first) return v1::STEP_STATE_WAITING;
  return mind.step() < end ? v1::STEP_STATE_RUNNING : v1::STEP_STATE_DONE;
}

void AddPlanTree(const Mind& mind, const planner::Plan& plan,
                 v1::Agent& agent) {
  const auto is_action = [](const auto& node) {
    return node.method == nullptr;
  };
  size_t actions = 0;
  for (auto node = plan.nodes.begin(); node != plan.nodes.end(); ++node) {
    const auto end = std::find_if(node + 1, plan.nodes.end(), [&](auto& later) {
      return later.depth <= node->depth;
    });
    v1::PlanNode& message = *agent.add_plan_tree();
    message.set_name(
        mind.actor().town.Spell(node->definition->name, plan.Arguments(*node)));
    message.set_depth(static_cast<int>(node->depth));
    message.set_state(StateOfSteps(
        mind, actions, actions + std::count_if(node, end, is_action)));
    if (is_action(*node)) {
      message.set_source(node->definition->location.FileAndLine());
      ++actions;
    } else {
      message.set_method(node->method->name);
      message.set_source(node->method->location.FileAndLine());
    }
  }
}

void AddGoalQueue(const Mind& mind, v1::Agent& agent) {
  const Actor& actor = mind.actor();
  const Rehearsal rehearsal(actor.town);
  for (const auto& [motive, due, has_failed] : mind.motives().Standings()) {
    if (due == absl::InfiniteDuration()) break;
    std::vector<planner::GroundTask> goals = mind.TasksFor(motive);
    if (goals.empty()) continue;
    if (mind.NameOf(motive) == actor.person.motive) goals.erase(goals.begin());
    for (const planner::GroundTask& goal : goals) {
      v1::QueuedGoal& queued = *agent.add_goal_queue();
      queued.set_motive(actor.town.names.Spell(mind.NameOf(motive)));
      queued.set_goal(actor.town.Spell(goal));
      queued.set_due_in_seconds(absl::ToDoubleSeconds(due - actor.now()));
    }
  }
}

void AddPast(const Mind& mind, const DecisionLog::Diary& diary,
             v1::Agent& agent) {
  if (!mind.plan().empty()) AddPlanTree(mind, diary.plan, agent);
  for (v1::Event& event : diary.Events()) {
    *agent.add_recent_events() = std::move(event);
  }
  for (v1::Need& need : *agent.mutable_needs()) {
    for (const float fraction : diary.History(need.name())) {
      need.add_history(fraction);
    }
  }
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
  const RegionState& town = mind.actor().town;
  v1::Agent agent = Basics(mind);
  AddNeeds(mind.actor(), Severity::kComfortable, agent);
  for (size_t i = 0; i < mind.plan().size(); ++i) {
    v1::PlanStep& step = *agent.add_plan();
    step.set_action(town.Spell(mind.plan()[i]));
    step.set_state(StateOfSteps(mind, i, i + 1));
  }
  mind.actor().person.memory.ForEach([&](planner::NameView fact, Value) {
    agent.add_memory(town.Spell(Triple{fact[0], fact[1], fact[2]}));
  });
  AddGoalQueue(mind, agent);
  for (const auto& feature : town.features.all()) {
    feature->DescribeFully(mind.actor().person.name, agent);
  }
  if (const DecisionLog::Diary* diary = mind.diary())
    AddPast(mind, *diary, agent);
  return agent;
}

}  // namespace agora::agents
