#include "dialog/understand/terms.h"

#include <algorithm>
#include <functional>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "dialog/text/names.h"

namespace agora::dialog {
namespace {

constexpr size_t kGramLength = 3;
// Of the runs of letters that two stems have, how many they must share.
constexpr float kLeastShare = 0.55;
constexpr float kMisspeltShare = 0.85;

// A number or a very short word is like no other.
bool MayBeInexact(const Language::Word& word) {
  return !word.is_common() && word.spelling.size() > 3 &&
         absl::c_none_of(word.stem, absl::ascii_isdigit);
}

// Empty for a short word, which too many others sound like.
std::string SoundOf(const Language& language, const Language::Word& word) {
  constexpr size_t kShortest = 6;
  std::string sound = language.SoundOf(word.spelling);
  return sound.size() >= kShortest && MayBeInexact(word) ? sound : "";
}

// "Toaster" is no kind of "master", but a compound may end in another word.
bool AreAkin(absl::string_view a, absl::string_view b) {
  return a[0] == b[0] || absl::StrContains(a, b) || absl::StrContains(b, a);
}

}  // namespace

Terms::Term Terms::Add(const Language& language, const std::string& spelling) {
  const auto known = by_spelling_.find(spelling);
  if (known != by_spelling_.end()) return known->second;

  const Language::Word word = language.WordOf(spelling);
  const auto [entry, is_new] = by_stem_.try_emplace(word.stem, entries_.size());
  const uint32_t number = entry->second;
  if (is_new) entries_.push_back({word.stem, word.spelling});
  if (word.spelling != spelling) by_bare_spelling_[word.spelling] = number;
  if (std::string sound = SoundOf(language, word); !sound.empty()) {
    by_sound_.try_emplace(std::move(sound), number);
  }
  if (is_new && MayBeInexact(word)) {
    ForEachGram(word.stem, kGramLength, [&](absl::string_view gram) {
      std::vector<uint32_t>& numbers = by_gram_[gram];
      if (numbers.empty() || numbers.back() != number)
        numbers.push_back(number);
      ++entries_[number].grams;
    });
  }
  return by_spelling_[spelling] = {number, word.weight};
}

std::optional<uint32_t> Terms::Own(const Language::Word& word) const {
  if (const auto own = by_stem_.find(word.stem); own != by_stem_.end()) {
    return own->second;
  }
  const auto bare = by_bare_spelling_.find(word.spelling);
  if (bare == by_bare_spelling_.end()) return std::nullopt;
  return bare->second;
}

std::vector<Terms::Likeness> Terms::Like(const Language& language,
                                         const Language::Word& word) const {
  std::vector<Likeness> like;
  const std::optional<uint32_t> own = Own(word);
  if (own) like.push_back({*own, 1});
  if (!MayBeInexact(word)) return like;
  if (const auto heard = by_sound_.find(SoundOf(language, word));
      !own && heard != by_sound_.end()) {
    like.push_back({heard->second, kMisspeltShare});
  }

  std::vector<uint16_t> shared(entries_.size());
  std::vector<uint32_t> sharers;
  int grams = 0;
  ForEachGram(word.stem, kGramLength, [&](absl::string_view gram) {
    ++grams;
    const auto found = by_gram_.find(gram);
    if (found == by_gram_.end()) return;
    for (const uint32_t number : found->second) {
      if (shared[number]++ == 0) sharers.push_back(number);
    }
  });
  // A slip spoils up to four runs. Most sharers are too unlike to look at.
  const bool is_new = !own;
  const int fewest = std::min((grams + 1) / 2, is_new ? grams - 4 : grams);
  for (const uint32_t number : sharers) {
    if (shared[number] < fewest || number == own) continue;
    const Entry& entry = entries_[number];
    const float share = 2 * static_cast<float>(shared[number]) /
                        static_cast<float>(grams + entry.grams);
    if (is_new && (IsMisspelling(word.stem, entry.stem) ||
                   IsMisspelling(word.spelling, entry.spelling))) {
      like.push_back({number, kMisspeltShare});
    } else if (share >= kLeastShare && AreAkin(word.stem, entry.stem)) {
      like.push_back({number, std::min(share, kMisspeltShare)});
    }
  }
  std::ranges::stable_sort(like, std::greater(), &Likeness::share);
  return like;
}

}  // namespace agora::dialog
