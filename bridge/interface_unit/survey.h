// Puts the parts of a unit's survey together into a region's geometry.

#ifndef AGORA_BRIDGE_INTERFACE_UNIT_SURVEY_H_
#define AGORA_BRIDGE_INTERFACE_UNIT_SURVEY_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "agents/space/region_geometry.h"
#include "agora/v1/unit.pb.h"

namespace agora::bridge {

// Not thread-safe.
class Survey {
 public:
  // In a row, and so also the number of rows.
  static constexpr int kMaxSamples = 1'025;
  static constexpr size_t kMaxBoxes = 50'000;
  static constexpr size_t kMaxDoors = 300;

  // For a region of this extent.
  explicit Survey(v1::Vector size);

  // Returns the whole geometry if `part` completes the survey and the ground
  // has changed since it was last returned. InvalidArgument for a malformed
  // part, and OutOfRange, once complete, for a region too large for paths.
  absl::StatusOr<std::optional<agents::RegionGeometry>> Add(
      const v1::UnitSurvey& part);

 private:
  absl::Status AddRow(const v1::HeightRow& row);
  absl::Status AddSolid(const v1::Solid& solid);
  absl::StatusOr<agents::Terrain> MakeTerrain() const;

  const v1::Vector size_;
  // In metres, by index.
  std::map<size_t, std::vector<float>> rows_;
  std::map<std::string, v1::Solid> solids_;
  size_t boxes_ = 0;
  // Those of them that are doors'.
  size_t leaves_ = 0;
  double water_level_ = 0;
  bool changed_ = false;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_INTERFACE_UNIT_SURVEY_H_
