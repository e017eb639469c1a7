#include "dialog/engine/lexicon.h"

#include <algorithm>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

Symbol SymbolOfWords(const Phrase& phrase, size_t first, size_t last) {
  Symbol symbol = phrase[first];
  while (++first < last) symbol = absl::HashOf(symbol, phrase[first]);
  return symbol;
}

// What a built-in map adds to its key, or 0 for any other name.
int64_t StepOf(absl::string_view folded_name) {
  if (folded_name == "successor") return 1;
  return folded_name == "predecessor" ? -1 : 0;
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
    const absl::string_view word = phrase.Quote(first, last);
    if (!word.empty() && absl::c_all_of(word, absl::ascii_isdigit)) return true;
  }
  return members_.contains(SymbolOfWords(phrase, first, last));
}

const std::string* Lexicon::FindProperty(absl::string_view name) const {
  const auto found = properties.find(Fold(name));
  return found == properties.end() ? nullptr : &found->second;
}

bool Lexicon::HasMap(absl::string_view name) const {
  const std::string folded = Fold(name);
  return maps.contains(folded) || StepOf(folded) != 0;
}

std::optional<std::string> Lexicon::LookUp(absl::string_view map,
                                           absl::string_view key) const {
  const std::string name = Fold(map);
  if (const auto table = maps.find(name); table != maps.end()) {
    const auto found = table->second.find(Fold(key));
    if (found != table->second.end()) return found->second;
  }
  int32_t number = 0;
  if (StepOf(name) != 0 && absl::SimpleAtoi(key, &number)) {
    return absl::StrCat(number + StepOf(name));
  }
  return std::nullopt;
}

}  // namespace agora::dialog
