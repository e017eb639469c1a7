#include "dialog/text/substitutions.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

// Rules that feed one another can double a text again and again. They stop once
// it is far beyond what a reply may hold.
constexpr size_t kMaxBytes = 1 << 20;

uint16_t FirstTwoBytes(absl::string_view text) {
  return static_cast<uint8_t>(text[0]) << 8 | static_cast<uint8_t>(text[1]);
}

}  // namespace

void Substitutions::Add(absl::string_view from, absl::string_view to) {
  Rule rule = {.from = FoldKeepingOffsets(from), .to = std::string(to)};
  rule.shared_bytes =
      from.size() > 1 && rule.from.ends_with(' ') && rule.to.ends_with(' ');
  starts_rule_[static_cast<uint8_t>(rule.from[0])] = true;
  (from.size() == 1 ? short_rules_ : rules_by_start_[FirstTwoBytes(rule.from)])
      .push_back(rules_.size());
  rules_.push_back(std::move(rule));

  // Phones and word processors curl the apostrophe of "don't".
  if (absl::StrContains(from, '\'')) {
    Add(absl::StrReplaceAll(from, {{"'", "’"}}), to);
  }
}

std::string Substitutions::Apply(std::string text) const {
  if (rules_.empty()) return text;
  text = absl::StrCat(" ", text, " ");
  text = order_ == Order::kRuleByRule ? ApplyRuleByRule(std::move(text))
                                      : ApplyInSinglePass(text);
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

std::string Substitutions::ApplyRuleByRule(std::string text) const {
  std::string folded = FoldKeepingOffsets(text);
  for (const Rule& rule : rules_) {
    size_t found = folded.find(rule.from);
    if (found == std::string::npos) continue;
    std::string result;
    size_t copied = 0;
    while (found != std::string::npos && result.size() < kMaxBytes) {
      result.append(text, copied, found - copied);
      result.append(rule.to, 0, rule.to.size() - rule.shared_bytes);
      copied = found + rule.from.size() - rule.shared_bytes;
      found = folded.find(rule.from, copied);
    }
    text = std::move(result.append(text, copied));
    if (text.size() >= kMaxBytes) break;
    folded = FoldKeepingOffsets(text);
  }
  return text;
}

std::string Substitutions::ApplyInSinglePass(const std::string& text) const {
  const std::string folded = FoldKeepingOffsets(text);
  std::string result;
  size_t copied = 0;
  for (size_t at = 0; at < text.size() && result.size() < kMaxBytes;) {
    const Rule* rule =
        starts_rule_[static_cast<uint8_t>(folded[at])]
            ? FirstRuleAtStartOf(absl::string_view(folded).substr(at))
            : nullptr;
    if (rule == nullptr) {
      ++at;
      continue;
    }
    result.append(text, copied, at - copied);
    result.append(rule->to, 0, rule->to.size() - rule->shared_bytes);
    copied = at += rule->from.size() - rule->shared_bytes;
  }
  result.append(text, copied);
  return result;
}

const Substitutions::Rule* Substitutions::FirstRuleAtStartOf(
    absl::string_view folded) const {
  size_t first = rules_.size();
  const auto consider = [&](const std::vector<uint32_t>& indexes) {
    const auto fit = std::find_if(
        indexes.begin(), indexes.end(),
        [&](uint32_t i) { return absl::StartsWith(folded, rules_[i].from); });
    if (fit != indexes.end()) first = std::min<size_t>(first, *fit);
  };
  consider(short_rules_);
  if (folded.size() > 1) {
    const auto found = rules_by_start_.find(FirstTwoBytes(folded));
    if (found != rules_by_start_.end()) consider(found->second);
  }
  return first < rules_.size() ? &rules_[first] : nullptr;
}

}  // namespace agora::dialog
