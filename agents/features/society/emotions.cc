#include "agents/features/society/emotions.h"

#include <algorithm>
#include <cmath>

namespace agora::agents {
namespace {

// Assets/EmotionalAppraisal of the FAtiMA Toolkit, at 56b7cbd.
constexpr double kStrongest = 10;
constexpr double kMoodOnEmotion = 0.3;
constexpr double kEmotionOnMood = 0.3;
constexpr double kEmotionHalfLifeTicks = 15;
constexpr double kMoodHalfLifeTicks = 60;
constexpr double kFaintestEmotion = 0.1;
constexpr double kFaintestMood = 0.5;

Emotion OfSign(Emotion pleasant, double sign) {
  return static_cast<Emotion>(static_cast<int>(pleasant) + (sign > 0 ? 0 : 1));
}

double Faded(Level level, double tick, double half_life) {
  return level.value * std::exp2((level.tick - tick) / half_life);
}

}  // namespace

Temper TemperOf(Emotion emotion) {
  if (ValenceOf(emotion) > 0) return Temper::kGlad;
  return IsAtDoer(emotion) || emotion == Emotion::kResentment ? Temper::kAngry
                                                              : Temper::kSad;
}

bool IsAtDoer(Emotion emotion) {
  return emotion == Emotion::kAdmiration || emotion == Emotion::kReproach ||
         emotion == Emotion::kGratitude || emotion == Emotion::kAnger;
}

bool IsForAnother(Emotion emotion) { return emotion >= Emotion::kHappyFor; }

absl::InlinedVector<Stirring, 2> Stir(const Appraisal& appraisal) {
  const auto [desire, for_other, praise, is_own] = appraisal;
  if (for_other == 0 && desire * praise > 0) {
    return {
        {OfSign(is_own ? Emotion::kGratification : Emotion::kGratitude, desire),
         std::abs(desire + praise) / 2}};
  }
  absl::InlinedVector<Stirring, 2> stirred;
  if (desire != 0 && for_other != 0) {
    stirred.push_back(
        {OfSign(for_other > 0 ? Emotion::kHappyFor : Emotion::kGloating,
                desire),
         (std::abs(desire) + std::abs(for_other)) / 2});
  } else if (desire != 0) {
    stirred.push_back({OfSign(Emotion::kJoy, desire), std::abs(desire)});
  }
  if (praise != 0) {
    stirred.push_back(
        {OfSign(is_own ? Emotion::kPride : Emotion::kAdmiration, praise),
         std::abs(praise)});
  }
  return stirred;
}

double IntensityAt(Level emotion, double tick) {
  const double intensity = Faded(emotion, tick, kEmotionHalfLifeTicks);
  return intensity > kFaintestEmotion ? intensity : 0;
}

double MoodAt(Level mood, double tick) {
  const double level = Faded(mood, tick, kMoodHalfLifeTicks);
  return std::abs(level) < kFaintestMood ? 0 : level;
}

std::optional<Level> Feel(Stirring stirring, double threshold, double tick,
                          Level& mood) {
  const double valence = ValenceOf(stirring.emotion);
  const double before = MoodAt(mood, tick);
  const double intensity =
      std::min(kStrongest, stirring.potential +
                               (kMoodOnEmotion * valence * before) - threshold);
  if (intensity <= kFaintestEmotion) return std::nullopt;
  mood = {std::clamp(before + (kEmotionOnMood * valence * intensity),
                     -kStrongest, kStrongest),
          tick};
  return Level{intensity, tick};
}

}  // namespace agora::agents
