#include "bridge/interface_unit/survey.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/space/messages.h"
#include "base/geometry.h"
#include "base/status_macros.h"
#include "bridge/interface_unit/doorways.h"

namespace agora::bridge {
namespace {

using agents::FromMessage;
using agents::kLongestGroundSide;

constexpr double kFarthestMetres = 100'000;

bool IsSane(const v1::SolidBox& box) {
  // NaN fails the comparison.
  return Distance(FromMessage(box.centre()), {}) +
             Distance(FromMessage(box.forward()), {}) +
             Distance(FromMessage(box.left()), {}) +
             Distance(FromMessage(box.up()), {}) <
         kFarthestMetres;
}

bool HasSaneProfile(const v1::SolidBox& box) {
  const v1::PrimProfile& profile = box.profile();
  return !box.has_profile() ||
         (profile.hollow() >= 0 && profile.hollow() <= 1 &&
          profile.cut_begin() >= 0 && profile.cut_end() <= 1 &&
          profile.cut_begin() <= profile.cut_end());
}

}  // namespace

Survey::Survey(v1::Vector size) : size_(std::move(size)) {}

absl::StatusOr<std::optional<agents::RegionGeometry>> Survey::Add(
    const v1::UnitSurvey& part) {
  for (const v1::HeightRow& row : part.rows()) RETURN_IF_ERROR(AddRow(row));
  for (const v1::Solid& solid : part.solids()) RETURN_IF_ERROR(AddSolid(solid));
  if (!part.complete()) return std::nullopt;
  if (!std::isfinite(part.water_level())) {
    return absl::InvalidArgumentError("survey.water_level: expected a number");
  }
  changed_ |= water_level_ != part.water_level();
  water_level_ = part.water_level();
  if (!std::exchange(changed_, false)) return std::nullopt;

  agents::RegionGeometry geometry;
  ASSIGN_OR_RETURN(geometry.terrain, MakeTerrain());
  geometry.shapes = ShapesWithDoorways(solids_, geometry.terrain);
  return geometry;
}

absl::Status Survey::AddRow(const v1::HeightRow& row) {
  if (row.index() >= kMaxSamples || row.centimetres_size() < 2 ||
      row.centimetres_size() > kMaxSamples) {
    return absl::InvalidArgumentError(absl::StrCat(
        "survey.rows: expected 2 to ", kMaxSamples, " rows and heights"));
  }
  std::vector<float> heights;
  for (const int centimetres : row.centimetres()) {
    heights.push_back(static_cast<float>(centimetres) / 100);
  }
  changed_ |= rows_[row.index()] != heights;
  rows_[row.index()] = std::move(heights);
  return absl::OkStatus();
}

absl::Status Survey::AddSolid(const v1::Solid& solid) {
  std::string before;
  if (const auto known = solids_.extract(solid.id())) {
    boxes_ -= known.mapped().boxes().size();
    if (known.mapped().door()) leaves_ -= known.mapped().boxes().size();
    before = known.mapped().SerializeAsString();
  }
  if (solid.boxes().empty()) {
    changed_ |= !before.empty();
    return absl::OkStatus();
  }
  boxes_ += solid.boxes().size();
  if (boxes_ > kMaxBoxes ||
      !std::all_of(solid.boxes().begin(), solid.boxes().end(), IsSane)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "survey.solids: expected at most ", kMaxBoxes, " boxes, all nearby"));
  }
  if (solid.door()) leaves_ += solid.boxes().size();
  if (leaves_ > kMaxDoors) {
    return absl::InvalidArgumentError(
        absl::StrCat("survey.solids: expected at most ", kMaxDoors, " doors"));
  }
  if (!std::all_of(solid.boxes().begin(), solid.boxes().end(),
                   HasSaneProfile)) {
    return absl::InvalidArgumentError(
        "survey.solids: expected a profile's hollow and cut from 0 to 1");
  }
  changed_ |= before != solid.SerializeAsString();
  solids_[solid.id()] = solid;
  return absl::OkStatus();
}

absl::StatusOr<agents::Terrain> Survey::MakeTerrain() const {
  if (!(size_.x() >= 2 && size_.x() <= kLongestGroundSide && size_.y() >= 2 &&
        size_.y() <= kLongestGroundSide)) {
    return absl::OutOfRangeError(absl::StrCat("paths need a region of at most ",
                                              kLongestGroundSide, " m a side"));
  }
  // The samples as they came, as though they were a metre apart.
  agents::Terrain coarse;
  for (const auto& [index, heights] : rows_) {
    if (coarse.rows == 0) coarse.columns = static_cast<int>(heights.size());
    if (std::cmp_not_equal(index, coarse.rows) ||
        std::cmp_not_equal(heights.size(), coarse.columns)) {
      break;
    }
    coarse.heights.insert(coarse.heights.end(), heights.begin(), heights.end());
    ++coarse.rows;
  }
  if (coarse.rows < 2 || std::cmp_not_equal(coarse.rows, rows_.size())) {
    return absl::InvalidArgumentError(
        "survey.complete: expected every row first, all of one length");
  }

  agents::Terrain terrain = {.columns = static_cast<int>(size_.x()),
                             .rows = static_cast<int>(size_.y()),
                             .water_level = water_level_};
  for (int y = 0; y < terrain.rows; ++y) {
    for (int x = 0; x < terrain.columns; ++x) {
      terrain.heights.push_back(static_cast<float>(coarse.HeightAt(
          x * coarse.east() / size_.x(), y * coarse.north() / size_.y())));
    }
  }
  return terrain;
}

}  // namespace agora::bridge
