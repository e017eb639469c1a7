// What a bot knows besides its categories: its properties, sets, maps and
// substitutions.

#ifndef AGORA_DIALOG_ENGINE_LEXICON_H_
#define AGORA_DIALOG_ENGINE_LEXICON_H_

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "absl/strings/string_view.h"
#include "dialog/text/substitutions.h"
#include "dialog/text/words.h"

namespace agora::dialog {

// The phrases that a `<set>` in a pattern stands for.
class PhraseSet {
 public:
  // The built-in set of the whole numbers.
  static PhraseSet Numbers();

  void Add(const Phrase& member);

  // True if the words from `first` up to, but not including, `last` are one.
  bool Contains(const Phrase& phrase, size_t first, size_t last) const;

  // The most words that a member has.
  size_t max_words() const { return max_words_; }

 private:
  absl::flat_hash_set<Symbol> members_;
  size_t max_words_ = 0;
  bool has_numbers_ = false;
};

using TextMap = absl::flat_hash_map<std::string, std::string>;

// What a `<map>` looks up. A key is found without its marks too, unless another
// is spelt so.
class PhraseMap {
 public:
  void Add(absl::string_view key, const std::string& value,
           const Writing& writing);
  const std::string* Find(absl::string_view key, const Writing& writing) const;

 private:
  TextMap by_folded_;
  TextMap by_bare_;
};

// The names of properties, sets and maps are folded.
struct Lexicon {
  Phrase PhraseOf(std::string text) const { return {std::move(text), writing}; }
  auto SentencesOf(absl::string_view text) const {
    return SplitSentences(text, writing, sentence_splitters);
  }

  const std::string* FindProperty(absl::string_view name) const;

  // These know the built-in maps too.
  bool HasMap(absl::string_view name) const;
  std::optional<std::string> LookUp(absl::string_view map,
                                    absl::string_view key) const;

  TextMap properties;
  TextMap predicate_defaults;
  // The predicates for which `<set>` gives the name instead of the value.
  absl::flat_hash_set<std::string> pronouns;
  absl::node_hash_map<std::string, PhraseSet> sets;
  absl::flat_hash_map<std::string, PhraseMap> maps;

  Substitutions normal;
  Substitutions denormal;
  Substitutions person;
  Substitutions person2;
  Substitutions gender;
  // Some file has given one of those.
  bool has_own_substitutions = false;

  // From the properties that steer the engine, or their defaults.
  Writing writing;
  std::optional<std::string> sentence_splitters;
  std::string default_get;
  std::string default_property;
  std::string default_map;
  std::string null_star;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_ENGINE_LEXICON_H_
