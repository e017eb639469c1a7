// A table of replacements, such as the one behind `<person>`.

#ifndef AGORA_DIALOG_TEXT_SUBSTITUTIONS_H_
#define AGORA_DIALOG_TEXT_SUBSTITUTIONS_H_

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace agora::dialog {

// Rules ignore case, and see the text with a space at each end, so that " me "
// stands for a whole word.
class Substitutions {
 public:
  enum class Order {
    // Each rule rewrites the result of the one before, as in Program AB.
    kRuleByRule,
    // From left to right, the first rule that fits, as in Pandorabots.
    kSinglePass,
    // The same, but no rule fits a part of a word, as in AIMLbot.NET.
    kWholeWords,
  };

  Substitutions() = default;
  explicit Substitutions(Order order) : order_(order) {}

  // `from` must not be empty.
  void Add(absl::string_view from, absl::string_view to);

  // Takes and returns tidy text.
  std::string Apply(std::string text) const;

 private:
  struct Rule {
    std::string from;  // Folded.
    std::string to;
    // 1 if both end in a space, which then stays for the next word's rule.
    size_t shared_bytes;
    size_t pair_offset;  // Where the rarest two bytes of `from` are.
  };

  // A rule, and the next place where it fits.
  struct Fit {
    size_t rule;
    size_t at;
  };

  // A quick test, which most text fails: false if no rule can fit.
  bool MayFit(absl::string_view text) const;

  // Where a rule next fits in folded text, or npos.
  size_t FindFit(const std::string& folded, size_t rule, size_t from) const;

  // The rules that fit somewhere in folded text, in order from rule `first`.
  std::vector<Fit> FindFits(const std::string& folded, size_t first) const;

  // These take padded text, and return whether they changed it.
  bool ApplyRuleByRule(std::string& text) const;
  bool ApplyInSinglePass(std::string& text) const;

  // Applies the rules of `fits`, which is not empty, from left to right.
  std::string Rewrite(const std::string& text, const std::string& folded,
                      absl::Span<Fit> fits) const;

  Order order_ = Order::kSinglePass;
  std::vector<Rule> rules_;

  // A rule is tried only where a text has its rarest two bytes.
  // These are indexes into `rules_`, by those bytes, and of the one-byte rules.
  absl::flat_hash_map<uint16_t, std::vector<size_t>> rules_by_pair_;
  std::vector<size_t> short_rules_;
  // The keys of `rules_by_pair_`, with ASCII letters in either case.
  std::bitset<1 << 16> has_pair_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_SUBSTITUTIONS_H_
