// Paragraphs to answer from, and an index of their words.

#ifndef AGORA_DIALOG_UNDERSTAND_NOTES_H_
#define AGORA_DIALOG_UNDERSTAND_NOTES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "dialog/understand/language.h"
#include "dialog/understand/terms.h"

namespace agora::dialog {

// Paragraphs under one heading, or one that has none.
struct Section {
  struct Paragraph {
    std::string text;
    int line = 0;
  };

  std::string file;
  // The headings that its own stands under.
  std::string subject;
  // Each sentence of it is one way to ask for the section.
  std::string heading;
  std::vector<Paragraph> paragraphs;
};

// One or two sentences, which point into their notes.
struct Passage {
  static constexpr size_t kMaxCharacters = 400;
  static bool CanHold(absl::string_view text);

  std::vector<absl::string_view> sentences;
  absl::string_view file;
  int line = 0;
  // By which it was found, if by one.
  absl::string_view title;
};

class Notes {
 public:
  // Borrows `language`.
  Notes(const Language& language, const std::vector<Section>& sections);

  // What follows a sentence in its section.
  std::optional<Passage> After(absl::string_view sentence) const;

  // The sentences of all the headings.
  std::vector<std::string> Titles() const;
  // And those of all the paragraphs.
  std::vector<std::string> Sentences() const;

  size_t size() const { return paragraphs_.size(); }

 private:
  friend class NoteSearch;

  struct Sentence {
    std::string text;
    uint32_t paragraph;
  };

  struct Paragraph {
    uint32_t first_sentence;
    uint32_t file;
    int line;
    bool starts_section;
    // Its heading is a question, and so says just what it answers.
    bool is_asked;
    // Only the first of a section has any.
    uint32_t first_title;
    uint32_t title_count;
  };

  struct TitleWord {
    Terms::Term term;
    // As WeightOf() gives it among these notes, and 0 for a repeat.
    float weight = 0;
    // How many titles of the heading have it.
    float titles = 0;
  };

  // A sentence of a heading.
  struct Title {
    std::string text;
    std::vector<TitleWord> words;
  };

  // Where a term is. Each list rises.
  struct Places {
    std::vector<uint32_t> sentences;
    // The paragraphs that have it in some heading above them.
    std::vector<uint32_t> paragraphs;
  };

  // Of a word that so many of all the paragraphs have.
  static float WeightOf(Language::Weight kind, float having, float paragraphs);

  void Add(const Section& section);
  void AddTitle(absl::string_view text);
  void WeighTitles();
  void AddSentence(absl::string_view text);
  void Index(absl::string_view text, std::vector<uint32_t> Places::* list,
             uint32_t place);

  // The sentence, and `neighbour` too if it is in the paragraph and both fit.
  Passage PassageAt(uint32_t sentence, uint32_t neighbour) const;
  bool GoTogether(uint32_t sentence, uint32_t neighbour) const;

  const Language& language_;
  std::vector<std::string> files_;
  std::vector<Sentence> sentences_;
  std::vector<Paragraph> paragraphs_;
  std::vector<Title> titles_;
  Terms terms_;
  std::vector<Places> places_;  // By term.
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_UNDERSTAND_NOTES_H_
