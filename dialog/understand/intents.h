// Tells which of some kinds of line a new one is, from examples of each.
//
// A line is a vector of its stems, pairs of stems and runs of letters, weighted
// by their rarity.

#ifndef AGORA_DIALOG_UNDERSTAND_INTENTS_H_
#define AGORA_DIALOG_UNDERSTAND_INTENTS_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "dialog/understand/classifier.h"
#include "dialog/understand/language.h"

namespace agora::dialog {

struct Intent {
  // The name of one whose examples only look like those of the rest.
  static constexpr absl::string_view kOthers = "_others";

  struct Example {
    std::string text;
    int line = 0;
    Classifier::Vector vector;  // Intents fills it in.
  };

  std::string name;
  std::string file;
  std::vector<Example> examples;  // At least one.
};

// Immutable. The same examples always give the same guesses.
class Intents {
 public:
  // The fit of a line that is an example word for word.
  static constexpr double kExample = 2;

  struct Guess {
    const Intent* intent;
    // Up to about 1, and 0 for a line that has nothing in common.
    double fit;
  };

  // Borrows `language`. The `others` are lines that are none of the intents.
  Intents(const Language& language, std::vector<Intent> intents,
          absl::Span<const std::string> others);

  // Those that fit well enough to act on, the best first. `by_meaning` is
  // empty, or a Meaning's fits.
  std::vector<Guess> Guesses(absl::string_view line,
                             absl::Span<const float> by_meaning = {}) const;

  // With its cosine to the line.
  std::pair<const Intent::Example*, double> Nearest(
      const Intent& intent, absl::string_view line) const;

  // How much of the line has been seen in some example or other line, up to 1.
  double Familiarity(absl::string_view line) const;

  const std::vector<Intent>& all() const { return intents_; }

 private:
  struct Feature {
    uint64_t hash;
    float weight;
    bool is_common;
  };
  using Features = std::vector<Feature>;

  std::string KeyOf(absl::string_view line) const {
    return language_.Spaced(language_.WithoutFillers(line));
  }
  Features FeaturesOf(absl::string_view line) const;
  void CountFeatures(const std::vector<Features>& lines);
  Classifier::Vector VectorOf(const Features& line) const;

  const Language& language_;
  std::vector<Intent> intents_;
  // By the words of each example, its intent.
  absl::flat_hash_map<std::string, size_t> examples_;
  // Their numbers, by their hashes.
  absl::flat_hash_map<uint64_t, size_t> features_;
  // By feature, and that of one which no example has.
  std::vector<float> rarity_;
  float unseen_rarity_ = 1;
  // What a feature of a word that is not common has besides.
  float telling_bonus_ = 0;
  Classifier classifier_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_UNDERSTAND_INTENTS_H_
