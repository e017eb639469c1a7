#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/motions/motion.h"
#include "agents/motions/own_motions.h"
#include "agents/motions/skeleton.h"
#include "base/status_macros.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/status_matchers.h"

namespace agora::agents {
namespace {

using ::testing::ElementsAre;

absl::StatusOr<std::vector<Motion>> Read(absl::string_view text) {
  ASSIGN_OR_RETURN(const TomlFile file, TomlFile::Parse(text, "mine.toml"));
  return ReadMotions(file);
}

absl::StatusOr<std::vector<Motion>> ReadPoses(absl::string_view poses) {
  return Read(absl::StrCat("[wave]\nseconds = 4\nposes = [", poses, "]"));
}

std::vector<std::string> JointNames(const Motion& motion) {
  std::vector<std::string> names;
  for (const JointPose& joint : JointsAt(motion, 0)) {
    names.push_back(joint.name);
  }
  return names;
}

TEST(MotionTest, PassesThroughItsPosesAndOvershootsNone) {
  ASSERT_OK_AND_ASSIGN(
      const auto motions,
      ReadPoses("{ nod = 0 }, { time = 0.2, nod = 40 }, { time = 3 }"));
  const auto nod = [&](double seconds) {
    return motions[0].At(seconds).values[Pose::kNod];
  };
  EXPECT_NEAR(nod(0.2), 40, 1e-9);
  EXPECT_NEAR(nod(2), 40, 1e-9);
  EXPECT_NEAR(nod(3.5), 20, 1e-9);
  EXPECT_NEAR(nod(3.999), 0, 0.01);
}

TEST(MotionTest, MovesOnlyWhatItsPosesName) {
  ASSERT_OK_AND_ASSIGN(const auto motions,
                       ReadPoses("{ left = { at = [0.3, 0.2, 1.5] } }"));
  EXPECT_THAT(
      JointNames(motions[0]),
      ElementsAre("mCollarLeft", "mShoulderLeft", "mElbowLeft", "mWristLeft"));
}

TEST(MotionTest, GivesRealAnglesForPlacesThatNoHandCanReach) {
  for (const char* at : {"2.5, 2.5, 2.5", "0, 0, 0", "-0.036, 0.164, 1.521"}) {
    ASSERT_OK_AND_ASSIGN(
        const auto motions,
        ReadPoses(absl::StrCat("{ hands = { at = [", at, "] } }")));
    for (const JointPose& joint : JointsAt(motions[0], 0)) {
      EXPECT_LE(Distance(joint.rotation, {}), 1) << joint.name << " " << at;
    }
  }
}

TEST(MotionTest, NamesTheLineOfEachMistake) {
  EXPECT_THAT(ReadPoses(""), FailsWith("poses that move something"));
  EXPECT_THAT(ReadPoses("{ nod = 200 }"), FailsWith("mine.toml:3:"));
  EXPECT_THAT(ReadPoses("{ nod = 1, bned = 2 }"), FailsWith("bned"));
  EXPECT_THAT(ReadPoses("{ nod = 1 }, { time = 4 }"),
              FailsWith("before the motion ends"));
  EXPECT_THAT(ReadPoses("{ left = { at = [1, 2] } }"),
              FailsWith("three numbers"));
  EXPECT_THAT(ReadPoses("{ left = { palm = 'aside' } }"), FailsWith("aside"));
  EXPECT_THAT(Read("['../wave']\nseconds = 1\nposes = [{ nod = 1 }]"),
              FailsWith("a motion's name"));
  EXPECT_THAT(Read("[a]\nstand_in = 'b'\nseconds = 1\nposes = [{ nod = 1 }]"),
              FailsWith("one of the simulator's own"));
}

TEST(OwnMotionsTest, EachHasItsOwnNameAndAStandInThatDoesNotType) {
  std::set<std::string> names;
  for (const Motion& motion : OwnMotions()) {
    EXPECT_TRUE(names.insert(motion.name).second) << motion.name;
    EXPECT_NE(motion.stand_in, "") << motion.name;
    EXPECT_NE(motion.stand_in, "type") << motion.name;
  }
}

TEST(OwnMotionsTest, LeaveTheLegsFreeWhereOneWalksOrSits) {
  for (const char* name : {"carry", "talk", "listen", "rest", "eat", "joy"}) {
    for (const JointPose& joint : JointsAt(*FindOwnMotion(name), 0)) {
      EXPECT_FALSE(joint.is_of_legs) << name << " " << joint.name;
    }
  }
}

// A viewer takes the short way from key to key, so a flip would show as a jerk.
TEST(OwnMotionsTest, NoJointJumps) {
  constexpr double kStepSeconds = 0.01;
  constexpr double kMostRadians = 0.35;
  const auto real_part = [](Vec3 q) {
    return std::sqrt(1 - (q.x * q.x) - (q.y * q.y) - (q.z * q.z));
  };
  for (const Motion& motion : OwnMotions()) {
    std::vector<JointPose> last = JointsAt(motion, 0);
    for (int step = 1; step * kStepSeconds < motion.seconds; ++step) {
      const std::vector<JointPose> now = JointsAt(motion, step * kStepSeconds);
      for (size_t i = 0; i < now.size(); ++i) {
        const Vec3 a = last[i].rotation;
        const Vec3 b = now[i].rotation;
        const double cosine = (a.x * b.x) + (a.y * b.y) + (a.z * b.z) +
                              (real_part(a) * real_part(b));
        EXPECT_GT(std::abs(cosine), std::cos(kMostRadians / 2))
            << motion.name << " " << now[i].name << " at step " << step;
      }
      last = now;
    }
  }
}

std::string StandInFor(const std::string& name, bool repeat) {
  v1::Animate animate;
  animate.set_name(name);
  animate.set_repeat(repeat);
  UseStandIn(animate);
  return absl::StrCat(animate.name(), "|", animate.motion(), "|",
                      animate.seconds());
}

TEST(StandInTest, NamesABuiltInAnimationAndHowOftenToPlayIt) {
  EXPECT_EQ(StandInFor("Hammer", true), "sword_strike_r|hammer|1.4");
  EXPECT_EQ(StandInFor("hammer", false), "sword_strike_r|hammer|0");
  EXPECT_EQ(StandInFor("dig", true), "crouch|dig|0");
  EXPECT_EQ(StandInFor("BOW", true), "BOW||2.2");
  EXPECT_EQ(StandInFor("Grand Wave", true), "Grand Wave||0");
}

}  // namespace
}  // namespace agora::agents
