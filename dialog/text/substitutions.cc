#include "dialog/text/substitutions.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"
#include "dialog/text/words.h"

namespace agora::dialog {
namespace {

// Rules that feed one another can double a text again and again. They stop once
// it is far beyond what a reply may hold.
constexpr size_t kMaxBytes = 1 << 20;

uint16_t PairOf(char first, char second) {
  return static_cast<uint8_t>(first) << 8 | static_cast<uint8_t>(second);
}

// A guess, which only speed depends on. `text` has at least two bytes.
size_t FindRarestPair(absl::string_view text) {
  constexpr absl::string_view kCommonestFirst = " etaoinsrhldcumfpgwybv.,";
  const auto rarity = [&](size_t at) {
    return std::min<size_t>(kCommonestFirst.find(text[at]), 100);
  };
  size_t rarest = 0;
  for (size_t at = 1; at + 1 < text.size(); ++at) {
    if (rarity(at) + rarity(at + 1) > rarity(rarest) + rarity(rarest + 1)) {
      rarest = at;
    }
  }
  return rarest;
}

}  // namespace

void Substitutions::Add(absl::string_view from, absl::string_view to) {
  const std::string folded = FoldKeepingOffsets(from);
  const bool shares_space =
      from.size() > 1 && from.back() == ' ' && absl::EndsWith(to, " ");
  const size_t at = folded.size() == 1 ? 0 : FindRarestPair(folded);
  if (folded.size() == 1) {
    short_rules_.push_back(rules_.size());
  } else {
    rules_by_pair_[PairOf(folded[at], folded[at + 1])].push_back(rules_.size());
    for (const char first : {folded[at], absl::ascii_toupper(folded[at])}) {
      has_pair_[PairOf(first, folded[at + 1])] = true;
      has_pair_[PairOf(first, absl::ascii_toupper(folded[at + 1]))] = true;
    }
  }
  rules_.push_back({.from = folded,
                    .to = std::string(to),
                    .shared_bytes = shares_space ? 1U : 0U,
                    .pair_offset = at});

  // Phones and word processors curl the apostrophe of "don't".
  if (absl::StrContains(from, '\'')) {
    Add(absl::StrReplaceAll(from, {{"'", "’"}}), to);
  }
}

std::string Substitutions::Apply(std::string text) const {
  if (rules_.empty() || !MayFit(text)) return text;
  std::string padded = absl::StrCat(" ", text, " ");
  const bool has_changed = order_ == Order::kRuleByRule
                               ? ApplyRuleByRule(padded)
                               : ApplyInSinglePass(padded);
  if (!has_changed) return text;
  absl::RemoveExtraAsciiWhitespace(&padded);
  return padded;
}

bool Substitutions::MayFit(absl::string_view text) const {
  uint16_t pair = ' ';
  for (const char byte : text) {
    pair = pair << 8 | static_cast<uint8_t>(byte);
    if (has_pair_[pair]) return true;
  }
  return has_pair_[PairOf(static_cast<char>(pair), ' ')] ||
         !short_rules_.empty() || !IsAscii(text);
}

size_t Substitutions::FindFit(const std::string& folded, size_t rule,
                              size_t from) const {
  const std::string& wanted = rules_[rule].from;
  const auto is_inside_word = [&](size_t at) {
    return IsSpacedLetter(CharacterBefore(folded, at)) &&
           IsSpacedLetter(CharacterAt(folded, at));
  };
  size_t at = folded.find(wanted, from);
  while (order_ == Order::kWholeWords && at != std::string::npos &&
         (is_inside_word(at) || is_inside_word(at + wanted.size()))) {
    at = folded.find(wanted, at + 1);
  }
  return at;
}

std::vector<Substitutions::Fit> Substitutions::FindFits(
    const std::string& folded, size_t first) const {
  std::vector<Fit> fits;
  for (const size_t rule : short_rules_) {
    if (rule < first) continue;
    const size_t at = FindFit(folded, rule, 0);
    if (at != std::string::npos) fits.push_back({rule, at});
  }
  const auto try_rule = [&](size_t rule, size_t pair_at) {
    if (rule < first || pair_at < rules_[rule].pair_offset) return;
    const size_t at = pair_at - rules_[rule].pair_offset;
    if (absl::StartsWith(absl::string_view(folded).substr(at),
                         rules_[rule].from) &&
        absl::c_none_of(fits,
                        [&](const Fit& fit) { return fit.rule == rule; })) {
      fits.push_back({rule, FindFit(folded, rule, at)});
    }
  };
  for (size_t at = 0; at + 1 < folded.size(); ++at) {
    const uint16_t pair = PairOf(folded[at], folded[at + 1]);
    if (!has_pair_[pair]) continue;
    const auto found = rules_by_pair_.find(pair);
    if (found == rules_by_pair_.end()) continue;
    for (const size_t rule : found->second) try_rule(rule, at);
  }
  absl::c_sort(fits,
               [](const Fit& a, const Fit& b) { return a.rule < b.rule; });
  return fits;
}

bool Substitutions::ApplyRuleByRule(std::string& text) const {
  size_t next_rule = 0;
  while (text.size() < kMaxBytes) {
    const std::string folded = FoldKeepingOffsets(text);
    std::vector<Fit> fits = FindFits(folded, next_rule);
    if (fits.empty()) break;
    text = Rewrite(text, folded, absl::MakeSpan(fits).first(1));
    next_rule = fits[0].rule + 1;
  }
  return next_rule > 0;
}

bool Substitutions::ApplyInSinglePass(std::string& text) const {
  const std::string folded = FoldKeepingOffsets(text);
  std::vector<Fit> fits = FindFits(folded, /*first=*/0);
  if (fits.empty()) return false;
  text = Rewrite(text, folded, absl::MakeSpan(fits));
  return true;
}

std::string Substitutions::Rewrite(const std::string& text,
                                   const std::string& folded,
                                   absl::Span<Fit> fits) const {
  std::string result;
  size_t copied = 0;
  while (result.size() < kMaxBytes) {
    const auto [index, at] = *std::min_element(
        fits.begin(), fits.end(),
        [](const Fit& a, const Fit& b) { return a.at < b.at; });
    if (at == std::string::npos) break;
    const Rule& rule = rules_[index];
    result.append(text, copied, at - copied);
    result.append(rule.to, 0, rule.to.size() - rule.shared_bytes);
    copied = at + rule.from.size() - rule.shared_bytes;
    for (Fit& fit : fits) {
      if (fit.at < copied) fit.at = FindFit(folded, fit.rule, copied);
    }
  }
  result.append(text, copied);
  return result;
}

}  // namespace agora::dialog
