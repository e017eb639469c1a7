#include "dialog/readings.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "dialog/subjects.h"
#include "dialog/text/unicode.h"
#include "dialog/understand/note_search.h"

namespace agora::dialog {
namespace {

// The fit that a note needs to be said, and to be offered by its title.
constexpr double kLeastNote = 0.45;
constexpr double kOfferBelow = 0.13;
// Makes an intent's fit comparable with a note's.
constexpr double kIntentScale = 1.2;
// Two intents that are nearer than this cannot be told apart.
constexpr double kTie = 0.015;
// From this fit on, an intent's own way to say that it has no answer is kept.
constexpr double kSureIntent = 0.7;
// The fit that a note needs to answer "is it heavy?" with no regard to "it",
// or a line that stands by itself and is an intent's example.
constexpr double kSureNote = 0.8;
// What a note loses if it is found with no regard to who "she" is.
constexpr double kNobodyDoubt = 0.2;

bool IsAny(const Passage& /*passage*/) { return true; }

Reading Saying(const Passage& passage, double fit) {
  return {.words = absl::StrJoin(passage.sentences, "\n"),
          .source = {passage.file, passage.line},
          .fit = fit};
}

class Reader {
 public:
  Reader(const Knowledge& knowledge, absl::Span<const Exchange> history,
         absl::Span<const Meaning> meaning = {})
      : knowledge_(knowledge),
        language_(*knowledge.language()),
        history_(history) {
    for (const Knowledge* at = &knowledge; at; at = at->base().get()) {
      const size_t level = notes_.size();
      intents_.push_back(&at->intents());
      notes_.push_back(
          {&at->notes(), level < meaning.size() ? &meaning[level] : nullptr});
    }
  }

  std::vector<std::string> Near(absl::string_view line) const {
    constexpr size_t kCount = 5;
    constexpr double kLeast = 0.1;
    const NoteSearch search(notes_, line, Subject(line));
    std::vector<std::string> texts;
    const auto is_new = [&](const Passage& passage) {
      return absl::c_none_of(texts, [&](const std::string& text) {
        return absl::StrContains(text, passage.sentences[0]);
      });
    };
    while (texts.size() < kCount) {
      const auto found = search.Best(kLeast, is_new);
      if (!found) break;
      texts.push_back(absl::StrJoin(found->passage.sentences, " "));
    }
    return texts;
  }

  std::vector<Reading> Read(
      absl::string_view typed,
      absl::FunctionRef<bool(absl::string_view)> has_clear_pattern) && {
    const absl::string_view line = language_.WithoutFillers(typed);
    if (!history_.empty() && language_.Agrees(line)) {
      if (const auto offered = Offered()) return {Saying(offered->passage, 1)};
    }
    if (has_clear_pattern(typed)) return {{}};
    if (!history_.empty() && language_.AsksForMore(line)) return {GoOn(line)};
    const absl::string_view main = MainSentence(line);
    // A greeting or thanks beside it would only get a miss of its own.
    const Reading as_typed = {.intent = main == line ? "" : main};
    if (main != typed && has_clear_pattern(main)) return {{.intent = main}};
    AddIntents(main);
    AddNote(main);
    if (readings_.empty() && main != line) {
      AddIntents(line);
      AddNote(line);
    }
    std::ranges::stable_sort(readings_, std::greater(), &Reading::fit);
    if (language_.AsksAgain(line)) AddLastIntent();

    const bool is_sure = !readings_.empty() && !readings_[0].intent.empty() &&
                         readings_[0].fit >= kSureIntent;
    // "Where is the temple?" is not answered by what is merely about temples.
    if (!readings_.empty() && readings_[0].fit >= Intents::kExample &&
        ExchangesBehind(language_, line, history_).empty()) {
      std::erase_if(readings_,
                    [](const Reading& one) { return one.fit < kSureNote; });
    }
    readings_.push_back(as_typed);
    if (is_sure) {
      readings_.push_back(readings_[0]);
    } else if (!offer_.empty()) {
      readings_.push_back({.words = offer_, .is_miss = true});
    }
    return std::move(readings_);
  }

 private:
  // The longest question, or else the longest sentence.
  absl::string_view MainSentence(absl::string_view line) const {
    const std::vector<absl::string_view> sentences = language_.Sentences(line);
    if (sentences.empty()) return line;
    return std::ranges::max(sentences, {}, [](absl::string_view sentence) {
      return std::pair(IsQuestion(sentence), sentence.size());
    });
  }

  void AddIntents(absl::string_view line) {
    for (size_t level = 0; level < intents_.size(); ++level) {
      const Intents& intents = *intents_[level];
      const Meaning* meaning = notes_[level].meaning;
      const std::vector<Intents::Guess> guesses =
          meaning ? intents.Guesses(line, meaning->intents)
                  : intents.Guesses(line);
      if (guesses.empty()) continue;
      const auto& [intent, fit] = guesses[0];
      const Intent::Example& example = *intents.Nearest(*intent, line).first;
      Reading reading = {.source = {intent->file, example.line},
                         .fit = fit * kIntentScale};
      // "What does she sell?" is much like "What do you sell?".
      if (IsAboutSomeone(line) &&
          absl::c_none_of(intent->examples, [&](const auto& one) {
            return IsAboutSomeone(one.text);
          })) {
        continue;
      }
      if (guesses.size() > 1 && fit - guesses[1].fit < kTie &&
          !language_.phrases().which.empty()) {
        reading.is_miss = true;
        reading.words = absl::StrReplaceAll(
            language_.phrases().which,
            {{"[a]", example.text},
             {"[b]", intents.Nearest(*guesses[1].intent, line).first->text}});
      } else {
        reading.intent = intent->name;
      }
      readings_.push_back(std::move(reading));
    }
  }

  // "And the figs?" asks what was last asked, of something else.
  void AddLastIntent() {
    const auto last = std::find_if(
        history_.rbegin(), history_.rend(), [&](const Exchange& exchange) {
          return !language_.AsksAgain(exchange.request);
        });
    if (last == history_.rend()) return;
    Reading reading =
        Reader(knowledge_, {}).Read(last->request, [](absl::string_view) {
          return false;
        })[0];
    if (!reading.intent.empty() && reading.fit > 0) {
      readings_.insert(readings_.begin(), std::move(reading));
    }
  }

  // A line that refers back is read as it stands, and with each subject.
  std::optional<NoteSearch::Found> FindNote(absl::string_view line,
                                            double least) const {
    auto found = NoteSearch(notes_, line, {}).Best(least, IsAny);
    const std::vector<Language::Word> words = language_.Words(line);
    const auto telling =
        absl::c_count_if(words, [](auto& word) { return !word.is_common(); });
    const bool refers_back = !history_.empty() && language_.RefersBack(line);
    if (found && refers_back && IsAboutSomeone(line) &&
        !IsAboutSomeone(found->passage.title)) {
      found->fit -= kNobodyDoubt;
    }
    if (found && found->fit >= kSureNote && !refers_back) return found;
    if (found && (found->fit < least ||
                  (refers_back && telling <= 1 && found->fit < kSureNote))) {
      found.reset();
    }
    // "Why?" wants something new, unless the note was written for that too.
    const auto is_wanted = [&](const Passage& passage) {
      return telling > 0 || IsUnsaid(passage) ||
             (!words.empty() && language_.Spaced(passage.title)
                                    .starts_with(words[0].spelling + " "));
    };
    for (const auto& [subject, doubt] : SubjectsOf(language_, line, history_)) {
      auto about =
          NoteSearch(notes_, line, subject).Best(least + doubt, is_wanted);
      if (!about) continue;
      about->fit -= doubt;
      if (!found || about->fit > found->fit) found = about;
    }
    return found;
  }

  void AddNote(absl::string_view line) {
    const auto found = FindNote(line, least_note_ - kOfferBelow);
    if (!found) return;
    if (found->fit >= least_note_) {
      readings_.push_back(Saying(found->passage, found->fit));
    } else if (IsQuestion(found->passage.title)) {
      offer_ = OfferOf(found->passage);
    }
  }

  std::string OfferOf(const Passage& passage) const {
    return absl::StrReplaceAll(language_.phrases().unsure,
                               {{"[a]", passage.title}});
  }

  // The note whose title the bot has just asked about.
  std::optional<NoteSearch::Found> Offered() const {
    const std::string& said = history_.back().response;
    return NoteSearch(notes_, said, {}).Best(0, [&](const Passage& passage) {
      return OfferOf(passage) == said;
    });
  }

  Reading GoOn(absl::string_view line) const {
    const absl::string_view said = history_.back().response;
    for (const auto& [notes, meaning] : notes_) {
      const std::optional<Passage> next =
          notes->After(said.substr(said.rfind('\n') + 1));
      if (next && IsUnsaid(*next)) return Saying(*next, 1);
    }
    const auto other =
        NoteSearch(notes_, "", Subject(line))
            .Best(least_note_ - kOfferBelow,
                  [&](const Passage& passage) { return IsUnsaid(passage); });
    if (other) return Saying(other->passage, other->fit);
    return {.words = language_.phrases().no_more, .is_miss = true};
  }

  // The last line that stood by itself, if this one leans on it.
  NoteSearch::Subject Subject(absl::string_view line) const {
    const auto before = ExchangesBehind(language_, line, history_);
    return {before.empty() ? "" : before.back()->request};
  }

  // It has a word such as "she".
  bool IsAboutSomeone(absl::string_view line) const {
    const Language::Referent referent = language_.ReferentOf(line);
    return referent == Language::Referent::kMale ||
           referent == Language::Referent::kFemale;
  }

  bool IsUnsaid(const Passage& passage) const {
    return absl::c_none_of(history_, [&](const Exchange& exchange) {
      return absl::StrContains(exchange.response, passage.sentences.back());
    });
  }

  const Knowledge& knowledge_;
  const Language& language_;
  const absl::Span<const Exchange> history_;
  // Both of the bot itself, and then of each base.
  std::vector<const Intents*> intents_;
  std::vector<NoteSearch::Shelf> notes_;
  const double least_note_ = kLeastNote + language_.caution().notes;
  std::vector<Reading> readings_;
  // For when nothing answers.
  std::string offer_;
};

}  // namespace

std::vector<Reading> ReadingsOf(
    const Knowledge& knowledge, absl::string_view line,
    absl::Span<const Exchange> history, absl::Span<const Meaning> meaning,
    absl::FunctionRef<bool(absl::string_view)> has_clear_pattern) {
  return Reader(knowledge, history, meaning).Read(line, has_clear_pattern);
}

std::vector<std::string> NotesNear(const Knowledge& knowledge,
                                   absl::string_view line,
                                   absl::Span<const Exchange> history,
                                   absl::Span<const Meaning> meaning) {
  return Reader(knowledge, history, meaning).Near(line);
}

}  // namespace agora::dialog
