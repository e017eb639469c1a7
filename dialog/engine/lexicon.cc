#include "dialog/engine/lexicon.h"

#include <algorithm>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/unicode.h"
#include "dialog/text/english.h"
#include "unicode/uchar.h"

namespace agora::dialog {
namespace {

Symbol SymbolOfWords(const Phrase& phrase, size_t first, size_t last) {
  Symbol symbol = phrase.bare(first);
  while (++first < last) symbol = Combine(symbol, phrase.bare(first));
  return symbol;
}

// In the digits of any script.
bool IsNumber(absl::string_view word) {
  for (size_t position = 0; position < word.size();) {
    if (!u_isdigit(NextCharacter(word, position))) return false;
  }
  return !word.empty();
}

constexpr absl::string_view kBuiltInMaps[] = {"successor", "predecessor",
                                              "singular", "plural"};

std::optional<std::string> LookUpBuiltIn(absl::string_view map,
                                         absl::string_view key) {
  if (map == "singular") return EnglishSingular(Writing().Lowercase(key));
  if (map == "plural") return EnglishPlural(Writing().Lowercase(key));
  int32_t number = 0;
  if (!absl::SimpleAtoi(key, &number)) return std::nullopt;
  if (map == "successor") return absl::StrCat(int64_t{number} + 1);
  if (map == "predecessor") return absl::StrCat(int64_t{number} - 1);
  return std::nullopt;
}

}  // namespace

PhraseSet PhraseSet::Numbers() {
  PhraseSet numbers;
  numbers.has_numbers_ = true;
  numbers.max_words_ = 1;
  return numbers;
}

void PhraseSet::Add(const Phrase& member) {
  members_.insert(SymbolOfWords(member, 0, member.size()));
  max_words_ = std::max(max_words_, member.size());
}

bool PhraseSet::Contains(const Phrase& phrase, size_t first,
                         size_t last) const {
  if (has_numbers_ && last == first + 1) {
    if (IsNumber(phrase.Quote(first, last))) return true;
  }
  return members_.contains(SymbolOfWords(phrase, first, last));
}

void PhraseMap::Add(absl::string_view key, const std::string& value,
                    const Writing& writing) {
  const std::string folded = writing.Fold(key);
  by_folded_[folded] = value;
  if (std::string bare = writing.Bare(folded); bare != folded) {
    by_bare_[std::move(bare)] = value;
  }
}

const std::string* PhraseMap::Find(absl::string_view key,
                                   const Writing& writing) const {
  const auto find = [](const TextMap& map, const std::string& spelling) {
    const auto found = map.find(spelling);
    return found == map.end() ? nullptr : &found->second;
  };
  const std::string folded = writing.Fold(key);
  if (const std::string* exact = find(by_folded_, folded)) return exact;
  const std::string bare = writing.Bare(folded);
  const std::string* plain = find(by_folded_, bare);
  return plain != nullptr ? plain : find(by_bare_, bare);
}

const std::string* Lexicon::FindProperty(absl::string_view name) const {
  const auto found = properties.find(FoldCase(name));
  return found == properties.end() ? nullptr : &found->second;
}

bool Lexicon::HasMap(absl::string_view name) const {
  const std::string folded = FoldCase(name);
  return maps.contains(folded) || absl::c_linear_search(kBuiltInMaps, folded);
}

std::optional<std::string> Lexicon::LookUp(absl::string_view map,
                                           absl::string_view key) const {
  const std::string name = FoldCase(map);
  if (const auto table = maps.find(name); table != maps.end()) {
    if (const std::string* value = table->second.Find(key, writing))
      return *value;
  }
  return LookUpBuiltIn(name, key);
}

}  // namespace agora::dialog
