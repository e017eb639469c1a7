#include "dialog/text/names.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/mistakes.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"
#include "dialog/text/words.h"
#include "unicode/uchar.h"

namespace agora::dialog {
namespace {

// One byte for each character, which is the same wherever `alphabet` is.
std::string Lettered(absl::string_view word, std::u32string& alphabet) {
  std::string letters;
  for (size_t position = 0; position < word.size();) {
    const auto letter = static_cast<char32_t>(NextCharacter(word, position));
    if (alphabet.find(letter) == std::u32string::npos) alphabet += letter;
    letters += static_cast<char>(alphabet.find(letter));
  }
  return letters;
}

bool AreOneSlipApart(absl::string_view a, absl::string_view b) {
  constexpr size_t kShortest = 5;
  const auto [shorter, longer] = std::minmax({a.size(), b.size()});
  return longer >= kShortest && longer <= shorter + 1 && a[0] == b[0] &&
         EditDistance(a, b) == 1;
}

bool HasPause(absl::string_view gap) {
  for (size_t position = 0; position < gap.size();) {
    const Character mark = NextCharacter(gap, position);
    if (u_hasBinaryProperty(mark, UCHAR_TERMINAL_PUNCTUATION)) return true;
  }
  return false;
}

// Each apostrophe, however it is typed, becomes `with`.
Words SplitAtApostrophes(absl::string_view text, absl::string_view with = " ") {
  return Words(absl::StrReplaceAll(
      text, {{"'", with}, {"’", with}, {"ʼ", with}, {"`", with}}));
}

}  // namespace

Words::Words(absl::string_view text, const Writing& writing) {
  ForEachWord(text, writing, [&](absl::string_view word, size_t, size_t) {
    absl::StrAppend(&spaced_, writing.Bare(word), " ");
  });
}

std::optional<size_t> Words::Find(const Words& phrase) const {
  const size_t place = spaced_.find(phrase.spaced_);
  if (phrase.empty() || place == std::string::npos) return std::nullopt;
  return place;
}

std::optional<size_t> Words::FindRoughly(const Words& phrase) const {
  const absl::string_view wanted = absl::StripAsciiWhitespace(phrase.spaced_);
  for (const absl::string_view word :
       absl::StrSplit(spaced_, ' ', absl::SkipEmpty())) {
    if (IsMisspelling(word, wanted)) return word.data() - spaced_.data();
  }
  return std::nullopt;
}

bool IsMisspelling(absl::string_view typed, absl::string_view word) {
  if (IsAscii(typed) && IsAscii(word)) return AreOneSlipApart(typed, word);
  std::u32string alphabet;
  const std::string letters = Lettered(typed, alphabet);
  return AreOneSlipApart(letters, Lettered(word, alphabet));
}

std::string FirstName(absl::string_view display_name) {
  const std::string name = Tidy(display_name);
  return name.substr(0, name.find_first_of(" .", 1));
}

std::vector<std::string> PartsOfName(absl::string_view display_name) {
  const std::vector<std::string> words = absl::StrSplit(
      Tidy(display_name), absl::ByAnyChar(" ."), absl::SkipEmpty());
  std::vector<std::string> parts;
  for (const std::string& word : words) {
    size_t position = 0;
    const bool is_small = u_islower(NextCharacter(word, position)) != 0;
    // An initial, or the `I` of a king, is no name.
    const bool is_letter = word.size() == 1;
    if (parts.empty() ||
        (!is_letter && (!is_small || &word == &words.back()))) {
      parts.push_back(word);
    }
  }
  return parts;
}

absl::string_view WithoutAddress(absl::string_view line,
                                 absl::string_view display_name, Comma comma,
                                 const Writing& writing) {
  std::vector<std::pair<size_t, size_t>> words;
  ForEachWord(line, writing, [&](absl::string_view, size_t begin, size_t end) {
    words.emplace_back(begin, end);
  });
  const Words whole(display_name, writing);
  const Words first(FirstName(display_name), writing);
  std::vector<Words> others;
  for (const std::string& part : PartsOfName(display_name)) {
    others.emplace_back(part, writing);
  }
  // A last name may be a plain word, as in "are you the baker".
  const auto is_name = [&](size_t begin, size_t end, bool is_set_off) {
    // Keeps a long line from being folded once for each of its words.
    if (end - begin > (2 * display_name.size()) + 8) return false;
    const Words part(line.substr(begin, end - begin), writing);
    return part == whole || part == first ||
           (is_set_off && absl::c_linear_search(others, part));
  };
  size_t rest = 0;
  for (size_t i = 1; i < words.size(); ++i) {
    if (is_name(words[0].first, words[i - 1].second, /*is_set_off=*/true)) {
      rest = i;
    }
  }
  const size_t begin = rest == 0 ? 0 : words[rest].first;
  for (size_t i = rest + 1; i < words.size(); ++i) {
    const size_t end = words[i - 1].second;
    const bool has_pause = HasPause(line.substr(end, words[i].first - end));
    if (is_name(words[i].first, words.back().second, has_pause) &&
        (comma == Comma::kOptional || has_pause)) {
      return line.substr(begin, end - begin);
    }
  }
  return line.substr(begin);
}

std::string WithoutNames(absl::string_view line,
                         absl::Span<const std::string> display_names) {
  std::vector<Words> names;
  for (const absl::string_view name : display_names) {
    // A hypergrid guest is `Ann.Lee @example.org`.
    for (const absl::string_view part : absl::StrSplit(
             name.substr(0, name.find('@')), absl::ByAnyChar(" ._"))) {
      if (part.size() < 2) continue;
      names.push_back(SplitAtApostrophes(part));
      names.push_back(SplitAtApostrophes(part, ""));
      // "Zoes", typed with no apostrophe.
      names.push_back(SplitAtApostrophes(absl::StrCat(part, "s")));
    }
  }
  std::vector<std::string> tokens = absl::StrSplit(Tidy(line), ' ');
  for (std::string& token : tokens) {
    const Words words = SplitAtApostrophes(token);
    const auto is_in_token = [&](const Words& name) {
      return words.Contains(name);
    };
    if (absl::c_any_of(names, is_in_token)) token = std::string(kHiddenName);
  }
  return absl::StrJoin(tokens, " ");
}

}  // namespace agora::dialog
