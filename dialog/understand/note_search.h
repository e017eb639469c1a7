// Finds the passage that answers a line.
//
// A paragraph fits as far as it has the line's words, each weighted by its
// rarity. It is reached through one of its sentences, or through its heading,
// whose titles are taken together as wordings of one question.

#ifndef AGORA_DIALOG_UNDERSTAND_NOTE_SEARCH_H_
#define AGORA_DIALOG_UNDERSTAND_NOTE_SEARCH_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "dialog/understand/meanings.h"
#include "dialog/understand/notes.h"

namespace agora::dialog {

class NoteSearch {
 public:
  struct Found {
    Passage passage;
    // About 1 for a title word for word.
    double fit;
  };

  struct Shelf {
    const Notes* notes;
    // Of the line. May be null.
    const Meaning* meaning;
  };

  // What a line may refer back to.
  struct Subject {
    // Stands in the place of the line's pronoun. A passage must have it.
    std::string words;
    // The line that it came up in, whose words a title may have unasked.
    absl::string_view context;
  };

  // Borrows the notes, which are in one language. Those before the last are the
  // speaker's own, and are preferred.
  NoteSearch(absl::Span<const Shelf> all, absl::string_view line,
             const Subject& subject);

  // The best that fits at least so well and that `is_wanted`.
  std::optional<Found> Best(
      double least_fit,
      absl::FunctionRef<bool(const Passage&)> is_wanted) const;

 private:
  // A word of the line, or of its subject.
  struct Wanted {
    Language::Weight kind;
    float weight;
  };

  // What a term of the notes is to the line.
  struct Link {
    static constexpr int8_t kNone = -1;
    int8_t wanted = kNone;
    bool is_in_context = false;
    float share = 0;
  };

  // What one paragraph has of the words that are not common, by their weights.
  struct ParagraphScore {
    float all = 0;
    float own = 0;   // Of the line itself.
    float said = 0;  // In its sentences.
  };

  struct Scores {
    const Notes* notes;
    const Meaning* meaning;
    std::vector<ParagraphScore> paragraphs;
    std::vector<float> sentences;
    absl::flat_hash_map<uint32_t, Link> links;  // By term.

    Link LinkOf(const Notes::TitleWord& word) const {
      const auto found = links.find(word.term.number);
      return found == links.end() ? Link() : found->second;
    }
  };

  struct Hits;
  struct HeadingFit {
    double fit = 0;
    double likeness = 0;
    const Notes::Title* nearest = nullptr;
  };

  Hits Find(Scores& scores, const Language::Word& word, bool is_known) const;
  void Count(const Language::Word& word, bool is_own);
  bool HasLineAndSubject(const ParagraphScore& paragraph) const;

  double SentenceFit(const Scores& scores, uint32_t sentence) const;
  HeadingFit FitOfHeading(const Scores& scores, uint32_t paragraph) const;
  double Likeness(const Scores& scores, const Notes::Title& title) const;
  double SharedPairs(const Scores& scores, const Notes::Title& title) const;

  // Takes a fit, and makes the passage only if it needs it.
  using Offer = absl::FunctionRef<void(double, absl::FunctionRef<Passage()>)>;
  void OfferHeadings(const Scores& scores, Offer offer) const;
  void OfferSentences(const Scores& scores, Offer offer) const;

  static Passage Around(const Scores& scores, uint32_t sentence);
  static Passage Answer(const Scores& scores, uint32_t paragraph,
                        double likeness);

  std::vector<Scores> scores_;
  std::vector<Wanted> wanted_;
  // The line with its subject put in, by places in `wanted_`.
  std::vector<int8_t> order_;
  // The weights of all the words, of those that are not common, and of those
  // among them that the line itself has.
  float total_ = 0;
  float telling_ = 0;
  float own_ = 0;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_UNDERSTAND_NOTE_SEARCH_H_
