// A table of replacements, such as the one behind `<person>`.

#ifndef AGORA_DIALOG_TEXT_SUBSTITUTIONS_H_
#define AGORA_DIALOG_TEXT_SUBSTITUTIONS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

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
  };

  Substitutions() = default;
  explicit Substitutions(Order order) : order_(order) {}

  // `from` must not be empty.
  void Add(absl::string_view from, absl::string_view to);

  // Takes and returns tidy text.
  std::string Apply(std::string text) const;

  bool empty() const { return rules_.empty(); }

 private:
  struct Rule {
    std::string from;  // Folded.
    std::string to;
    // 1 if both end in a space, which then stays for the next word's rule.
    size_t shared_bytes;
  };

  std::string ApplyRuleByRule(std::string text) const;
  std::string ApplyInSinglePass(const std::string& text) const;
  const Rule* FirstRuleAtStartOf(absl::string_view folded) const;

  Order order_ = Order::kSinglePass;
  std::vector<Rule> rules_;
  // Indexes into `rules_`, in order: of those of one byte, and of the others by
  // their first two bytes.
  std::vector<uint32_t> short_rules_;
  absl::flat_hash_map<uint16_t, std::vector<uint32_t>> rules_by_start_;
  bool starts_rule_[256] = {};
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_SUBSTITUTIONS_H_
