#include "dialog/condition.h"

#include <optional>
#include <vector>

#include "absl/strings/str_split.h"
#include "dialog/text/markup.h"

namespace agora::dialog {
namespace {

using Words = std::vector<absl::string_view>;

// The usual glob: on a mismatch, the last wildcard takes one more word.
bool MatchesWildcards(const Words& words, const Words& pattern) {
  struct Position {
    size_t word = 0;
    size_t symbol = 0;
  };
  Position at;
  std::optional<Position> after_wildcard;
  while (at.word < words.size()) {
    const absl::string_view symbol =
        at.symbol < pattern.size() ? pattern[at.symbol] : "";
    const bool is_wildcard = symbol == "*" || symbol == "_";
    if (is_wildcard || symbol == words[at.word]) {
      at = {at.word + 1, at.symbol + 1};
      if (is_wildcard) after_wildcard = at;
    } else if (after_wildcard) {
      ++after_wildcard->word;
      at = *after_wildcard;
    } else {
      return false;
    }
  }
  return at.symbol == pattern.size();
}

bool Matches(absl::string_view actual, absl::string_view wanted) {
  if (wanted.find_first_of("*_") == std::string::npos) return actual == wanted;
  return MatchesWildcards(absl::StrSplit(actual, ' ', absl::SkipEmpty()),
                          absl::StrSplit(wanted, ' '));
}

}  // namespace

Agreement Compare(const std::string* value, absl::string_view wants,
                  const Lexicon& lexicon) {
  const Writing& writing = lexicon.writing;
  const std::string wanted = writing.Fold(wants);
  if (value == nullptr) {
    const bool wants_unset =
        wanted == writing.Fold(lexicon.default_get) ||
        (lexicon.default_get.empty() && wanted == "unknown");
    return wants_unset ? Agreement::kExact : Agreement::kNone;
  }
  const std::string actual = writing.Fold(WithoutMarkup(*value));
  if (Matches(actual, wanted)) return Agreement::kExact;
  return writing.has_optional_marks() &&
                 Matches(writing.Bare(actual), writing.Bare(wanted))
             ? Agreement::kButForMarks
             : Agreement::kNone;
}

}  // namespace agora::dialog
