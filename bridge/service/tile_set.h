// The tiles that a region has uploaded, with the rules of geometry.proto.

#ifndef AGORA_BRIDGE_SERVICE_TILE_SET_H_
#define AGORA_BRIDGE_SERVICE_TILE_SET_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "agents/space/region_geometry.h"
#include "agents/space/world_size.h"
#include "agora/v1/geometry.pb.h"

namespace agora::bridge {

// A value. Copies are cheap, since they share their chunks.
class TileSet {
 public:
  static constexpr int kTileMetres = 32;
  static constexpr int64_t kMaxTriangles = agents::kMaxSolidTriangles;
  static constexpr int64_t kMaxBytes = int64_t{256} << 20;

  // Takes in all of `request` or nothing: InvalidArgument, starting with the
  // field, if it is malformed or the region too big; FailedPrecondition for a
  // chunk out of turn; ResourceExhausted beyond the limits above.
  absl::Status Add(const v1::UploadGeometryRequest& request);

  std::vector<uint32_t> Missing() const;

  // Rises whenever what Assemble() gives may have changed.
  uint64_t version() const { return version_; }

  // Only once there is a layout and nothing is missing.
  agents::RegionGeometry Assemble() const;

 private:
  struct Tile {
    uint64_t hash = 0;
    std::vector<std::shared_ptr<const v1::GeometryChunk>> parts;
    int64_t triangles = 0;
    int64_t bytes = 0;

    bool whole() const { return !parts.empty() && !parts.back()->more(); }
  };

  absl::Status Open(const v1::GeometryLayout& layout);
  absl::Status Add(const v1::GeometryChunk& chunk);
  absl::Status CheckTotals() const;

  // Without heights.
  agents::Terrain ground_;
  std::vector<Tile> tiles_;
  uint64_t version_ = 0;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_TILE_SET_H_
