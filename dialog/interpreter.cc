#include "dialog/interpreter.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "dialog/evaluator.h"
#include "dialog/load/aiml_reader.h"
#include "dialog/load/pattern_reader.h"
#include "dialog/text/markup.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

// What adding one lesson to a graph, and what parsing one, costs.
constexpr size_t kStepsPerLessonAdded = 4;
constexpr size_t kStepsPerLessonParsed = 50;
constexpr size_t kBytesPerStepNormalized = 4;
// Of a line, for intents and notes: the most that a viewer sends.
constexpr size_t kMaxBytesRead = 1023;

// The words of the input that are spelt out in the pattern, or are in its sets.
std::string LiteralWords(const Phrase& sentence, const Match& match) {
  std::string words;
  for (uint32_t i = 0; i < sentence.size(); ++i) {
    const auto takes_it = [&](const Star& star) {
      return star.segment == kInput && !star.is_set && star.first <= i &&
             i < star.last;
    };
    if (absl::c_none_of(match.stars, takes_it)) {
      absl::StrAppend(&words, sentence.Quote(i, i + 1), " ");
    }
  }
  return words;
}

size_t CountWildWords(const Match& match) {
  size_t count = 0;
  for (const Star& star : match.stars) {
    if (star.segment == kInput && !star.is_set) count += star.last - star.first;
  }
  return count;
}

}  // namespace

void Turn::StartOver() {
  for (; !undo.empty(); undo.pop_back()) undo.back()();
  draft = Draft(context.budget);
  is_miss = false;
  source = {};
  if (context.host != nullptr) context.host->Undo();
}

Interpreter::Interpreter(const Bot& bot, Session& session, Turn& turn)
    : brain_(*bot.brain_),
      session_(session),
      conversation_(brain_.lexicon, session, turn.undo),
      turn_(turn),
      that_(brain_.lexicon.PhraseOf(
          conversation_.That(1, 1).value_or(brain_.lexicon.default_get))) {}

bool Interpreter::NeedsReading(absl::string_view request) {
  if (brain_.knowledge == nullptr) return false;
  const std::string normalized =
      brain_.lexicon.normal.Apply(std::string(request));
  return !absl::c_all_of(
      brain_.lexicon.SentencesOf(normalized),
      [&](absl::string_view one) { return HasClearPattern(one); });
}

std::vector<Reading> Interpreter::Readings(absl::string_view request,
                                           absl::Span<const Meaning> meaning) {
  if (brain_.knowledge == nullptr) return {};
  return ReadingsOf(
      *brain_.knowledge, Truncate(request, kMaxBytesRead), session_.history,
      meaning, [this](absl::string_view text) { return !NeedsReading(text); });
}

// One that has every word, follows the bot's own last sentence, or has more
// than a keyword and more than the likes of `WHAT IS *`.
bool Interpreter::HasClearPattern(absl::string_view sentence) {
  const Phrase phrase = brain_.lexicon.PhraseOf(std::string(sentence));
  const std::shared_ptr<const Phrase> topic = Topic();
  const std::optional<Match> match = Find({&phrase, &that_, topic.get()});
  if (!match) return false;
  if (match->is_learned || CountWildWords(*match) == 0) return true;
  const Category& category = brain_.categories[match->category];
  if (category.is_catch_all) return false;
  const std::vector<Language::Word> words =
      brain_.knowledge->language()->Words(LiteralWords(phrase, *match));
  return category.has_context ||
         (words.size() > 1 &&
          !std::ranges::all_of(words, &Language::Word::is_common));
}

bool Interpreter::Answer(absl::string_view request, const Reading& reading) {
  Draft& draft = turn_.draft;
  if (!draft.Admit(request.size())) return false;
  if (reading.source.line > 0) turn_.source = reading.source;
  if (reading.intent.empty() && reading.words.empty()) {
    return AnswerAsTyped(request);
  }
  if (reading.intent.empty()) {
    draft.Append(Tidy(reading.words));
    conversation_.Record(request, reading.words);
    return !reading.is_miss;
  }
  const size_t start = draft.size();
  sentences_.push_back(request);
  const bool understood = Reduce(std::string(reading.intent));
  if (!draft.warning().empty()) return false;
  conversation_.Record(request,
                       WithoutMarkup(std::string(draft.From(start)), '\n'));
  return understood;
}

bool Interpreter::AnswerAsTyped(absl::string_view request) {
  Draft& draft = turn_.draft;
  const std::string normalized =
      brain_.lexicon.normal.Apply(std::string(request));
  auto sentences = brain_.lexicon.SentencesOf(normalized);
  if (sentences.empty()) sentences.push_back(normalized);

  bool understood = false;
  std::string response;
  for (const absl::string_view sentence : sentences) {
    if (!sentences_.empty()) {
      draft.Append(" ");
      response += '\n';
    }
    sentences_.push_back(sentence);
    const size_t start = draft.size();
    understood |= RunOrSayDefault(std::string(sentence));
    if (!draft.warning().empty()) return false;
    response = std::move(response) +
               WithoutMarkup(std::string(draft.From(start)), '\n');
  }
  conversation_.Record(request, response);
  return understood;
}

void Interpreter::Apologize(absl::string_view request) {
  const bool has_default =
      brain_.lexicon.FindProperty("default-response") != nullptr;
  if (has_default ||
      !Run(brain_.lexicon.PhraseOf(""), Wanted::kCatchAll).has_value() ||
      !turn_.draft.warning().empty()) {
    turn_.StartOver();
    SayDefault();
  }
  conversation_.Record(request,
                       WithoutMarkup(std::string(turn_.draft.From(0)), '\n'));
}

bool Interpreter::Reduce(std::string sentence) {
  return turn_.draft.Spend(sentence.size() / kBytesPerStepNormalized) &&
         RunOrSayDefault(brain_.lexicon.normal.Apply(std::move(sentence)));
}

std::optional<bool> Interpreter::Consult(absl::string_view bot,
                                         absl::string_view request) {
  Host* host = turn_.context.host;
  const std::optional<Colleague> colleague =
      host == nullptr ? std::nullopt : host->FindBot(bot);
  if (!colleague) return std::nullopt;
  Interpreter other(*colleague->bot, *colleague->session, turn_);
  const std::vector<Reading> readings = other.Readings(request, {});
  return other.Answer(request, readings.empty() ? Reading() : readings[0]);
}

void Interpreter::AdmitFailedConsultation() {
  if (!Run(brain_.lexicon.PhraseOf("SRAIXFAILED"), Wanted::kNotCatchAll)
           .has_value()) {
    SayDefault();
  }
}

void Interpreter::Learn(std::string aiml) {
  if (!turn_.draft.Spend(kStepsPerLessonParsed)) return;
  if (std::optional<std::string> path = ReadLessonPath(aiml, brain_)) {
    conversation_.Learn({.path = *std::move(path), .aiml = std::move(aiml)});
    ++turn_.lessons_learned;
  }
}

std::optional<std::string> Interpreter::Input(size_t index) const {
  if (index == 0 || index > sentences_.size()) {
    return conversation_.Input(index == 0 ? 0 : index - sentences_.size());
  }
  return std::string(sentences_[sentences_.size() - index]);
}

std::optional<Match> Interpreter::Find(const Query& query) {
  const Graph* learned = LearnedGraph();
  return brain_.graph.Find(query, learned, turn_.draft.steps());
}

std::optional<bool> Interpreter::Run(const Phrase& sentence, Wanted wanted) {
  Draft& draft = turn_.draft;
  const std::shared_ptr<const Phrase> topic = Topic();
  const Query query = {&sentence, &that_, topic.get()};
  const std::optional<Match> match = Find(query);
  if (!draft.Spend(sentence.size()) || !match) {
    return std::nullopt;
  }

  Templates lesson_templates;
  Category category = {};
  if (match->is_learned) {
    const Lesson& lesson = conversation_.lessons()[match->category];
    draft.Spend(kStepsPerLessonParsed);
    lesson_templates = CompileLesson(lesson.aiml, brain_);
    category.is_catch_all = IsCatchAll(lesson.path);
  } else {
    category = brain_.categories[match->category];
    if (turn_.source.line == 0 &&
        (category.has_context || CountWildWords(*match) < sentence.size())) {
      turn_.source = {brain_.files[category.file], category.line};
    }
  }
  if (wanted ==
      (category.is_catch_all ? Wanted::kNotCatchAll : Wanted::kCatchAll)) {
    return std::nullopt;
  }
  const Templates& templates =
      match->is_learned ? lesson_templates : brain_.templates;
  const bool understood =
      Evaluate(templates, templates.tags[category.root], query, *match, *this);
  return understood && !category.is_catch_all;
}

bool Interpreter::RunOrSayDefault(std::string sentence) {
  const std::optional<bool> understood =
      Run(brain_.lexicon.PhraseOf(std::move(sentence)), Wanted::kAny);
  if (!understood.has_value()) SayDefault();
  return understood.value_or(false);
}

void Interpreter::SayDefault() {
  const std::string* reply = brain_.lexicon.FindProperty("default-response");
  absl::string_view otherwise = turn_.context.default_reply;
  if (otherwise.empty() && brain_.knowledge != nullptr) {
    otherwise = brain_.knowledge->language()->phrases().miss;
  }
  turn_.draft.Append(reply != nullptr ? *reply : Tidy(otherwise));
}

// Shared, because a template may change the topic and then ask for its stars.
std::shared_ptr<const Phrase> Interpreter::Topic() {
  const std::string* found = conversation_.FindPredicate("topic");
  const std::string& text =
      found != nullptr ? *found : brain_.lexicon.default_get;
  if (topic_ == nullptr || topic_->text() != text) {
    topic_ = std::make_shared<const Phrase>(
        brain_.lexicon.PhraseOf(WithoutMarkup(text)));
    turn_.draft.Spend(topic_->size());
  }
  return topic_;
}

// Sessions are plain data, so the graph is built anew for each request.
const Graph* Interpreter::LearnedGraph() {
  const size_t count = conversation_.lessons().size();
  if (count == 0) return nullptr;
  if (!learned_ || lessons_when_built_ != turn_.lessons_learned) {
    turn_.draft.Spend(count * kStepsPerLessonAdded);
    learned_ = conversation_.GraphOfLessons();
    lessons_when_built_ = turn_.lessons_learned;
  }
  return &*learned_;
}

}  // namespace agora::dialog
