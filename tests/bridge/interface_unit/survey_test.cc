#include "bridge/interface_unit/survey.h"

#include <optional>
#include <string>

#include "agents/space/nav_mesh.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "tests/support/status_matchers.h"

namespace agora::bridge {
namespace {

// It rises by 2 m to the east and 4 m to the north.
constexpr char kSlope[] = R"(
    rows { index: 0 centimetres: [2100, 2300] }
    rows { index: 1 centimetres: [2500, 2700] })";
constexpr char kFlat[] = R"(
    rows { index: 0 centimetres: [2100, 2100] }
    rows { index: 1 centimetres: [2100, 2100] })";
constexpr char kWall[] = R"(
    solids { id: 'w' display_name: 'wall' boxes {
        centre { x: 16 y: 16 z: 22.5 } forward { x: 0.2 } left { y: 5 }
        up { z: 1.5 } } })";
constexpr char kComplete[] = " complete: true water_level: 20";

class SurveyTest : public testing::Test {
 protected:
  static v1::Vector Size(double x, double y) {
    v1::Vector size;
    size.set_x(x);
    size.set_y(y);
    return size;
  }

  absl::StatusOr<std::optional<agents::RegionGeometry>> Add(
      const std::string& text) {
    v1::UnitSurvey part;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &part));
    return survey_->Add(part);
  }

  std::optional<Survey> survey_{Size(32, 64)};
};

TEST_F(SurveyTest, SpreadsTheSamplesOverTheRegionOnceComplete) {
  EXPECT_FALSE(Add(kSlope).value().has_value());
  const agents::Terrain terrain = Add(kComplete).value().value().terrain;
  EXPECT_NEAR(terrain.HeightAt(0, 0), 21, 1e-3);
  EXPECT_NEAR(terrain.HeightAt(16, 0), 22, 1e-3);
  EXPECT_NEAR(terrain.HeightAt(16, 48), 25, 1e-3);
}

TEST_F(SurveyTest, ABoxBlocksTheWayUntilItIsGone) {
  const auto is_blocked = [&](const std::string& text) {
    return agents::NavMesh::Build(Add(text + kComplete).value().value())
        .value()
        ->WalkStraight({10, 16, 21}, {22, 16, 21})
        .blocked;
  };
  EXPECT_TRUE(is_blocked(std::string(kFlat) + kWall));
  EXPECT_FALSE(is_blocked("solids { id: 'w' }"));
}

TEST_F(SurveyTest, ATiltedBoxIsARamp) {
  const auto mesh = agents::NavMesh::Build(Add(std::string(kFlat) + R"(
      solids { id: 'ramp' boxes {
          centre { x: 16 y: 16 z: 21.9 } forward { x: 4 z: 1 } left { y: 2 }
          up { x: -0.025 z: 0.1 } } })" + kComplete)
                                               .value()
                                               .value());
  const auto stride = mesh.value()->WalkStraight({8, 16, 21}, {18, 16, 21});
  EXPECT_FALSE(stride.blocked);
  EXPECT_NEAR(stride.end.z, 22.5, 0.3);
}

TEST_F(SurveyTest, GivesNothingForARepeat) {
  const std::string whole = std::string(kFlat) + kWall + kComplete;
  EXPECT_TRUE(Add(whole).value().has_value());
  EXPECT_FALSE(Add(whole + " solids { id: 'unknown' }").value().has_value());
  EXPECT_TRUE(Add(std::string(kSlope) + kComplete).value().has_value());
}

TEST_F(SurveyTest, RefusesWhatMakesNoGround) {
  EXPECT_THAT(Add("rows { centimetres: 1 }"), FailsWith("survey.rows"));
  EXPECT_THAT(Add("rows { index: 5000 centimetres: [1, 2] }"),
              FailsWith("survey.rows"));
  EXPECT_THAT(Add("solids { boxes { up { z: nan } } }"),
              FailsWith("survey.solids"));
  EXPECT_THAT(Add("solids { boxes { profile { hollow: nan cut_end: 1 } } }"),
              FailsWith("hollow and cut"));
  EXPECT_THAT(Add("solids { boxes { profile { cut_end: 1e9 } } }"),
              FailsWith("hollow and cut"));
  EXPECT_THAT(Add(std::string(kFlat) + "rows { index: 3 centimetres: [1, 2] }" +
                  kComplete),
              FailsWith("every row"));
  EXPECT_THAT(
      Add(std::string("rows { index: 2 centimetres: [1, 2, 3] }") + kComplete),
      FailsWith("one length"));

  survey_.emplace(Size(2048, 2048));
  EXPECT_TRUE(absl::IsOutOfRange(Add(std::string(kFlat) + kComplete).status()));
}

}  // namespace
}  // namespace agora::bridge
