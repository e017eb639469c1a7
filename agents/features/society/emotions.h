// Emotions and mood, by the OCC model with the figures of the FAtiMA Toolkit.
// Both fade by a formula, so they cost nothing between events. Time is in
// ticks.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_EMOTIONS_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_EMOTIONS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"

namespace agora::agents {

// In pairs, the pleasant one first.
enum class Emotion : uint8_t {
  kJoy,
  kDistress,
  kPride,
  kShame,
  kAdmiration,
  kReproach,
  kGratification,
  kRemorse,
  kGratitude,
  kAnger,
  kHappyFor,
  kResentment,
  kGloating,
  kPity,
};

inline constexpr std::array<absl::string_view, 14> kEmotionNames = {
    "joy",       "distress",      "pride",    "shame",     "admiration",
    "reproach",  "gratification", "remorse",  "gratitude", "anger",
    "happy_for", "resentment",    "gloating", "pity"};

// The everyday words that each cover several.
enum class Temper : uint8_t { kGlad, kSad, kAngry };
inline constexpr std::array<absl::string_view, 3> kTemperNames = {"glad", "sad",
                                                                  "angry"};

Temper TemperOf(Emotion emotion);

// 1 or -1.
inline int ValenceOf(Emotion emotion) {
  return static_cast<int>(emotion) % 2 == 0 ? 1 : -1;
}

// Whether it is felt about what another did, or about what befell another.
bool IsAtDoer(Emotion emotion);
bool IsForAnother(Emotion emotion);

// What an event means to an agent, each from -10 to 10.
struct Appraisal {
  double desirability = 0;
  // If not 0, the event befell another, and `desirability` is how the agent
  // likes that.
  double for_other = 0;
  double praiseworthiness = 0;
  bool is_own_deed = false;
};

struct Stirring {
  Emotion emotion;
  double potential = 0;
};

absl::InlinedVector<Stirring, 2> Stir(const Appraisal& appraisal);

// An intensity or a mood, as it was at a tick.
struct Level {
  double value = 0;
  double tick = 0;
};

// 0 once it has gone.
double IntensityAt(Level emotion, double tick);
double MoodAt(Level mood, double tick);

// The emotion's intensity, by which it has moved `mood`. None if it is too
// faint to be felt.
std::optional<Level> Feel(Stirring stirring, double threshold, double tick,
                          Level& mood);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_EMOTIONS_H_
