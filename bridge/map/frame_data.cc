#include "bridge/map/frame_data.h"

#include <limits>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "agents/scenario/scenario.h"
#include "agents/simulation.h"
#include "agents/space/messages.h"
#include "agents/space/region_geometry.h"
#include "bridge/embedded/embedded_run.h"

namespace agora::bridge {
namespace {

using agents::FromMessage;
using People = absl::flat_hash_map<absl::string_view, page::Person*>;

// Keeps the corners after the stretch that the walker is nearest to.
void AddPathAhead(const Landscape& landscape, const v1::Agent& agent,
                  page::Person& person) {
  const Vec3 feet = {person.box().x(), person.box().y()};
  int next = 0;
  double nearest = std::numeric_limits<double>::infinity();
  for (int i = 1; i < agent.path_size(); ++i) {
    const double gap = agents::GroundDistanceToSegment(
        feet, FromMessage(agent.path(i - 1)), FromMessage(agent.path(i)));
    if (gap < nearest) {
      nearest = gap;
      next = i;
    }
  }
  for (; next < agent.path_size(); ++next) {
    const auto [x, y, z] =
        AboveGround(landscape, FromMessage(agent.path(next)));
    for (const double metres : {x, y, z}) {
      person.add_path(static_cast<float>(metres));
    }
  }
}

// By effort, in MET: 1 is sleep, and light work begins at 2.
const char* PoseOf(const v1::Agent& agent, const agents::Activity& activity) {
  if (agent.seated()) return activity.effort <= 1 ? "lying" : "sitting";
  return activity.effort >= 2 && !activity.animation.empty() ? "working" : "";
}

void AddFigure(const agents::Scenario& scenario, const v1::Agent& agent,
               page::Person& person) {
  constexpr double kShortestAdultCm = 145;
  constexpr double kUsualAdultCm = 165;
  const planner::SymbolTable& symbols = scenario.symbols();
  if (const agents::Activity* activity = agents::FindNamed(
          scenario.activities, symbols.Find(agent.activity()))) {
    person.set_pose(PoseOf(agent, *activity));
    person.set_sign(activity->sign);
  }
  // A district's copy has its original's display name.
  for (const agents::Character& one : scenario.cast) {
    if (one.display_name != agent.display_name()) continue;
    const double height = one.properties.at(symbols.Find("height")).number();
    if (height < kShortestAdultCm) {
      person.set_stature(static_cast<float>(height / kUsualAdultCm));
    }
    break;
  }
}

void AddAgents(const Glimpse& glimpse, page::Frame& frame, People& by_name) {
  for (const v1::Agent& agent : glimpse.agents) {
    page::Person& person = *frame.add_people();
    person.set_name(agent.name());
    person.set_label(agent.display_name());
    person.set_role(agent.role());
    person.set_goal(agent.goal());
    person.set_motive(agent.motive());
    AddFigure(*glimpse.scenario, agent, person);
    by_name[agent.name()] = &person;
  }
}

// Gives each agent its body, and adds those who are no agents as visitors.
People AddAvatars(const Glimpse& glimpse, page::Frame& frame) {
  People by_name;
  AddAgents(glimpse, frame, by_name);
  People by_id;
  for (const v1::Entity& entity : glimpse.entities) {
    if (!IsAvatar(entity)) continue;
    page::Person*& person = by_name[entity.name()];
    if (person == nullptr) {
      person = frame.add_people();
      person->set_name(entity.name());
      person->set_label(LabelOf(entity));
      person->set_visitor(true);
    }
    person->set_id(entity.id());
    *person->mutable_box() = BoxOf(glimpse.landscape, entity);
    by_id[entity.id()] = person;
  }
  for (const EmbeddedRegion::Pose& pose : glimpse.poses) {
    const auto found = by_id.find(pose.id);
    if (found == by_id.end()) continue;
    const Vec3 feet = AboveGround(glimpse.landscape, pose.position);
    page::Box& box = *found->second->mutable_box();
    box.set_x(static_cast<float>(feet.x));
    box.set_y(static_cast<float>(feet.y));
    box.set_z(static_cast<float>(feet.z));
  }
  return by_id;
}

void AddChanges(const Glimpse& glimpse, page::Frame& frame) {
  if (const auto& last = glimpse.last_change) {
    frame.mutable_last_change()->set_label(last->label);
    frame.mutable_last_change()->set_removed(last->removed);
  }
  for (const EmbeddedRegion::Change& change : glimpse.changed_fixtures) {
    frame.add_unkept(change.label);
  }
}

}  // namespace

Glimpse Glimpse::Of(const agents::Simulation& simulation) {
  const auto& scenario = simulation.inspector().scenario();
  const agents::WorldPlan* plan = scenario->world ? &*scenario->world : nullptr;
  return {.scenario = scenario,
          .landscape = {.mesh = simulation.inspector().nav_mesh(),
                        .plan = {scenario, plan}},
          .agents = simulation.inspector().ListAgents(),
          .entities = simulation.inspector().ListEntities()};
}

Glimpse Glimpse::Of(EmbeddedRun& town) {
  Glimpse glimpse = Of(town.simulation());
  glimpse.landscape = {town.body().mesh(), town.body().plan(),
                       /*is_embedded=*/true};
  glimpse.poses = town.body().Poses();
  glimpse.last_change = town.body().LastChange();
  glimpse.changed_fixtures = town.body().ChangedFixtures();
  return glimpse;
}

page::Frame DrawFrame(const Glimpse& glimpse) {
  page::Frame frame;
  const agents::Scenario& scenario = *glimpse.scenario;
  frame.set_day_seconds(absl::ToDoubleSeconds(scenario.day_length));
  frame.mutable_warnings()->Add(scenario.warnings.begin(),
                                scenario.warnings.end());
  AddChanges(glimpse, frame);
  const People by_id = AddAvatars(glimpse, frame);
  for (int i = 0; std::cmp_less(i, glimpse.agents.size()); ++i) {
    AddPathAhead(glimpse.landscape, glimpse.agents[i],
                 *frame.mutable_people(i));
  }
  for (const v1::Entity& entity : glimpse.entities) {
    if (IsAvatar(entity) || StandsStill(entity)) continue;
    const auto holder = by_id.find(entity.holder_id());
    const bool is_held = holder != by_id.end();
    page::Item& item =
        is_held ? *holder->second->add_holdings() : *frame.add_items();
    item.set_id(entity.id());
    item.set_name(entity.name());
    item.set_kind(entity.kind());
    item.set_label(LabelOf(entity));
    if (!is_held) *item.mutable_box() = BoxOf(glimpse.landscape, entity);
  }
  return frame;
}

}  // namespace agora::bridge
