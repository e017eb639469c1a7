#include "agents/space/world_plan.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/space/world_size.h"

namespace agora::agents {
namespace {

// The outline of a shape's underside and of its top, corner for corner and
// anticlockwise, in a box from -1 to 1. Corners of the top may coincide.
struct Outline {
  std::vector<Vec3> bottom;
  std::vector<Vec3> top;
};

Outline OutlineOf(PlannedShape::Form form) {
  const std::vector<Vec3> square = {
      {-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1}};
  switch (form) {
    case PlannedShape::Form::kBox:
      return {square, {{-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}}};
    case PlannedShape::Form::kRamp:
      return {square, {{-1, -1, 1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, 1}}};
    case PlannedShape::Form::kRoof:
      return {square, {{-1, 0, 1}, {1, 0, 1}, {1, 0, 1}, {-1, 0, 1}}};
    case PlannedShape::Form::kCylinder:
    case PlannedShape::Form::kSphere:
      break;
  }
  // To a walker, a sphere is as much in the way as the cylinder around it.
  constexpr int kCorners = 12;
  Outline round;
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCorners;
    round.bottom.push_back(Turned({1, 0, -1}, angle));
    round.top.push_back(Turned({1, 0, 1}, angle));
  }
  return round;
}

void AddSurface(const PlannedShape& shape, std::vector<Triangle>& triangles) {
  const Vec3 half = shape.box.size * 0.5;
  const auto place = [&](Vec3 unit) {
    const Vec3 local = {unit.x * half.x, unit.y * half.y, unit.z * half.z};
    return shape.box.centre + Turned(local, shape.box.heading);
  };
  const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
    if (a == b || b == c || c == a) return;
    triangles.push_back({place(a), place(b), place(c)});
  };

  const auto [bottom, top] = OutlineOf(shape.form);
  for (size_t i = 0; i < bottom.size(); ++i) {
    const size_t next = (i + 1) % bottom.size();
    add(bottom[i], bottom[next], top[next]);
    add(bottom[i], top[next], top[i]);
    add(top[0], top[i], top[next]);
    add(bottom[0], bottom[next], bottom[i]);
  }
}

Terrain Tiled(const Terrain& tile, int across, int up) {
  const int width = tile.columns - 1;
  const int depth = tile.rows - 1;
  Terrain terrain = tile;
  terrain.columns = (width * across) + 1;
  terrain.rows = (depth * up) + 1;
  terrain.heights.clear();
  // Neighbours share the samples on their border; the earlier one's stand.
  const auto within = [](int i, int period) {
    return i == 0 ? 0 : ((i - 1) % period) + 1;
  };
  for (int row = 0; row < terrain.rows; ++row) {
    for (int column = 0; column < terrain.columns; ++column) {
      terrain.heights.push_back(static_cast<float>(
          tile.Sample(within(column, width), within(row, depth))));
    }
  }
  return terrain;
}

TriangleShape Shifted(TriangleShape shape, Vec3 offset) {
  for (Triangle& triangle : shape.triangles) {
    for (Vec3& corner : triangle) corner = corner + offset;
  }
  return shape;
}

}  // namespace

void PlannedThing::MoveTo(Vec3 base, double heading) {
  const Vec3 old_base = box.base();
  const double turn = heading - box.heading;
  const auto carry = [&](Vec3& position, double& facing) {
    position = base + Turned(position - old_base, turn);
    facing = std::remainder(facing + turn, 2 * std::numbers::pi);
  };
  carry(box.centre, box.heading);
  for (PlannedShape& shape : shapes) carry(shape.box.centre, shape.box.heading);
  for (PlannedSpot& spot : spots) carry(spot.position, spot.heading);
  for (Triangle& triangle : saved_shape.triangles) {
    for (Vec3& corner : triangle) {
      corner = base + Turned(corner - old_base, turn);
    }
  }
}

TriangleShape SurfaceOf(const PlannedThing& thing) {
  TriangleShape surface = thing.saved_shape;
  surface.name = thing.name;
  for (const PlannedShape& shape : thing.shapes) {
    if (!shape.solid) continue;
    AddSurface(shape, surface.triangles);
    surface.colour = shape.colour;
  }
  return surface;
}

RegionGeometry GeometryOf(const WorldPlan& plan) {
  RegionGeometry geometry = {plan.terrain, plan.saved_shapes};
  for (const auto* things : {&plan.objects, &plan.scenery}) {
    for (const PlannedThing& thing : *things) {
      std::vector<Vec3> spots;
      spots.reserve(thing.spots.size());
      for (const PlannedSpot& spot : thing.spots)
        spots.push_back(spot.position);
      geometry.marks.Add(thing.mark, thing.box, spots);
      TriangleShape surface = SurfaceOf(thing);
      if (surface.triangles.empty()) continue;
      geometry.shapes.push_back(std::move(surface));
    }
  }
  return geometry;
}

WorldPlan RepeatAsDistricts(const WorldPlan& plan, int count) {
  const auto [across, up] = GridOf(count);
  WorldPlan town = plan;
  town.terrain = Tiled(plan.terrain, across, up);
  for (int i = 1; i < count; ++i) {
    const int column = i % across;
    const int row = i / across;
    const Vec3 offset = {column * (plan.terrain.columns - 1.0),
                         row * (plan.terrain.rows - 1.0), 0};
    for (const auto list :
         {&WorldPlan::objects, &WorldPlan::scenery, &WorldPlan::locations}) {
      for (PlannedThing thing : plan.*list) {
        thing.name = NameInDistrict(thing.name, i + 1);
        thing.MoveTo(thing.box.base() + offset, thing.box.heading);
        (town.*list).push_back(std::move(thing));
      }
    }
    for (const TriangleShape& shape : plan.saved_shapes) {
      town.saved_shapes.push_back(Shifted(shape, offset));
    }
  }
  return town;
}

std::string NameInDistrict(absl::string_view name, int district) {
  return district == 1 ? std::string(name) : absl::StrCat(name, "-", district);
}

}  // namespace agora::agents
