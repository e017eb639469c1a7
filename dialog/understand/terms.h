// The stems that some texts have, numbered, and found again by their likeness.

#ifndef AGORA_DIALOG_UNDERSTAND_TERMS_H_
#define AGORA_DIALOG_UNDERSTAND_TERMS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "dialog/understand/language.h"

namespace agora::dialog {

class Terms {
 public:
  struct Term {
    uint32_t number;  // From 0, in the order in which they were added.
    Language::Weight weight;
  };

  struct Likeness {
    uint32_t number;
    float share;  // 1 for the same stem.
  };

  Term Add(const Language& language, const std::string& spelling);

  // The word's own term and those spelt much like it, the most alike first.
  std::vector<Likeness> Like(const Language& language,
                             const Language::Word& word) const;

  std::optional<uint32_t> Own(const Language::Word& word) const;

  size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::string stem;
    std::string spelling;  // The first that had this stem.
    int grams = 0;
  };

  std::vector<Entry> entries_;
  absl::flat_hash_map<std::string, Term> by_spelling_;
  absl::flat_hash_map<std::string, uint32_t> by_stem_;
  // Without their marks, some words would get another stem.
  absl::flat_hash_map<std::string, uint32_t> by_bare_spelling_;
  absl::flat_hash_map<std::string, uint32_t> by_sound_;
  // By each run of three letters.
  absl::flat_hash_map<std::string, std::vector<uint32_t>> by_gram_;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_UNDERSTAND_TERMS_H_
