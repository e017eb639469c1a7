// Splits text into the sentences and words that patterns are matched against.
// Patterns are split by the same rules, so punctuation counts in neither.

#ifndef AGORA_DIALOG_TEXT_WORDS_H_
#define AGORA_DIALOG_TEXT_WORDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"
#include "base/random.h"
#include "dialog/text/writing.h"

namespace agora::dialog {

// Stands for a folded word, or for a wildcard or other part of a pattern. With
// a 64-bit hash there is no dictionary to look in, or to add visitors' words
// to. It differs from run to run, so it is never saved or ordered by.
using Symbol = uint64_t;

inline Symbol SymbolOf(absl::string_view spelling) {
  return absl::Hash<absl::string_view>()(spelling);
}

// The symbol of a sequence, from that of its start and its next symbol.
inline Symbol Combine(Symbol start, Symbol next) {
  return Random((start * 3) ^ next).Next();
}

// Calls `visit` with each word's folded spelling and its offsets in `text`.
//
// A word is a run of letters and digits, one Chinese or Japanese character,
// what ICU's dictionaries find in Thai and the like, or a sign: `+`, `=` or an
// emoji anywhere, and `-`, `*` or the like on its own. A sign is spelled with a
// backslash before it, to tell it from a wildcard.
void ForEachWord(
    absl::string_view text, const Writing& writing,
    absl::FunctionRef<void(absl::string_view word, size_t begin, size_t end)>
        visit);

// Whether it is a letter or digit of a script that has spaces between words.
bool IsSpacedLetter(Character character);

// The trimmed sentences of `text`, without the newlines or stops that end them.
// Those are `splitters` if given. A stop between two digits ends nothing.
absl::InlinedVector<absl::string_view, 4> SplitSentences(
    absl::string_view text, const Writing& writing,
    const std::optional<std::string>& splitters);

// A sentence, ready to be matched.
class Phrase {
 public:
  // Text without words counts as one word that only a wildcard matches.
  Phrase(std::string text, const Writing& writing);

  const std::string& text() const { return text_; }
  size_t size() const { return words_.size(); }
  Symbol operator[](size_t index) const { return words_[index].symbol; }
  // The same word without the marks that writers may leave out.
  Symbol bare(size_t index) const { return words_[index].bare; }

  // The words from `first` up to, but not including, `last` (> first) as they
  // were typed, with any quotes and brackets that cling to them.
  absl::string_view Quote(size_t first, size_t last) const;

 private:
  struct Word {
    Symbol symbol;
    Symbol bare;
    uint32_t begin;
    uint32_t end;
  };

  std::string text_;
  absl::InlinedVector<Word, 16> words_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_WORDS_H_
