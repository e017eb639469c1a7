#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_format.h"
#include "agents/check/checks.h"
#include "agents/scenario/quest.h"
#include "agents/space/body_rules.h"
#include "agents/space/nav_mesh.h"
#include "agents/space/world_plan.h"
#include "agents/world/navigator.h"

namespace agora::agents {
namespace {

// Where the cast appears. Never empty.
std::vector<Vec3> Starts(const Scenario& scenario) {
  std::vector<Vec3> starts;
  for (const auto* things :
       {&scenario.world->objects, &scenario.world->locations}) {
    for (const PlannedThing& thing : *things) {
      const Value name = scenario.symbols().Find(thing.name);
      if (!name.is_none() &&
          absl::c_any_of(scenario.cast, [&](const Character& character) {
            return character.start == name;
          })) {
        starts.push_back(thing.box.base());
      }
    }
  }
  if (starts.empty()) {
    const auto [x, y, z] = kMiddleOfRegion;
    starts.push_back({x, y, scenario.world->terrain.HeightAt(x, y)});
  }
  return starts;
}

// Tries points on a grid, since the middle of a place may be solid.
bool CanGetTo(const PlannedThing& place, double margin, Vec3 start,
              Navigator& navigator) {
  constexpr int kPointsAcross = 8;
  const Box& box = place.box;
  for (int row = 0; row <= kPointsAcross; ++row) {
    for (int column = 0; column <= kPointsAcross; ++column) {
      const Vec3 offset = {
          (box.size.x + (2 * margin)) * ((1.0 * column / kPointsAcross) - 0.5),
          (box.size.y + (2 * margin)) * ((1.0 * row / kPointsAcross) - 0.5)};
      const Vec3 point =
          navigator.OnGround(box.base() + Turned(offset, box.heading));
      if (navigator.PathTo(start, point).ok()) return true;
    }
  }
  return false;
}

bool CanDo(const QuestStep& step, const Scenario& scenario, Vec3 start,
           Navigator& navigator) {
  const WorldPlan& world = *scenario.world;
  bool is_planned = false;
  for (const auto* things : {&world.objects, &world.locations}) {
    for (const PlannedThing& thing : *things) {
      if (absl::c_none_of(step.targets, [&](const Cited& target) {
            return target.name == scenario.symbols().Find(thing.name) ||
                   target.name == scenario.symbols().Find(thing.kind);
          })) {
        continue;
      }
      is_planned = true;
      const double margin = things == &world.objects ? kReachMetres / 2 : 0;
      if (CanGetTo(thing, margin, start, navigator)) return true;
    }
  }
  return !is_planned;
}

void CheckQuestPlaces(const Scenario& scenario, Vec3 start,
                      Navigator& navigator, Findings& findings) {
  for (const Quest& quest : scenario.settings.Get<QuestBook>().quests) {
    for (const QuestStep& step : quest.steps) {
      const bool needs_walk = step.kind == QuestStep::Kind::kReach ||
                              step.kind == QuestStep::Kind::kBring ||
                              step.kind == QuestStep::Kind::kScene;
      if (!needs_walk || CanDo(step, scenario, start, navigator)) continue;
      findings.Add(step.targets[0].where, "",
                   absl::StrFormat("the quest `%s` cannot be finished: no one "
                                   "can walk there",
                                   quest.name));
    }
  }
}

}  // namespace

void CheckSpots(const Scenario& scenario, Findings& findings) {
  const WorldPlan& world = *scenario.world;
  if (world.objects.empty()) return;
  const auto mesh = NavMesh::Build(GeometryOf(world));
  if (!mesh.ok()) {
    findings.Add({world.objects[0].where.file}, "", mesh.status().message());
    return;
  }
  Navigator navigator;
  navigator.SetMesh(*mesh);
  std::vector<Vec3> starts = Starts(scenario);
  for (Vec3& start : starts) start = navigator.OnGround(start);
  CheckQuestPlaces(scenario, starts[0], navigator, findings);

  for (const PlannedThing& thing : world.objects) {
    for (const PlannedSpot& spot : thing.spots) {
      absl::Status obstacle;
      const auto leads_there = [&](Vec3 start) {
        obstacle = navigator.PathTo(start, spot.position).status();
        return obstacle.ok();
      };
      if (!spot.standing || absl::c_any_of(starts, leads_there)) continue;
      findings.Add(
          thing.where, "",
          absl::StrFormat(
              "no one can reach the spot `%s` of `%s` at [%.1f, %.1f]: %s",
              spot.name, thing.name, spot.position.x, spot.position.y,
              obstacle.message()));
    }
  }
}

}  // namespace agora::agents
