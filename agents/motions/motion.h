// A motion as its author wrote it: a few poses, through which a body passes
// again and again. docs/motions.md describes the keys.

#ifndef AGORA_AGENTS_MOTIONS_MOTION_H_
#define AGORA_AGENTS_MOTIONS_MOTION_H_

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/geometry.h"
#include "base/toml_table.h"

namespace agora::agents {

// The numbers that make a pose, in degrees and metres.
struct Pose {
  enum Channel : uint8_t {
    kBend,
    kLean,
    kTwist,
    kNod,
    kCock,
    kLook,
    kShrug,
    kCrouch,
    kStep,
    // Each begins the channels of one hand.
    kRight,
    kLeft = kRight + 7,
    kChannels = kLeft + 7,
  };
  // A hand's place and palm are each three: forward, outward and up.
  enum OfHand : uint8_t { kAt = 0, kPalm = 3, kTilt = 6 };

  Vec3 Triple(int first) const {
    return {values[first], values[first + 1], values[first + 2]};
  }

  double seconds = 0;
  std::array<double, kChannels> values = {};
};

struct Motion {
  // The pose at a moment of the loop, on a smooth curve that passes through the
  // author's poses and overshoots none.
  Pose At(double moment_seconds) const;

  // Folded.
  std::string name;
  // The built-in animation that is most like it, if any.
  std::string stand_in;
  double seconds = 0;
  double ease_seconds = 0;
  int priority = 0;
  // A viewer's number for the shape of the hands, and its name for a face.
  int fingers = 0;
  std::string face;
  bool lying = false;
  // The channels that some pose names. The rest of the body is left free.
  std::bitset<Pose::kChannels> used;
  // At least one, in order of time, and the first at 0.
  std::vector<Pose> poses;
};

// Each table of the file is a motion. An error has a line for each mistake.
absl::StatusOr<std::vector<Motion>> ReadMotions(const TomlFile& file);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MOTIONS_MOTION_H_
