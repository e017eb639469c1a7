#include "agents/space/terrain_reader.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "agents/space/geometry_messages.h"
#include "agents/space/shape_reader.h"
#include "base/files.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

constexpr double kLongestSide = kLongestGroundSide;
// Each is a pass over the whole ground.
constexpr size_t kMostPoints = 1000;

// Replaces each sample by what `reshape` makes of its point.
void Reshape(Terrain& terrain, absl::FunctionRef<double(Vec3)> reshape) {
  auto height = terrain.heights.begin();
  for (int y = terrain.south; y <= terrain.north(); ++y) {
    for (int x = terrain.west; x <= terrain.east(); ++x, ++height) {
      *height = static_cast<float>(reshape({1.0 * x, 1.0 * y, *height}));
    }
  }
}

// Eases from 1 down to 0 as `fraction` goes from 0 to 1.
double Falloff(double fraction) {
  return (1 + std::cos(std::numbers::pi * std::clamp(fraction, 0.0, 1.0))) / 2;
}

void RaiseHill(const TomlValue& hill, Terrain& terrain) {
  const Vec3 centre = ReadMapPoint(hill["at"]);
  const double radius = hill["radius"].Number({1, kLongestSide});
  const double top_radius = hill["top_radius"].NumberOr(0, {0, radius - 1});
  const double height = hill["height"].Number({-100, 100});
  Reshape(terrain, [&](Vec3 point) {
    const double beyond_top = GroundDistance(point, centre) - top_radius;
    return point.z + (height * Falloff(beyond_top / (radius - top_radius)));
  });
}

void DigWater(const TomlValue& water, Terrain& terrain) {
  std::vector<Vec3> course;
  for (const TomlValue& point : water["course"].Items()) {
    course.push_back(ReadMapPoint(point));
  }
  const double width = water["width"].Number({2, kLongestSide});
  const double depth = water["depth"].NumberOr(0.5, {0.1, 100});
  if (course.empty()) {
    water["course"].Expected(
        "a list of points, such as [[90, 100], [95, 120]]");
    return;
  }

  constexpr double kBankWidth = 2;
  Reshape(terrain, [&](Vec3 point) {
    double distance = GroundDistance(point, course[0]);
    for (size_t i = 1; i < course.size(); ++i) {
      distance = std::min(
          distance, GroundDistanceToSegment(point, course[i - 1], course[i]));
    }
    const double from_shore = distance - (width / 2);
    const double dug =
        from_shore < 0
            ? terrain.water_level - (depth * Falloff(distance / (width / 2)))
            : std::lerp(terrain.water_level, point.z, from_shore / kBankWidth);
    return std::min(point.z, dug);
  });
}

Terrain ReadTerrain(const TomlValue& ground) {
  const TomlValue centre_value = ground["centre"];
  const Vec3 centre =
      centre_value.exists() ? ReadMapPoint(centre_value) : Vec3{128, 128, 0};
  const Vec3 size = ReadMapPoint(ground["size"], {2, kLongestSide});

  Terrain terrain;
  terrain.west = static_cast<int>(std::floor(centre.x - (size.x / 2)));
  terrain.south = static_cast<int>(std::floor(centre.y - (size.y / 2)));
  terrain.columns = static_cast<int>(std::ceil(size.x)) + 1;
  terrain.rows = static_cast<int>(std::ceil(size.y)) + 1;
  terrain.heights.assign(
      static_cast<size_t>(terrain.columns) * terrain.rows,
      static_cast<float>(ground["height"].NumberOr(21, {0, 500})));
  terrain.water_level = ground["water_level"].NumberOr(20, {0, 500});

  const std::vector<TomlValue> hills = ground["hills"].Items();
  const std::vector<TomlValue> waters = ground["waters"].Items();
  size_t points = hills.size();
  for (const TomlValue& water : waters)
    points += water["course"].Items().size();
  if (points > kMostPoints) {
    ground.Fail(absl::StrCat("expected at most ", kMostPoints,
                             " hills and points of waters, found ", points));
    return terrain;
  }
  for (const TomlValue& hill : hills) RaiseHill(hill, terrain);
  for (const TomlValue& water : waters) DigWater(water, terrain);
  return terrain;
}

absl::StatusOr<RegionGeometry> LoadGeometry(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path));
  v1::Geometry message;
  if (message.ParseFromString(bytes)) {
    if (auto geometry = GeometryFrom(message); geometry.ok()) return geometry;
  }
  return absl::InvalidArgumentError(absl::StrCat(
      path.string(), " is damaged, or was not written by `agora save`"));
}

}  // namespace

RegionGeometry ReadGround(const TomlValue& ground,
                          const std::filesystem::path& folder) {
  const TomlValue saved = ground["saved"];
  if (!saved.exists()) return {ReadTerrain(ground)};
  absl::StatusOr<RegionGeometry> geometry = LoadGeometry(folder / saved.Text());
  if (geometry.ok()) return *std::move(geometry);
  saved.Fail(geometry.status().message());
  // As big as can be, so that nothing is also said to be off the ground.
  constexpr int kSamples = kLongestGroundSide + 1;
  return {{.columns = kSamples,
           .rows = kSamples,
           .heights = std::vector<float>(size_t{kSamples} * kSamples)}};
}

std::vector<TriangleShape> ReadObjectShapes(
    const TomlValue& ground, const std::filesystem::path& folder) {
  const TomlValue file = ground["saved_shapes"];
  if (!file.exists()) return {};
  absl::StatusOr<RegionGeometry> geometry = LoadGeometry(folder / file.Text());
  if (geometry.ok()) return std::move(geometry->shapes);
  file.Fail(geometry.status().message());
  return {};
}

}  // namespace agora::agents
