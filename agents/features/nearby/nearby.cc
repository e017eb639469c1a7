// The fact `NpcWithin([npc], METRES)`. A condition that starts with it tries
// the rest on an agent's neighbours alone, however large the town.

#include <cmath>

#include "absl/algorithm/container.h"
#include "agents/mind/feature_spec.h"

namespace agora::agents {
namespace {

constexpr absl::string_view kNpcWithin = "NpcWithin";

void VisitNpcsWithin(const RegionState& town, const Person& self,
                     planner::NameView pattern, planner::FactVisitor visit) {
  const Entity* own = town.entities.Find(self.name);
  const double metres = pattern[2].number();
  if (own == nullptr || !(metres > 0)) return;
  const Vec3 centre = own->position;
  const auto consider = [&](const Entity* other) {
    const Vec3 way = other->position - centre;
    if (std::abs(way.x) < metres && std::abs(way.y) < metres &&
        Distance(centre, other->position) < metres) {
      visit({pattern[0], other->name, pattern[2]}, Value::Truth(true));
    }
  };
  const Value npc = town.scenario->words.npc;
  if (pattern[1].is_none()) {
    // Up to a full region, this is quicker than the grid, which has things too.
    absl::c_for_each(town.entities.OfKind(npc), consider);
  } else if (const Entity* one = town.entities.Find(pattern[1]);
             one != nullptr && one->kind == npc) {
    consider(one);
  }
}

}  // namespace

FeatureSpec NearbyFeature() {
  return {.read =
              [](const Loading& loading) {
                loading.scenario.AddFact(kNpcWithin, 2);
              },
          .add =
              [](RegionState& town, Population& population,
                 const SimulationOptions&) {
                population.people().AddFact(
                    kNpcWithin,
                    [&town](const Person& self, planner::NameView pattern,
                            planner::FactVisitor visit) {
                      VisitNpcsWithin(town, self, pattern, visit);
                    });
              }};
}

}  // namespace agora::agents
