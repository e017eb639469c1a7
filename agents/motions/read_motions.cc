#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "agents/motions/built_ins.h"
#include "agents/motions/motion.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

// In the order of Pose::Channel.
constexpr std::pair<absl::string_view, NumberRange> kBodyKeys[] = {
    {"bend", {-30, 100}}, {"lean", {-45, 45}},  {"twist", {-60, 60}},
    {"nod", {-60, 60}},   {"cock", {-45, 45}},  {"look", {-80, 80}},
    {"shrug", {-15, 30}}, {"crouch", {0, 0.7}}, {"step", {0, 0.5}}};

constexpr absl::string_view kPalmWords[] = {"forward", "back", "out",
                                            "in",      "up",   "down"};

// In a viewer's order, which goes on with shapes that no motion needs.
constexpr absl::string_view kFingerWords[] = {"spread", "relaxed", "point",
                                              "fist"};

constexpr absl::string_view kFaceWords[] = {
    "smile", "grin",  "laugh", "sad",         "frown",
    "anger", "worry", "kiss",  "embarrassed", "surprise"};
constexpr absl::string_view kViewersFaces[] = {
    "express_smile",         "express_toothsmile", "express_laugh_emote",
    "express_sad_emote",     "express_frown",      "express_anger_emote",
    "express_worry_emote",   "express_kiss",       "express_embarrassed_emote",
    "express_surprise_emote"};

// Upright, with the hands hanging at the sides.
Pose AtEase() {
  Pose pose;
  for (const int hand : {Pose::kRight, Pose::kLeft}) {
    std::ranges::copy(std::array{0.02, 0.24, 1.08, 0.0, -1.0, 0.0},
                      &pose.values[hand]);
  }
  return pose;
}

void ReadHand(const TomlValue& table, int hand, Pose& pose, Motion& motion) {
  if (!table.exists()) return;
  motion.used.set(hand);
  double* const values = &pose.values[hand];
  if (const TomlValue at = table["at"]; at.exists()) {
    const std::vector<double> point = at.Numbers({-1, 2.5});
    if (point.size() == 3) {
      std::ranges::copy(point, values + Pose::kAt);
    } else {
      at.Expected("three numbers: forward, outward and up");
    }
  }
  if (const TomlValue palm = table["palm"]; palm.exists()) {
    const int way = palm.Choice(kPalmWords);
    std::fill_n(values + Pose::kPalm, 3, 0);
    values[Pose::kPalm + (way / 2)] = way % 2 == 0 ? 1 : -1;
  }
  values[Pose::kTilt] = table["tilt"].NumberOr(values[Pose::kTilt], {-60, 60});
}

void ReadPose(const TomlValue& table, Motion& motion) {
  const bool is_first = motion.poses.empty();
  Pose pose = is_first ? AtEase() : motion.poses.back();
  const TomlValue time = table["time"];
  pose.seconds = is_first ? time.NumberOr(0, {0, 0}) : time.Number();
  if (!is_first && (pose.seconds <= motion.poses.back().seconds ||
                    pose.seconds >= motion.seconds)) {
    time.Expected("a time after the last pose's and before the motion ends");
  }
  for (size_t channel = 0; channel < std::size(kBodyKeys); ++channel) {
    const auto& [key, range] = kBodyKeys[channel];
    const TomlValue value = table[key];
    if (value.exists()) motion.used.set(channel);
    pose.values[channel] = value.NumberOr(pose.values[channel], range);
  }
  ReadHand(table["hands"], Pose::kRight, pose, motion);
  ReadHand(table["hands"], Pose::kLeft, pose, motion);
  ReadHand(table["right"], Pose::kRight, pose, motion);
  ReadHand(table["left"], Pose::kLeft, pose, motion);
  motion.poses.push_back(pose);
}

Motion ReadMotion(const TomlValue& table) {
  Motion motion = {
      .name = absl::AsciiStrToLower(table.key()),
      .stand_in = absl::AsciiStrToLower(table["stand_in"].TextOr("")),
      .seconds = table["seconds"].Number({0.2, 30}),
      .ease_seconds = table["ease"].NumberOr(0.4, {0, 3}),
      .priority = table["priority"].IntegerOr(3, {0, 6}),
      .fingers = 1,
      .lying = table["lying"].BoolOr(false)};

  // It becomes the name of a file, and of an item in an inventory.
  if (motion.name.empty() || motion.name.size() > 63 ||
      !std::ranges::all_of(motion.name, [](char c) {
        return absl::ascii_isalnum(c) || c == '_';
      })) {
    table.Fail("a motion's name is up to 63 of a to z, 0 to 9 and _");
  }
  if (!motion.stand_in.empty() && FindBuiltIn(motion.stand_in) == nullptr) {
    table["stand_in"].Expected("one of the simulator's own animations");
  }
  if (const TomlValue fingers = table["fingers"]; fingers.exists()) {
    motion.fingers = fingers.Choice(kFingerWords);
  }
  if (const TomlValue face = table["face"]; face.exists()) {
    motion.face = std::string(kViewersFaces[face.Choice(kFaceWords)]);
  }
  for (const TomlValue& pose : table["poses"].Items()) ReadPose(pose, motion);
  if (motion.used.none()) table["poses"].Expected("poses that move something");
  return motion;
}

}  // namespace

absl::StatusOr<std::vector<Motion>> ReadMotions(const TomlFile& file) {
  std::vector<Motion> motions;
  for (const TomlValue& table : file.root().Entries()) {
    motions.push_back(ReadMotion(table));
  }
  RETURN_IF_ERROR(file.Finish());
  return motions;
}

}  // namespace agora::agents
