#include "agents/space/tile_builder.h"

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "agents/space/marking.h"

namespace agora::agents {
namespace {

constexpr int kLayersPerMetre = 20;
constexpr float kCellHeight = 1.0F / kLayersPerMetre;

// Recast rounds the floor up and the ceiling down, and then wants a layer
// spare.
constexpr int kHeightCells =
    static_cast<int>(kBodyHeight * kLayersPerMetre) - 3;

// How closely a tile is looked at. Its cost goes with the number of cells.
struct Grain {
  int cells_per_metre = 0;
  // How far the mesh keeps from the last cell that an obstacle touches.
  int radius_cells = 0;
  int step_layers = 0;

  float cell_side() const { return 1.0F / static_cast<float>(cells_per_metre); }
  int CellsIn(int square_metres) const {
    return square_metres * cells_per_metre * cells_per_metre;
  }
};

// Fine enough to keep a doorway of one metre open, however it is turned.
constexpr Grain kBuiltUp = {10, 3,
                            static_cast<int>(kBodyStep* kLayersPerMetre)};
// Terrain has no steps, but a slope rises further from one wide cell to the
// next.
constexpr Grain kRough = {4, 1, 12};
constexpr Grain kOpen = {2, 1, 12};

// Recast drops a cell whose neighbours are over a step apart in height. At a
// step up onto a ramp they are, by the ramp's rise across a cell. With more, a
// bed's frame would be a step up to its mattress.
constexpr int kRampFootLayers = 2;

// Recast looks this far beyond a tile, so that its edges meet its neighbours'.
constexpr int kMarginMetres = 1;

// Smaller patches are dropped, or merged into their neighbours.
constexpr int kSmallestRegionSquareMetres = 1;
constexpr int kMergedRegionSquareMetres = 16;
constexpr float kOutlineErrorCells = 1.3F;
constexpr int kLongestEdgeMetres = 6;
constexpr float kHeightSampleMetres = 1;
constexpr float kHeightErrorMetres = 0.1F;

// Recast counts height in 13 bits.
constexpr double kLayerMetres = RC_SPAN_MAX_HEIGHT * kCellHeight;

template <auto kFree>
struct Freer {
  template <typename T>
  void operator()(T* pointer) const {
    kFree(pointer);
  }
};
template <typename T, auto kFree>
using Owned = std::unique_ptr<T, Freer<kFree>>;

// Calls `visit` for the terrain's triangles in the tile and its margin, then
// for those of the shapes.
void ForEachTriangle(const TileInput& input,
                     absl::FunctionRef<void(const Triangle&)> visit) {
  const Terrain& terrain = *input.terrain;
  const auto corner = [&](int column, int row) {
    return Vec3{1.0 * (terrain.west + column), 1.0 * (terrain.south + row),
                terrain.Sample(column, row)};
  };
  const auto first = [](int tile) {
    return std::max(0, (tile * kTileSide) - kMarginMetres);
  };
  const auto last = [](int tile, int samples) {
    return std::min(samples - 1, ((tile + 1) * kTileSide) + kMarginMetres);
  };
  for (int y = first(input.row); y < last(input.row, terrain.rows); ++y) {
    for (int x = first(input.column); x < last(input.column, terrain.columns);
         ++x) {
      visit({corner(x, y), corner(x + 1, y), corner(x + 1, y + 1)});
      visit({corner(x, y), corner(x + 1, y + 1), corner(x, y + 1)});
    }
  }
  for (const Triangle* triangle : input.triangles) visit(*triangle);
}

// True if it faces up and rises by at most `gradient` metres in one.
bool IsNoSteeperThan(double gradient, const Triangle& triangle) {
  const Vec3 a = triangle[1] - triangle[0];
  const Vec3 b = triangle[2] - triangle[0];
  const Vec3 normal = {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z),
                       (a.x * b.y) - (a.y * b.x)};
  return normal.z > 0 && gradient * normal.z >= GroundDistance(normal, {});
}

// 45 degrees, and what rounding adds to that when a ramp is turned.
bool IsFloor(const Triangle& triangle) {
  return IsNoSteeperThan(1.001, triangle);
}

// Nothing if the tile is all under water.
std::optional<Grain> GrainFor(const TileInput& input) {
  if (!input.triangles.empty() || input.marks != GroundMarks()) return kBuiltUp;
  bool is_open = true;
  bool has_land = false;
  ForEachTriangle(input, [&](const Triangle& ground) {
    const auto [low, high] =
        std::minmax({ground[0].z, ground[1].z, ground[2].z});
    has_land |= high >= input.terrain->water_level;
    is_open &=
        low >= input.terrain->water_level && IsNoSteeperThan(0.5, ground);
  });
  if (!has_land) return std::nullopt;
  return is_open ? kOpen : kRough;
}

// The heights at which the tile's layers start, upward from under the terrain.
std::vector<double> LayerBottoms(const TileInput& input) {
  double lowest = HUGE_VAL;
  ForEachTriangle(
      {input.terrain, input.column, input.row},
      [&](const Triangle& ground) { lowest = std::min(lowest, ground[0].z); });
  std::vector<double> bottoms;
  while (lowest != HUGE_VAL) {
    // A little off the round heights that builders give, or rounding would
    // decide on which side of a layer's boundary they fall.
    bottoms.push_back(std::floor(lowest) - 0.998);
    lowest = HUGE_VAL;
    for (const Triangle* triangle : input.triangles) {
      const auto& [a, b, c] = *triangle;
      const double height = std::min({a.z, b.z, c.z});
      if (height > bottoms.back() + kLayerMetres && IsFloor(*triangle)) {
        lowest = std::min(lowest, height);
      }
    }
  }
  return bottoms;
}

// Fills `solid` with the columns of cells that the triangles pass through.
bool Rasterize(rcContext& context, const TileInput& input, Grain grain,
               double bottom, rcHeightfield& solid) {
  const Terrain& terrain = *input.terrain;
  const Vec3 low = {
      1.0 * terrain.west + (input.column * kTileSide) - kMarginMetres,
      1.0 * terrain.south + (input.row * kTileSide) - kMarginMetres, bottom};
  constexpr int kSide = kTileSide + (2 * kMarginMetres);
  const Vec3 high = low + Vec3{kSide, kSide, kLayerMetres};
  const int cells = kSide * grain.cells_per_metre;
  bool ok = rcCreateHeightfield(&context, solid, cells, cells,
                                ToRecast(low).data(), ToRecast(high).data(),
                                grain.cell_side(), kCellHeight);
  ForEachTriangle(input, [&](const Triangle& triangle) {
    ok = ok && rcRasterizeTriangle(
                   &context, ToRecast(triangle[0]).data(),
                   ToRecast(triangle[1]).data(), ToRecast(triangle[2]).data(),
                   IsFloor(triangle) ? RC_WALKABLE_AREA : RC_NULL_AREA, solid,
                   /*flagMergeThr=*/grain.step_layers);
  });
  return ok;
}

// Fills `floors` with the cells that a body can stand in, grouped in regions.
bool FindFloors(rcContext& context, const TileInput& input, Grain grain,
                double bottom, rcCompactHeightfield& floors) {
  const Owned<rcHeightfield, rcFreeHeightField> solid(rcAllocHeightfield());
  if (!Rasterize(context, input, grain, bottom, *solid)) return false;
  rcFilterLowHangingWalkableObstacles(&context, grain.step_layers, *solid);
  rcFilterLedgeSpans(&context, kHeightCells,
                     grain.step_layers + kRampFootLayers, *solid);
  rcFilterWalkableLowHeightSpans(&context, kHeightCells, *solid);
  if (!CutLanes(context, input, *solid) ||
      !rcBuildCompactHeightfield(&context, kHeightCells, grain.step_layers,
                                 *solid, floors)) {
    return false;
  }

  Vec3 surface = FromRecast(floors.bmax);
  surface.z = input.terrain->water_level;
  rcMarkBoxArea(&context, floors.bmin, ToRecast(surface).data(), RC_NULL_AREA,
                floors);
  if (!rcErodeWalkableArea(&context, grain.radius_cells, floors)) return false;
  ApplyMarks(input, floors);
  return rcBuildDistanceField(&context, floors) &&
         rcBuildRegions(&context, floors, kMarginMetres * grain.cells_per_metre,
                        grain.CellsIn(kSmallestRegionSquareMetres),
                        grain.CellsIn(kMergedRegionSquareMetres));
}

bool Pack(const TileInput& input, const rcPolyMesh& polygons,
          const rcPolyMeshDetail& heights, std::vector<TileData>& layers) {
  if (polygons.npolys == 0) return true;
  // Detour's default filter passes a polygon that has any flag.
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams params = {
      .verts = polygons.verts,
      .vertCount = polygons.nverts,
      .polys = polygons.polys,
      .polyFlags = polygons.flags,
      .polyAreas = polygons.areas,
      .polyCount = polygons.npolys,
      .nvp = polygons.nvp,
      .detailMeshes = heights.meshes,
      .detailVerts = heights.verts,
      .detailVertsCount = heights.nverts,
      .detailTris = heights.tris,
      .detailTriCount = heights.ntris,
      .tileX = input.column,
      .tileY = input.row,
      .tileLayer = static_cast<int>(layers.size()),
      .walkableHeight = static_cast<float>(kBodyHeight),
      .walkableRadius = static_cast<float>(kBodyRadius),
      .walkableClimb = static_cast<float>(kBodyStep),
      .cs = polygons.cs,
      .ch = kCellHeight,
      .buildBvTree = true};
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);

  unsigned char* bytes = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &bytes, &size)) return false;
  layers.emplace_back(bytes, bytes + size);
  dtFree(bytes);
  return true;
}

bool AddLayer(const TileInput& input, Grain grain, double bottom,
              std::vector<TileData>& layers) {
  rcContext context(/*state=*/false);
  const Owned<rcCompactHeightfield, rcFreeCompactHeightfield> floors(
      rcAllocCompactHeightfield());
  const Owned<rcContourSet, rcFreeContourSet> outlines(rcAllocContourSet());
  const Owned<rcPolyMesh, rcFreePolyMesh> polygons(rcAllocPolyMesh());
  const Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> heights(
      rcAllocPolyMeshDetail());
  return FindFloors(context, input, grain, bottom, *floors) &&
         rcBuildContours(&context, *floors, kOutlineErrorCells,
                         kLongestEdgeMetres * grain.cells_per_metre,
                         *outlines) &&
         rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON,
                         *polygons) &&
         rcBuildPolyMeshDetail(&context, *polygons, *floors,
                               kHeightSampleMetres, kHeightErrorMetres,
                               *heights) &&
         Pack(input, *polygons, *heights, layers);
}

}  // namespace

std::vector<TileInput> SplitIntoTiles(const RegionGeometry& geometry) {
  const Terrain& terrain = geometry.terrain;
  const int columns = ((terrain.columns - 2) / kTileSide) + 1;
  const int rows = ((terrain.rows - 2) / kTileSide) + 1;
  std::vector<TileInput> tiles;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      tiles.push_back({&terrain, column, row});
    }
  }

  // The first of `count` tiles that an interval touches, and the one after the
  // last.
  const auto touched = [](std::pair<double, double> ends, int origin,
                          double count) {
    const double low = (ends.first - origin - kMarginMetres) / kTileSide;
    const double high = (ends.second - origin + kMarginMetres) / kTileSide;
    return std::pair(static_cast<int>(std::clamp(low, 0.0, count)),
                     static_cast<int>(std::clamp(high + 1, 0.0, count)));
  };
  // Calls `give` with each tile that the box round three points touches.
  const auto deal = [&](const Triangle& corners, auto give) {
    const auto& [a, b, c] = corners;
    const auto [west, east] =
        touched(std::minmax({a.x, b.x, c.x}), terrain.west, columns);
    const auto [south, north] =
        touched(std::minmax({a.y, b.y, c.y}), terrain.south, rows);
    for (int row = south; row < north; ++row) {
      for (int column = west; column < east; ++column) {
        give(tiles[(row * columns) + column]);
      }
    }
  };
  for (const TriangleShape& shape : geometry.shapes) {
    for (const Triangle& triangle : shape.triangles) {
      deal(triangle,
           [&](TileInput& tile) { tile.triangles.push_back(&triangle); });
    }
  }
  for (const Box& box : geometry.marks.keep_out) {
    const double radius = GroundDistance(box.size, {}) / 2;
    const Vec3 reach = {radius, radius, 0};
    deal({box.centre - reach, box.centre, box.centre + reach},
         [&](TileInput& tile) { tile.marks.keep_out.push_back(box); });
  }
  for (const Segment& link : geometry.marks.links) {
    deal({link.from, link.to, link.to},
         [&](TileInput& tile) { tile.marks.links.push_back(link); });
  }
  return tiles;
}

size_t Fingerprint(const TileInput& input) {
  size_t hash = absl::HashOf(input.column, input.row, input.terrain->west,
                             input.terrain->south, input.terrain->water_level);
  ForEachTriangle(input, [&](const Triangle& triangle) {
    for (const Vec3& corner : triangle) {
      hash = absl::HashOf(hash, corner.x, corner.y, corner.z);
    }
  });
  const auto mix = [&](Vec3 a, Vec3 b) {
    hash = absl::HashOf(hash, a.x, a.y, a.z, b.x, b.y, b.z);
  };
  for (const Box& box : input.marks.keep_out) {
    mix(box.centre, box.size);
    hash = absl::HashOf(hash, box.heading);
  }
  for (const Segment& link : input.marks.links) mix(link.from, link.to);
  return hash;
}

absl::StatusOr<std::vector<TileData>> BuildTile(const TileInput& input) {
  std::vector<TileData> layers;
  const std::optional<Grain> grain = GrainFor(input);
  if (!grain || std::ranges::all_of(LayerBottoms(input), [&](double bottom) {
        return AddLayer(input, *grain, bottom, layers);
      })) {
    return layers;
  }
  return absl::ResourceExhaustedError(
      absl::StrCat("the shapes in the ", kTileSide, " m square north-east of [",
                   input.terrain->west + (input.column * kTileSide), ", ",
                   input.terrain->south + (input.row * kTileSide),
                   "] are too intricate to find paths through"));
}

}  // namespace agora::agents
