#include "bridge/grpc/furnishing.h"

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "agents/scenario/appearances.h"
#include "agents/scenario/scenario.h"
#include "agents/space/messages.h"
#include "agents/space/world_plan.h"

namespace agora::bridge {
namespace {

using agents::PlannedShape;
using agents::PlannedThing;
using agents::ToMessage;

v1::Form FormOf(const PlannedShape& shape) {
  switch (shape.form) {
    case PlannedShape::Form::kCylinder:
      return v1::FORM_CYLINDER;
    case PlannedShape::Form::kSphere:
      return v1::FORM_SPHERE;
    case PlannedShape::Form::kRamp:
      return v1::FORM_RAMP;
    case PlannedShape::Form::kRoof:
      return v1::FORM_ROOF;
    case PlannedShape::Form::kBox:
      break;
  }
  return v1::FORM_BOX;
}

void Describe(const PlannedThing& thing, v1::Entity& entity) {
  entity.set_name(thing.name);
  entity.set_kind(thing.kind);
  entity.set_display_name(thing.display_name);
  ToMessage(thing.box.centre, entity.mutable_position());
  ToMessage(thing.box.size, entity.mutable_size());
  entity.set_heading_radians(thing.box.heading);
  entity.set_portable(thing.portable);
  entity.set_mark(ToMessage(thing.mark));
  entity.mutable_functions()->Add(thing.functions.begin(),
                                  thing.functions.end());
  for (const agents::PlannedSpot& planned : thing.spots) {
    v1::Spot& spot = *entity.add_spots();
    spot.set_name(planned.name);
    ToMessage(planned.position, spot.mutable_position());
    spot.set_heading_radians(planned.heading);
  }
}

void Add(const PlannedThing& thing, v1::EntityType type,
         v1::GetFurnishingResponse& furnishing) {
  v1::Furniture& furniture = *furnishing.add_furniture();
  furniture.mutable_entity()->set_type(type);
  Describe(thing, *furniture.mutable_entity());
  for (const PlannedShape& shape : thing.shapes) {
    v1::Piece& piece = *furniture.add_pieces();
    piece.set_form(FormOf(shape));
    ToMessage(shape.box.centre, piece.mutable_centre());
    ToMessage(shape.box.size, piece.mutable_size());
    piece.set_heading_radians(shape.box.heading);
    piece.set_colour(shape.colour);
    piece.set_solid(shape.solid && !thing.portable);
  }
}

// A portable object has the shape of the good that its kind is, if any.
void ShapeAsGood(const agents::Scenario& scenario, v1::Furniture& furniture) {
  const v1::Entity& entity = furniture.entity();
  const auto& props = scenario.settings.Get<agents::Appearances>().goods;
  const auto prop = props.find(scenario.symbols().Find(entity.kind()));
  if (!entity.portable() || prop == props.end()) return;
  const double heading = entity.heading_radians();
  const auto place = [&](v1::Vector* point) {
    const Vec3 from_middle =
        agents::FromMessage(*point) - Vec3{0, 0, entity.size().z() / 2};
    ToMessage(
        agents::FromMessage(entity.position()) + Turned(from_middle, heading),
        point);
  };
  *furniture.mutable_pieces() = prop->second.pieces();
  for (v1::Piece& piece : *furniture.mutable_pieces()) {
    place(piece.mutable_centre());
    piece.set_heading_radians(piece.heading_radians() + heading);
  }
  *furniture.mutable_handhold() = prop->second.handhold();
  place(furniture.mutable_handhold()->mutable_point());
}

}  // namespace

v1::GetFurnishingResponse FurnishingOf(const agents::WorldPlan& plan) {
  v1::GetFurnishingResponse furnishing;
  v1::FurnishedGround& ground = *furnishing.mutable_ground();
  ground.set_west(plan.terrain.west);
  ground.set_south(plan.terrain.south);
  ground.set_columns(plan.terrain.columns);
  ground.mutable_heights()->Add(plan.terrain.heights.begin(),
                                plan.terrain.heights.end());
  ground.set_water_level(plan.terrain.water_level);

  for (const PlannedThing& thing : plan.scenery) {
    Add(thing, v1::ENTITY_TYPE_UNSPECIFIED, furnishing);
  }
  for (const PlannedThing& thing : plan.objects) {
    Add(thing, v1::ENTITY_TYPE_OBJECT, furnishing);
  }
  for (const PlannedThing& thing : plan.locations) {
    Add(thing, v1::ENTITY_TYPE_LOCATION, furnishing);
  }
  return furnishing;
}

absl::StatusOr<v1::GetFurnishingResponse> FurnishingOf(
    const agents::Scenario& scenario) {
  if (!scenario.world) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the scenario \"", scenario.title, "\" has no world.toml"));
  }
  v1::GetFurnishingResponse furnishing = FurnishingOf(*scenario.world);
  for (v1::Furniture& furniture : *furnishing.mutable_furniture()) {
    ShapeAsGood(scenario, furniture);
  }
  return furnishing;
}

}  // namespace agora::bridge
