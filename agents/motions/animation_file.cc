#include "agents/motions/animation_file.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "agents/motions/skeleton.h"

namespace agora::agents {
namespace {

constexpr double kKeysPerSecond = 15;
constexpr double kMostKeys = 60;
constexpr double kLongestShiftMetres = 5;
// Above a viewer's standing, and below its walking and sitting.
constexpr int kLegsPriority = 2;

// Little-endian.
class AnimationWriter {
 public:
  void Short(uint32_t value) {
    bytes_ += static_cast<char>(value & 0xff);
    bytes_ += static_cast<char>((value >> 8) & 0xff);
  }
  void Integer(size_t value) {
    Short(value);
    Short(value >> 16);
  }
  void Real(double value) {
    Integer(std::bit_cast<uint32_t>(static_cast<float>(value)));
  }
  void Text(const std::string& text) {
    bytes_.append(text.c_str(), text.size() + 1);
  }

  // Spreads them evenly over the animation. Each number is within `limit` of 0.
  void Keys(const std::vector<Vec3>& keys, double limit) {
    Integer(keys.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      Short(i * UINT16_MAX / (keys.size() - 1));
      for (const double value : {keys[i].x, keys[i].y, keys[i].z}) {
        Short(std::lround(((value / limit) + 1) / 2 * UINT16_MAX));
      }
    }
  }

  std::string Take() && { return std::move(bytes_); }

 private:
  std::string bytes_;
};

}  // namespace

std::string AnimationFile(const Motion& motion) {
  const int spans = static_cast<int>(
      std::min(kMostKeys, std::ceil(motion.seconds * kKeysPerSecond)));
  std::vector<std::vector<JointPose>> frames;
  for (int i = 0; i <= spans; ++i) {
    frames.push_back(JointsAt(motion, motion.seconds * (i % spans) / spans));
  }

  AnimationWriter out;
  out.Short(1);  // version 1.0
  out.Short(0);
  out.Integer(motion.priority);
  out.Real(motion.seconds);
  out.Text(motion.face);
  out.Real(0);  // All of it loops.
  out.Real(motion.seconds);
  out.Integer(1);
  out.Real(motion.ease_seconds);  // in, and out
  out.Real(motion.ease_seconds);
  out.Integer(motion.fingers);
  out.Integer(frames[0].size());
  for (size_t i = 0; i < frames[0].size(); ++i) {
    std::vector<Vec3> rotations;
    std::vector<Vec3> shifts;
    for (const std::vector<JointPose>& frame : frames) {
      rotations.push_back(frame[i].rotation);
      if (const auto& shift = frame[i].shift) shifts.push_back(*shift);
    }
    out.Text(frames[0][i].name);
    out.Integer(frames[0][i].is_of_legs && !motion.lying
                    ? std::min(kLegsPriority, motion.priority)
                    : motion.priority);
    out.Keys(rotations, 1);
    out.Keys(shifts, kLongestShiftMetres);
  }
  out.Integer(0);  // constraints
  return std::move(out).Take();
}

}  // namespace agora::agents
