#include "dialog/understand/note_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"

namespace agora::dialog {
namespace {

// More would only make a long line slow.
constexpr size_t kMostWords = 40;

// Through a sentence, the line counts as longer by so much, since a word or two
// are easily met by chance.
constexpr float kChance = 5;
constexpr double kSentenceScale = 1.42;
// For a paragraph whose heading says what it answers, and was not asked.
constexpr double kUnaskedScale = 0.8;
// Among so few paragraphs, a sentence that has this much of the line by itself
// does not have it by chance, whatever its heading asks.
constexpr size_t kFewParagraphs = 100;
constexpr double kWholeLine = 0.8;

// What speaks for and against a heading, in log odds. These are a logistic
// regression's, fitted to model-labelled lines and to titles that were left out
// of the Agora's notes.
struct Odds {
  static constexpr double kAtFirst = -9.5;
  // By the fourth power of the nearest title's likeness, and by the pairs of
  // neighbouring words that it shares with the line.
  static constexpr double kNearest = 3.3;
  static constexpr double kPairs = 2.4;
  // By the share of the line that many titles have, and that the sentences do.
  static constexpr double kRecurring = 2.9;
  static constexpr double kSaid = 1.2;
  // By the logarithm of the weight that the paragraph has of the line.
  static constexpr double kEvidence = 3.1;
  // For a word of the nearest title that the line lacks, by how many titles
  // have it: what the note is about, or how it is asked for.
  static constexpr double kOtherSubject = -0.55;
  static constexpr double kOtherAsking = -1.1;
  // For each word such as "why" that no title has.
  static constexpr double kUnasked = -0.8;

  static double FitOf(double odds) {
    return std::max(0.0, 0.55 + (0.09 * odds));
  }
};

constexpr double kSteepness = 10;
// From this likeness on, a title asks what the line does, and the first
// sentences answer that.
constexpr double kSameQuestion = 0.8;

// What the speaker's own notes get besides.
constexpr double kOwnBonus = 0.08;

// Of what an embedding adds to a fit by words.
struct Blend {
  double Of(double fit, absl::Span<const float> cosines) const {
    if (cosines.empty()) return fit;
    return (words_share * fit) +
           (weight * std::max(0.0, std::ranges::max(cosines) - chance));
  }

  double words_share;
  double chance;  // The cosine of texts on different subjects.
  double weight;
};
constexpr Blend kTitleBlend = {
    .words_share = 0.5, .chance = 0.35, .weight = 1.15};
constexpr Blend kSentenceBlend = {
    .words_share = 0.75, .chance = 0.25, .weight = 0.65};

absl::Span<const float> Cosines(const Meaning* meaning,
                                std::vector<float> Meaning::* all, size_t first,
                                size_t count) {
  if (meaning == nullptr || (meaning->*all).empty()) return {};
  return absl::MakeConstSpan(meaning->*all).subspan(first, count);
}

// Places, each with the first share that it was given.
class Shares {
 public:
  explicit Shares(size_t places) : is_listed_(places) {}

  void Add(uint32_t place, float share) {
    if (is_listed_[place]) return;
    is_listed_[place] = true;
    list_.emplace_back(place, share);
  }

  auto begin() const { return list_.begin(); }
  auto end() const { return list_.end(); }

 private:
  std::vector<bool> is_listed_;
  std::vector<std::pair<uint32_t, float>> list_;
};

}  // namespace

// Where one word is, and how alike the term is that stands there.
struct NoteSearch::Hits {
  Shares sentences;
  Shares paragraphs;
  Shares saying;  // The paragraphs of those sentences.
};

NoteSearch::NoteSearch(absl::Span<const Shelf> all, absl::string_view line,
                       const Subject& subject) {
  for (const auto& [notes, meaning] : all) {
    scores_.push_back({notes, subject.words.empty() ? meaning : nullptr,
                       std::vector<ParagraphScore>(notes->size()),
                       std::vector<float>(notes->sentences_.size())});
  }
  if (all.empty()) return;
  // "Ares" has the stem of "are", and is another word.
  absl::flat_hash_map<std::pair<std::string, bool>, int8_t> counted;
  const auto add = [&](const Language::Word& word, bool is_own) {
    if (order_.size() == kMostWords) return;
    const auto [entry, is_new] =
        counted.try_emplace({word.stem, word.is_common()}, wanted_.size());
    if (is_new) Count(word, is_own);
    order_.push_back(entry->second);
  };
  const Language& language = all[0].notes->language_;
  std::vector<Language::Word> about = language.Words(subject.words);
  const auto add_subject = [&] {
    for (const auto& word : std::exchange(about, {}))
      add(word, /*is_own=*/false);
  };
  for (const Language::Word& word : language.Words(line)) {
    if (!subject.words.empty() && language.IsPronoun(word)) {
      add_subject();
    } else {
      add(word, /*is_own=*/true);
    }
  }
  add_subject();

  for (const Language::Word& word : language.Words(subject.context)) {
    for (Scores& scores : scores_) {
      if (const auto term = scores.notes->terms_.Own(word)) {
        scores.links[*term].is_in_context = true;
      }
    }
  }
}

// Also links the terms to the word, which is the next in `wanted_`.
NoteSearch::Hits NoteSearch::Find(Scores& scores, const Language::Word& word,
                                  bool is_known) const {
  const Notes& notes = *scores.notes;
  Hits hits = {Shares(notes.sentences_.size()), Shares(notes.size()),
               Shares(notes.size())};
  for (const auto& [term, share] : notes.terms_.Like(notes.language_, word)) {
    // A title is too short to make up for a word that is only alike.
    const bool is_for_titles = share == 1 || !is_known;
    if (is_for_titles && share > scores.links[term].share) {
      scores.links[term] = {.wanted = static_cast<int8_t>(wanted_.size()),
                            .share = share};
    }
    if (word.is_common()) continue;
    const Notes::Places& places = notes.places_[term];
    for (const uint32_t sentence : places.sentences) {
      const uint32_t paragraph = notes.sentences_[sentence].paragraph;
      if (!is_for_titles && notes.paragraphs_[paragraph].is_asked) continue;
      hits.sentences.Add(sentence, share);
      hits.saying.Add(paragraph, share);
      hits.paragraphs.Add(paragraph, share);
    }
    for (const uint32_t paragraph : places.paragraphs) {
      if (is_for_titles) hits.paragraphs.Add(paragraph, share);
    }
  }
  return hits;
}

void NoteSearch::Count(const Language::Word& word, bool is_own) {
  const bool is_known = absl::c_any_of(scores_, [&](const Scores& scores) {
    return scores.notes->terms_.Own(word).has_value();
  });
  std::vector<Hits> all;
  float paragraphs = 0;
  float having = 0;
  for (Scores& scores : scores_) {
    all.push_back(Find(scores, word, is_known));
    paragraphs += static_cast<float>(scores.notes->size());
    for (const auto& [place, share] : all.back().paragraphs) having += share;
  }
  const float weight = Notes::WeightOf(word.weight, having, paragraphs);
  wanted_.push_back({word.weight, weight});
  total_ += weight;
  if (word.is_common()) return;
  telling_ += weight;
  if (is_own) own_ += weight;

  for (size_t i = 0; i < all.size(); ++i) {
    Scores& scores = scores_[i];
    for (const auto& [sentence, share] : all[i].sentences) {
      scores.sentences[sentence] += share * weight;
    }
    for (const auto& [paragraph, share] : all[i].paragraphs) {
      scores.paragraphs[paragraph].all += share * weight;
      if (is_own) scores.paragraphs[paragraph].own += share * weight;
    }
    for (const auto& [paragraph, share] : all[i].saying) {
      scores.paragraphs[paragraph].said += share * weight;
    }
  }
}

// Half of each, where there is a subject.
bool NoteSearch::HasLineAndSubject(const ParagraphScore& paragraph) const {
  return telling_ == own_ ||
         (paragraph.own >= own_ / 2 &&
          paragraph.all - paragraph.own > (telling_ - own_) / 2);
}

// --- Fits ---

double NoteSearch::SentenceFit(const Scores& scores, uint32_t sentence) const {
  const uint32_t paragraph = scores.notes->sentences_[sentence].paragraph;
  const ParagraphScore& whole = scores.paragraphs[paragraph];
  if (!HasLineAndSubject(whole)) return 0;
  size_t paragraphs = 0;
  for (const Scores& shelf : scores_) paragraphs += shelf.notes->size();
  const bool is_unasked = scores.notes->paragraphs_[paragraph].is_asked &&
                          (paragraphs > kFewParagraphs ||
                           scores.sentences[sentence] < kWholeLine * telling_);
  return (is_unasked ? kUnaskedScale : kSentenceScale) *
         (scores.sentences[sentence] + whole.all) / 2 / (telling_ + kChance);
}

// The geometric mean of how much each has of the other.
double NoteSearch::Likeness(const Scores& scores,
                            const Notes::Title& title) const {
  float of_line = 0;
  float of_title = 0;
  float whole_title = 0;
  for (const Notes::TitleWord& word : title.words) {
    const Link link = scores.LinkOf(word);
    if (word.weight == 0) continue;
    if (link.wanted != Link::kNone) {
      of_line += link.share * wanted_[link.wanted].weight;
      of_title += link.share * word.weight;
    } else if (link.is_in_context) {
      continue;
    }
    whole_title += word.weight;
  }
  if (of_line == 0) return 0;
  return std::sqrt(std::min(1.0F, of_line / total_) * of_title / whole_title);
}

// The ends of both count as words.
double NoteSearch::SharedPairs(const Scores& scores,
                               const Notes::Title& title) const {
  constexpr int8_t kEnd = -2;
  absl::InlinedVector<int8_t, 32> words = {kEnd};
  for (const Notes::TitleWord& word : title.words) {
    words.push_back(scores.LinkOf(word).wanted);
  }
  words.push_back(kEnd);
  double shared = 0;
  for (size_t i = 0; i <= order_.size(); ++i) {
    const std::array pair = {i == 0 ? kEnd : order_[i - 1],
                             i == order_.size() ? kEnd : order_[i]};
    if (!std::ranges::search(words, pair).empty()) ++shared;
  }
  return shared / static_cast<double>(order_.size() + 1);
}

NoteSearch::HeadingFit NoteSearch::FitOfHeading(const Scores& scores,
                                                uint32_t paragraph) const {
  const Notes::Paragraph& note = scores.notes->paragraphs_[paragraph];
  const ParagraphScore& has = scores.paragraphs[paragraph];
  if ((telling_ > 0 && has.all == 0) || !HasLineAndSubject(has)) return {};

  const Notes::Title* nearest = nullptr;
  double likeness = 0;
  // By wanted word, how many titles have it.
  std::array<float, kMostWords> counts = {};
  for (const Notes::Title& title :
       absl::MakeConstSpan(scores.notes->titles_)
           .subspan(note.first_title, note.title_count)) {
    if (const double one = Likeness(scores, title); one > likeness) {
      likeness = one;
      nearest = &title;
    }
    for (const Notes::TitleWord& word : title.words) {
      const Link link = scores.LinkOf(word);
      if (link.wanted == Link::kNone) continue;
      counts[link.wanted] =
          std::max(counts[link.wanted], word.titles * link.share);
    }
  }
  if (nearest == nullptr) return {};

  const auto titles = static_cast<float>(note.title_count);
  double odds = Odds::kAtFirst + (Odds::kNearest * std::pow(likeness, 4)) +
                (Odds::kPairs * SharedPairs(scores, *nearest));
  // "Who are you?" has no word that a paragraph could have.
  odds += telling_ == 0 ? Odds::kEvidence * std::log(1 + (total_ * likeness))
                        : (Odds::kEvidence * std::log(1 + has.all)) +
                              (Odds::kSaid * has.said / telling_);
  // Among many titles, one may have a word by the way.
  const float by_the_way = std::min(1.5F, titles / 8);
  for (size_t i = 0; i < wanted_.size(); ++i) {
    odds += Odds::kRecurring * wanted_[i].weight / total_ * counts[i] /
            (counts[i] + by_the_way);
    if (note.is_asked && counts[i] == 0 &&
        wanted_[i].kind == Language::Weight::kAsking) {
      odds += Odds::kUnasked;
    }
  }
  float other_subject = 0;
  float other_asking = 0;
  for (const Notes::TitleWord& word : nearest->words) {
    const Link link = scores.LinkOf(word);
    if (link.wanted != Link::kNone || link.is_in_context) continue;
    const float share = word.titles / (titles + 1);
    if (word.term.weight == Language::Weight::kAsking) {
      other_asking = std::max(other_asking, share);
    } else if (word.term.weight != Language::Weight::kCommon) {
      other_subject = std::max(other_subject, share * word.weight);
    }
  }
  odds += (Odds::kOtherSubject * other_subject) +
          (Odds::kOtherAsking * other_asking);
  // A title word for word needs no other evidence, however plain its words.
  return {std::max(Odds::FitOf(odds), std::pow(likeness, kSteepness)), likeness,
          nearest};
}

// --- Passages ---

Passage NoteSearch::Around(const Scores& scores, uint32_t sentence) {
  const Notes& notes = *scores.notes;
  const bool looks_back =
      notes.GoTogether(sentence, sentence - 1) &&
      (!notes.GoTogether(sentence, sentence + 1) ||
       scores.sentences[sentence - 1] > scores.sentences[sentence + 1]);
  return notes.PassageAt(sentence, looks_back ? sentence - 1 : sentence + 1);
}

// The first two sentences, unless a later one has more of a new question.
Passage NoteSearch::Answer(const Scores& scores, uint32_t paragraph,
                           double likeness) {
  const Notes& notes = *scores.notes;
  const uint32_t first = notes.paragraphs_[paragraph].first_sentence;
  uint32_t best = first;
  for (uint32_t next = first; next < notes.sentences_.size() &&
                              notes.sentences_[next].paragraph == paragraph;
       ++next) {
    if (scores.sentences[next] > scores.sentences[best]) best = next;
  }
  return best > first + 1 && likeness < kSameQuestion
             ? Around(scores, best)
             : notes.PassageAt(first, first + 1);
}

void NoteSearch::OfferHeadings(const Scores& scores, Offer offer) const {
  const Notes& notes = *scores.notes;
  for (uint32_t paragraph = 0; paragraph < notes.size(); ++paragraph) {
    const Notes::Paragraph& note = notes.paragraphs_[paragraph];
    if (note.title_count == 0) continue;
    const HeadingFit heading = FitOfHeading(scores, paragraph);
    const auto cosines = Cosines(scores.meaning, &Meaning::titles,
                                 note.first_title, note.title_count);
    offer(kTitleBlend.Of(heading.fit, cosines), [&] {
      Passage passage = Answer(scores, paragraph, heading.likeness);
      passage.title = heading.nearest != nullptr
                          ? heading.nearest->text
                          : notes.titles_[note.first_title].text;
      return passage;
    });
  }
}

void NoteSearch::OfferSentences(const Scores& scores, Offer offer) const {
  for (uint32_t sentence = 0; sentence < scores.sentences.size(); ++sentence) {
    if (scores.sentences[sentence] == 0 && !scores.meaning) continue;
    const auto cosines =
        Cosines(scores.meaning, &Meaning::sentences, sentence, 1);
    offer(kSentenceBlend.Of(SentenceFit(scores, sentence), cosines),
          [&] { return Around(scores, sentence); });
  }
}

std::optional<NoteSearch::Found> NoteSearch::Best(
    double least_fit, absl::FunctionRef<bool(const Passage&)> is_wanted) const {
  std::optional<Found> best;
  for (const Scores& scores : scores_) {
    const auto consider = [&](double fit,
                              absl::FunctionRef<Passage()> passage) {
      if (fit == 0) return;
      if (&scores != &scores_.back()) fit += kOwnBonus;
      if (fit < least_fit || (best && fit <= best->fit)) return;
      Found found = {passage(), fit};
      if (is_wanted(found.passage)) best = std::move(found);
    };
    OfferHeadings(scores, consider);
    OfferSentences(scores, consider);
  }
  return best;
}

}  // namespace agora::dialog
