// The words and sentences of one language, by its writing and Snowball's
// stemmers, and the few things that no library knows of it (languages/).

#ifndef AGORA_DIALOG_UNDERSTAND_LANGUAGE_H_
#define AGORA_DIALOG_UNDERSTAND_LANGUAGE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/toml_table.h"
#include "dialog/text/writing.h"

namespace agora::dialog {

// Once it has been read, any number of threads may share one.
class Language {
 public:
  // How much a word says of a line's subject.
  enum class Weight : uint8_t {
    kCommon,  // "the"
    kAsking,  // "why": what is asked, though no answer has the word.
    kLight,   // "use"
    kFull,
  };

  enum class Referent : uint8_t { kAny, kThing, kMale, kFemale };

  struct Word {
    bool is_common() const { return weight < Weight::kLight; }

    std::string spelling;  // Folded and bare.
    std::string stem;      // Equal for words that mean the same.
    Weight weight;
  };

  // One that is empty is not said.
  struct Phrases {
    std::string miss;
    std::string no_more;
    std::string unsure;  // With the blank [a].
    std::string which;   // With [a] and [b].
  };

  // The fits that are needed beyond the usual ones.
  struct Caution {
    double intents = 0;
    double notes = 0;
  };

  explicit Language(Writing writing);
  // Fails as Writing::Named() does.
  static absl::StatusOr<Language> Named(absl::string_view name);

  // Adds the words of a file like those in languages/, and takes its phrases.
  void Read(const TomlValue& root);

  // From now on, the words in each of these texts mean the same.
  void Equate(const std::vector<std::string>& groups);

  // Such as `de`.
  const std::string& code() const { return writing_.code(); }
  const Writing& writing() const { return writing_; }
  const Caution& caution() const { return caution_; }
  const Phrases& phrases() const { return phrases_; }

  std::vector<Word> Words(absl::string_view text) const;
  // The same in steps, for whoever meets a spelling many times.
  void ForEachSpelling(absl::string_view text,
                       absl::FunctionRef<void(const std::string&)> visit) const;
  Word WordOf(const std::string& spelling) const;

  // The same for "philosopher" and "filosofer". Empty unless the language says
  // which letters sound alike.
  std::string SoundOf(absl::string_view spelling) const;

  // The spellings, with a space after each.
  std::string Spaced(absl::string_view text) const;

  // "um where is it lol" and "do you know where it is" lose their ends.
  // The last word always stays.
  absl::string_view WithoutFillers(absl::string_view line) const;

  // Trimmed parts of `text`.
  std::vector<absl::string_view> Sentences(absl::string_view text) const;

  bool IsPronoun(const Word& word) const {
    return pronouns_.contains(word.spelling);
  }

  // What the line's first pronoun can stand for, as far as the language tells.
  Referent ReferentOf(absl::string_view line) const;

  // "Where is she?", "Why not?", "Who won?"
  bool RefersBack(absl::string_view line) const;
  // "Tell me more."
  bool AsksForMore(absl::string_view line) const;
  // "Yes."
  bool Agrees(absl::string_view line) const;
  // "And the figs?"
  bool AsksAgain(absl::string_view line) const;

 private:
  std::string Stem(const std::string& spelling) const;
  size_t LengthOfLeadIn(absl::string_view line) const;

  Writing writing_;

  // By spelling, and the light ones by stem.
  absl::flat_hash_map<std::string, Weight> common_;
  absl::flat_hash_set<std::string> light_;
  absl::flat_hash_map<std::string, Referent> pronouns_;
  // Letters, and those that stand for them.
  std::vector<std::pair<std::string, std::string>> sounds_;
  // By stem, the stem that stands for it.
  absl::flat_hash_map<std::string, std::string> same_;
  // All spaced.
  std::vector<std::string> fillers_;
  std::vector<std::string> openings_;
  std::vector<std::string> yes_;
  std::vector<std::string> more_;
  std::vector<std::string> again_;
  Phrases phrases_;
  Caution caution_;
};

// Each run of `length` characters in a word with a space at each end.
void ForEachGram(absl::string_view word, size_t length,
                 absl::FunctionRef<void(absl::string_view)> visit);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_UNDERSTAND_LANGUAGE_H_
