#include "agents/space/world_size.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "agents/space/world_plan.h"

namespace agora::agents {
namespace {

constexpr int kMostSpotsAndFunctions = 1'000'000;
constexpr int kMostSquareKilometres = 10;

double CountOf(const auto& items) { return static_cast<double>(items.size()); }

}  // namespace

WorldSize WorldSize::Of(const WorldPlan& plan) {
  WorldSize size = {CountOf(plan.objects) + CountOf(plan.locations)};
  for (const auto* things : {&plan.objects, &plan.scenery}) {
    for (const PlannedThing& thing : *things) {
      size.Add(thing.shapes);
      size.AddDetails(thing);
    }
  }
  for (const TriangleShape& shape : plan.saved_shapes) {
    size.triangles += CountOf(shape.triangles);
  }
  return size;
}

void WorldSize::Add(absl::Span<const PlannedShape> shapes) {
  for (const PlannedShape& shape : shapes) {
    const bool is_round = shape.form == PlannedShape::Form::kCylinder ||
                          shape.form == PlannedShape::Form::kSphere;
    triangles += is_round ? 44 : 12;
    if (shape.solid) square_metres += shape.box.size.x * shape.box.size.y;
  }
}

void WorldSize::AddDetails(const PlannedThing& thing) {
  triangles += CountOf(thing.saved_shape.triangles);
  spots_and_functions += CountOf(thing.spots) + CountOf(thing.functions);
}

WorldSize WorldSize::Times(int copies) const {
  return {entities * copies, triangles * copies, spots_and_functions * copies,
          square_metres * copies};
}

std::optional<std::string> WorldSize::Excess() const {
  if (entities > kMaxEntities) {
    return absl::StrCat("over ", kMaxEntities,
                        " objects, locations and agents");
  }
  if (triangles > kMaxSolidTriangles) {
    return absl::StrCat("over ", kMaxSolidTriangles,
                        " triangles, of which a box or a step has 12");
  }
  if (spots_and_functions > kMostSpotsAndFunctions) {
    return absl::StrCat("over ", kMostSpotsAndFunctions,
                        " spots and functions");
  }
  if (square_metres > kMostSquareKilometres * 1e6) {
    return absl::StrCat("solid shapes that together cover over ",
                        kMostSquareKilometres, " square kilometres");
  }
  return std::nullopt;
}

std::pair<int, int> GridOf(int count) {
  const int across = static_cast<int>(std::ceil(std::sqrt(count)));
  return {across, (count + across - 1) / across};
}

absl::Status CheckDistricts(const WorldPlan& plan, int count, int agents) {
  const auto [across, up] = GridOf(count);
  const double width = (plan.terrain.columns - 1.0) * across;
  const double depth = (plan.terrain.rows - 1.0) * up;
  if (std::max(width, depth) > kLongestGroundSide) {
    return absl::InvalidArgumentError(TooBigForPaths(width, depth));
  }
  WorldSize size = WorldSize::Of(plan).Times(count);
  size.entities += agents;
  const std::optional<std::string> excess = size.Excess();
  return excess ? absl::InvalidArgumentError("it would have " + *excess)
                : absl::OkStatus();
}

}  // namespace agora::agents
