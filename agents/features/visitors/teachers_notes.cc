#include "agents/features/visitors/teachers_notes.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "agents/space/body_rules.h"
#include "agents/world/visitor_line.h"
#include "agora/v1/inspector.pb.h"
#include "agora/v1/progress.pb.h"
#include "dialog/text/names.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

using Word = dialog::Language::Word;

constexpr size_t kMaxNotes = 1000;
constexpr size_t kMaxQuestionBytes = 256;

// Shares of the two lines' weight that they have in common.
constexpr double kSameQuestion = 0.85;
constexpr double kLikeQuestion = 0.6;

// In the order of Language::Weight.
constexpr double kWordWeights[] = {0.05, 0.25, 0.4, 1};

// Of one line's words, with another's.
struct Overlap {
  double shared_weight = 0;
  double weight = 0;
  // The other lacks a word that says what this one is about.
  bool has_own_subject = false;
};

Overlap OverlapOf(const std::vector<Word>& words,
                  const std::vector<Word>& others) {
  Overlap overlap;
  for (const Word& word : words) {
    const double weight = kWordWeights[static_cast<size_t>(word.weight)];
    overlap.weight += weight;
    if (absl::c_any_of(others, [&](const Word& other) {
          return other.stem == word.stem ||
                 dialog::IsMisspelling(other.spelling, word.spelling);
        })) {
      overlap.shared_weight += weight;
    } else if (word.weight == dialog::Language::Weight::kFull) {
      overlap.has_own_subject = true;
    }
  }
  return overlap;
}

}  // namespace

TeachersNotes::Words TeachersNotes::WordsOf(absl::string_view question) const {
  // The list of unanswered questions has this for a visitor's name.
  const std::string text = absl::StrReplaceAll(question, {{"[name]", ""}});
  return words_.language().Words(words_.language().WithoutFillers(text));
}

const TeachersNotes::Note* TeachersNotes::Find(absl::string_view line,
                                               double likeness) const {
  if (notes_.empty()) return nullptr;
  const Words typed = WordsOf(line);
  const Note* best = nullptr;
  for (const auto& [key, note] : notes_) {
    const Overlap line_has = OverlapOf(typed, note.words);
    const Overlap note_has = OverlapOf(note.words, typed);
    // Brushing a horse is not like brushing teeth.
    if (line_has.has_own_subject && note_has.has_own_subject) continue;
    const double share = (line_has.shared_weight + note_has.shared_weight) /
                         (line_has.weight + note_has.weight);
    if (share >= likeness) std::tie(best, likeness) = std::pair(&note, share);
  }
  return best;
}

void TeachersNotes::Hear(VisitorLine& line) {
  if (line.address == VisitorLine::Address::kNoOne) return;
  if (const Note* note =
          Find(line.text, line.was_missed ? kLikeQuestion : kSameQuestion)) {
    line.source = "the teacher's notes";
    line.Answer(note->answer);
  }
}

absl::Status TeachersNotes::Set(absl::string_view question,
                                absl::string_view answer) {
  if (question.size() > kMaxQuestionBytes) {
    return absl::InvalidArgumentError(absl::StrCat(
        "question: expected at most ", kMaxQuestionBytes, " bytes"));
  }
  if (answer.size() > kChatLineBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("answer: expected at most ", kChatLineBytes, " bytes"));
  }
  Note note = {dialog::Tidy(question), dialog::Tidy(answer), WordsOf(question)};
  if (note.words.empty()) {
    return absl::InvalidArgumentError("question: expected at least one word");
  }
  const std::string key = words_.language().Spaced(question);
  if (note.answer.empty()) {
    notes_.erase(key);
  } else if (notes_.size() >= kMaxNotes && !notes_.contains(key)) {
    return absl::ResourceExhaustedError(
        absl::StrCat("question: the region has ", kMaxNotes, " notes already"));
  } else {
    notes_[key] = std::move(note);
  }
  return absl::OkStatus();
}

bool TeachersNotes::Handle(const input::Request& request) {
  const auto* note = request.As<v1::SetNoteRequest>();
  if (note == nullptr) return false;
  town_.outbox.Respond(request.caller, Set(note->question(), note->answer()));
  return true;
}

void TeachersNotes::Describe(Value /*agent*/,
                             google::protobuf::Message& answer) const {
  if (auto* list = dynamic_cast<v1::ListNotesResponse*>(&answer)) {
    for (const auto& [key, note] : notes_) {
      v1::Note& row = *list->add_notes();
      row.set_question(note.question);
      row.set_answer(note.answer);
    }
  } else if (auto* open =
                 dynamic_cast<v1::ListUnansweredQuestionsResponse*>(&answer)) {
    auto& questions = *open->mutable_questions();
    questions.erase(std::remove_if(questions.begin(), questions.end(),
                                   [&](const v1::UnansweredQuestion& one) {
                                     return Find(one.text(), kSameQuestion);
                                   }),
                    questions.end());
  }
}

void TeachersNotes::Save(SavedRegion& saved) const {
  for (const auto& [key, note] : notes_) {
    saved.records[{.kind = "note", .name = key}].fields = {
        {"question", note.question}, {"answer", note.answer}};
  }
}

bool TeachersNotes::Restore(const RecordKey& key, const Record& record) {
  return key.kind == "note" && Set(record.Get<std::string>("question"),
                                   record.Get<std::string>("answer"))
                                   .ok();
}

}  // namespace agora::agents
