#include "agents/features/society/emotions.h"

#include <optional>
#include <tuple>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace agora::agents {
namespace {

// The figures are those that the FAtiMA Toolkit's own code gives.
TEST(EmotionsTest, JoyAndMoodFadeAsInTheToolkit) {
  Level mood;
  const auto stirred = Stir({.desirability = 5});
  ASSERT_EQ(stirred.size(), 1);
  EXPECT_EQ(stirred[0].emotion, Emotion::kJoy);
  const Level joy =
      Feel(stirred[0], /*threshold=*/0, /*tick=*/0, mood).value_or(Level());

  const std::tuple<double, double, double> table[] = {
      {0, 5, 1.5},        {15, 2.5, 1.26134},     {30, 1.25, 1.06066},
      {60, 0.3125, 0.75}, {84, 0.10309, 0.56839}, {85, 0, 0.56187},
      {96, 0, 0}};
  for (const auto& [tick, intensity, level] : table) {
    EXPECT_NEAR(IntensityAt(joy, tick), intensity, 1e-5) << tick;
    EXPECT_NEAR(MoodAt(mood, tick), level, 1e-5) << tick;
  }
}

TEST(EmotionsTest, AHarmfulAndBlameworthyDeedGivesAngerAlone) {
  Level mood;
  const auto stirred = Stir({.desirability = -4, .praiseworthiness = -6});
  ASSERT_EQ(stirred.size(), 1);

  EXPECT_EQ(stirred[0].emotion, Emotion::kAnger);
  EXPECT_DOUBLE_EQ(Feel(stirred[0], 0, 0, mood).value_or(Level()).value, 5);
  EXPECT_DOUBLE_EQ(mood.value, -1.5);
}

TEST(EmotionsTest, EachKindOfAppraisalHasItsEmotion) {
  const std::tuple<Appraisal, Emotion, double> cases[] = {
      {{-3, 0, 0}, Emotion::kDistress, 3},
      {{0, 0, 3, true}, Emotion::kPride, 3},
      {{0, 0, -3, true}, Emotion::kShame, 3},
      {{0, 0, 3}, Emotion::kAdmiration, 3},
      {{0, 0, -3}, Emotion::kReproach, 3},
      {{2, 0, 4, true}, Emotion::kGratification, 3},
      {{-2, 0, -4, true}, Emotion::kRemorse, 3},
      {{2, 0, 4}, Emotion::kGratitude, 3},
      {{2, 6, 0}, Emotion::kHappyFor, 4},
      {{2, -6, 0}, Emotion::kGloating, 4},
      {{-2, 6, 0}, Emotion::kResentment, 4},
      {{-2, -6, 0}, Emotion::kPity, 4}};
  for (const auto& [appraisal, emotion, potential] : cases) {
    const auto stirred = Stir(appraisal);
    ASSERT_EQ(stirred.size(), 1);
    EXPECT_EQ(stirred[0].emotion, emotion);
    EXPECT_EQ(stirred[0].potential, potential);
  }
  EXPECT_EQ(Stir({3, 0, -3}).size(), 2);
}

TEST(EmotionsTest, AGoodMoodSoftensBadNewsAndAThresholdHidesIt) {
  Level mood = {.value = 5};

  EXPECT_FALSE(
      Feel({Emotion::kDistress, 2}, /*threshold=*/1, 0, mood).has_value());
  EXPECT_DOUBLE_EQ(
      Feel({Emotion::kDistress, 2}, 0, 0, mood).value_or(Level()).value, 0.5);
}

}  // namespace

}  // namespace agora::agents
