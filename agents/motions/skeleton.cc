// An avatar looks along x, with y to its left and z up. At rest its arms point
// sideways, with the palms down and the thumbs forward.

#include "agents/motions/skeleton.h"

#include <algorithm>
#include <cmath>
#include <utility>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/quaternion.hpp>
#include <glm/gtx/vector_angle.hpp>

#include "absl/strings/str_cat.h"

namespace agora::agents {
namespace {

using Point = glm::dvec3;
using Rotation = glm::dquat;

constexpr Point kAhead(1, 0, 0);
constexpr Point kLeftward(0, 1, 0);
constexpr Point kUpward(0, 0, 1);

// Each joint from its parent, on the left side of the standard avatar.
constexpr Point kPelvis(0, 0, 1.067);
constexpr Point kTorso(0, 0, 0.084);
constexpr Point kChest(-0.015, 0, 0.205);
constexpr Point kCollar(-0.021, 0.085, 0.165);
constexpr Point kShoulder(0, 0.079, 0);
constexpr Point kElbow(0, 0.248, 0);
constexpr Point kWrist(0, 0.205, 0);
constexpr Point kHip(0.034, 0.127, -0.041);
constexpr Point kKnee(0, -0.046, -0.491);
constexpr Point kAnkle(-0.029, 0, -0.468);

// As in the built-in `sleep`, so that either suits a bed that is made for one.
constexpr double kLyingDropMetres = 0.97;
// A viewer moves the pelvis by metres whatever the length of the legs, and most
// people's are shorter than the standard avatar's.
constexpr double kUsualLegShare = 0.88;
constexpr double kWristDegrees = 60;

// A joint, as seen from the ground under the avatar.
struct Placed {
  Point Carrying(Point offset) const { return at + (turn * offset); }

  Point at = {0, 0, 0};
  Rotation turn = {1, 0, 0, 0};
};

struct Side {
  Point Mirror(Point left) const { return {left.x, left.y * sign, left.z}; }
  Point Mirror(Vec3 left) const {
    return Mirror(Point(left.x, left.y, left.z));
  }

  absl::string_view name;
  double sign;
  int hand;
};

constexpr Side kSides[] = {{"Left", 1, Pose::kLeft},
                           {"Right", -1, Pose::kRight}};

Rotation About(Point axis, double degrees) {
  return glm::angleAxis(glm::radians(degrees), axis);
}

// The direction of the part of `way` that is square to `axis`.
Point Across(Point axis, Point way) {
  const Point rest = way - (axis * glm::dot(axis, way));
  return glm::normalize(rest + Point(1e-6, 2e-6, 3e-6));
}

Rotation FrameOf(Point axis, Point toward) {
  const Point second = Across(axis, toward);
  return glm::quat_cast(glm::dmat3(axis, second, glm::cross(axis, second)));
}

// Two bones with a hinge between them.
struct Limb {
  // The rotations of both that bring its end from `root` as near to `target`
  // as it will go, with the hinge pointing toward `pole`.
  std::pair<Rotation, Rotation> Reach(Point root, Point target,
                                      Point pole) const {
    const double a = glm::length(upper);
    const double b = glm::length(lower);
    const Point way = glm::normalize(target - root + Point(1e-6, 0, 0));
    const double span =
        std::clamp(glm::distance(root, target), 0.1, 0.998 * (a + b));
    const double along = ((a * a) - (b * b) + (span * span)) / (2 * span);
    const Point aside = Across(way, pole);
    const Point hinge =
        (way * along) + (aside * std::sqrt((a * a) - (along * along)));
    const Point rest = (way * span) - hinge;
    const Rotation first =
        FrameOf(hinge / a, -rest) * glm::inverse(FrameOf(upper / a, points_to));
    return {first, glm::rotation(first * lower / b, rest / b) * first};
  }

  Point upper;
  Point lower;
  // Where the hinge points at rest.
  Point points_to;
};

class Solver {
 public:
  Solver(const Motion& motion, double seconds)
      : motion_(motion), pose_(motion.At(seconds)) {}

  std::vector<JointPose> Solve() && {
    const bool has_legs = motion_.lying || Uses({Pose::kCrouch, Pose::kStep});
    const double hips_share = has_legs ? 0.45 : 0;
    const Placed pelvis = {kPelvis + Shift(), Spine(hips_share)};
    const Placed torso = {pelvis.Carrying(kTorso),
                          Spine((1.3 + hips_share) / 2.3)};
    const Placed chest = {torso.Carrying(kChest), Spine(1)};
    if (has_legs) AddPelvis(pelvis);
    if (has_legs || Uses({Pose::kBend, Pose::kLean, Pose::kTwist})) {
      Add("mTorso", pelvis.turn, torso.turn);
      Add("mChest", torso.turn, chest.turn);
    }
    if (Uses({Pose::kNod, Pose::kCock, Pose::kLook})) {
      Add("mNeck", Gaze(0), Gaze(0.45));
      Add("mHead", Gaze(0.45), Gaze(1));
    }
    for (const Side& side : kSides) {
      if (Uses({side.hand, Pose::kShrug})) AddArm(side, chest);
      if (has_legs) AddLeg(side, pelvis);
    }
    return std::move(joints_);
  }

 private:
  double operator[](int channel) const { return pose_.values[channel]; }

  bool Uses(std::initializer_list<int> channels) const {
    return std::ranges::any_of(channels,
                               [&](int one) { return motion_.used[one]; });
  }

  // That share of three channels: forward, to the left side, and turning left.
  Rotation Bowed(int first, double share) const {
    return About(kLeftward, share * (*this)[first]) *
           About(kAhead, -share * (*this)[first + 1]) *
           About(kUpward, share * (*this)[first + 2]);
  }
  Rotation Spine(double share) const { return Bowed(Pose::kBend, share); }
  Rotation Gaze(double share) const { return Bowed(Pose::kNod, share); }

  // The hips go back as they go down, which keeps the weight over the feet, and
  // a stride lowers them.
  Point Shift() const {
    const double step = (*this)[Pose::kStep];
    const double crouch = (*this)[Pose::kCrouch];
    return {step - (0.3 * crouch), 0, -crouch - (0.12 * step)};
  }

  JointPose& Add(std::string name, Rotation parent, Rotation own) {
    Rotation local = glm::normalize(glm::inverse(parent) * own);
    if (local.w < 0) local = -local;
    return joints_.emplace_back(
        JointPose{std::move(name), {local.x, local.y, local.z}});
  }

  void AddPelvis(const Placed& pelvis) {
    const Point shift = motion_.lying ? Point(0, 0, -kLyingDropMetres)
                                      : Shift() * kUsualLegShare;
    JointPose& joint =
        Add("mPelvis", About(kLeftward, motion_.lying ? 90 : 0), pelvis.turn);
    joint.shift = {shift.x, shift.y, shift.z};
    joint.is_of_legs = true;
  }

  // The left foot leads.
  void AddLeg(const Side& side, const Placed& pelvis) {
    const double step = (*this)[Pose::kStep];
    const Point foot =
        side.Mirror(Point(step * (1 + (0.55 * side.sign)),
                          0.11 + (0.15 * (*this)[Pose::kCrouch]), 0.067));
    const Limb leg = {side.Mirror(kKnee), kAnkle, kAhead};
    const auto [thigh, shin] = leg.Reach(pelvis.Carrying(side.Mirror(kHip)),
                                         foot, side.Mirror(Point(1, 0.25, 0)));
    const Rotation sole = About(kUpward, 10 * side.sign) *
                          About(kLeftward, motion_.lying ? 30 : 0);
    Add(absl::StrCat("mHip", side.name), pelvis.turn, thigh).is_of_legs = true;
    Add(absl::StrCat("mKnee", side.name), thigh, shin).is_of_legs = true;
    Add(absl::StrCat("mAnkle", side.name), shin, sole).is_of_legs = true;
  }

  void AddArm(const Side& side, const Placed& chest) {
    const Point target = side.Mirror(pose_.Triple(side.hand + Pose::kAt));
    Placed collar = {chest.Carrying(side.Mirror(kCollar))};

    // A shoulder follows its hand a little way up and forward.
    const Point reach = glm::inverse(chest.turn) * (target - collar.at);
    const double lift = (*this)[Pose::kShrug] + (25 * reach.z);
    collar.turn =
        chest.turn * About(kAhead, side.sign * std::clamp(lift, -15.0, 30.0)) *
        About(kUpward, -side.sign * std::clamp(30 * reach.x, 0.0, 15.0));

    const Limb arm = {side.Mirror(kElbow), side.Mirror(kWrist), -kAhead};
    const auto [upper, lower] =
        arm.Reach(collar.Carrying(side.Mirror(kShoulder)), target,
                  chest.turn * side.Mirror(Point(-0.35, 0.8, -1)));

    // The forearm rolls toward where the palm is to face, and the wrist bends
    // for the rest. The mesh would wring if one joint did all the rolling.
    const Point along = lower * side.Mirror(kLeftward);
    const Point palm =
        glm::normalize(side.Mirror(pose_.Triple(side.hand + Pose::kPalm)) +
                       (0.05 * (lower * -kUpward)));
    const double roll = glm::degrees(
        glm::orientedAngle(lower * -kUpward, Across(along, palm), along));
    const double flex =
        glm::degrees(std::asin(std::clamp(glm::dot(palm, along), -1.0, 1.0)));
    const Rotation forearm = About(along, roll / 2) * lower;
    const Rotation hand =
        About(along, roll) * lower *
        About(kAhead,
              side.sign * std::clamp(flex, -kWristDegrees, kWristDegrees)) *
        About(kUpward, side.sign * (*this)[side.hand + Pose::kTilt]);

    Add(absl::StrCat("mCollar", side.name), chest.turn, collar.turn);
    Add(absl::StrCat("mShoulder", side.name), collar.turn, upper);
    Add(absl::StrCat("mElbow", side.name), upper, forearm);
    Add(absl::StrCat("mWrist", side.name), forearm, hand);
  }

  const Motion& motion_;
  const Pose pose_;
  std::vector<JointPose> joints_;
};

}  // namespace

std::vector<JointPose> JointsAt(const Motion& motion, double seconds) {
  return Solver(motion, seconds).Solve();
}

}  // namespace agora::agents
