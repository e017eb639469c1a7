// QuestGuide: what the visitor's lines count for.

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/features/quests/guide.h"
#include "agents/scenario/quiz.h"
#include "dialog/text/names.h"

namespace agora::agents {
namespace {

using Address = VisitorLine::Address;

// A longer line that names no agent is more likely talk with a friend.
constexpr size_t kMostWordsInAside = 6;

std::string SourceOf(const Quest& quest, const SourceLocation& where) {
  return absl::StrCat("quests/", quest.name, ".toml:", where.line);
}

}  // namespace

void QuestGuide::Hear(VisitorLine& line) {
  const bool is_to_agent = line.address != Address::kNoOne;
  const bool was_invited =
      is_to_agent && std::exchange(inviter_, Value()) == line.agent;
  for (const Place& place : OpenPlaces()) {
    if (TakeAnswer(line, place) || (is_to_agent && TakeTalk(line, place))) {
      line.source = SourceOf(*place.attempt->quest, place.step().where);
      return line.Answer("");
    }
  }
  TakeRequest(line, was_invited);
  if (line.reply && line.source.empty()) line.source = "quests";
}

void QuestGuide::TakeRequest(VisitorLine& line, bool was_invited) {
  const bool is_to_agent = line.address != Address::kNoOne;
  const Act act = line.act();
  const Quest* offered = is_to_agent ? NewQuest(line.agent) : nullptr;
  const bool wants_task =
      act == Act::kTask || (act == Act::kHint && !is_busy());
  if (offered != nullptr && (wants_task || (was_invited && act == Act::kYes))) {
    Start(*offered, line.agent);
    line.source = SourceOf(*offered, offered->giver.where);
    line.Answer("");
  } else if (was_invited && act == Act::kNo) {
    line.Answer(words_.Say("declined"));
  } else if (offered != nullptr && act == Act::kHello && !is_busy() &&
             line.address == Address::kAgent &&
             town_.entities.Find(visitor_) != nullptr) {
    inviter_ = line.agent;
    line.Answer(words_.Say("invitation",
                           {{"visitor", dialog::FirstName(line.display_name)},
                            {"title", offered->title}}));
  } else if (is_busy() &&
             (act == Act::kHint ||
              (is_to_agent && (wants_task || act == Act::kHelp)))) {
    Hint(line);
  } else if (act == Act::kHint || (is_to_agent && wants_task)) {
    OfferQuest(line);
  } else if (act == Act::kScore && !attempts_.empty()) {
    TellScores(line);
  }
}

bool QuestGuide::TakeAnswer(const VisitorLine& line, const Place& place) {
  Attempt::Step& state = place.state();
  const Quiz& quiz = place.step().quiz;
  if (state.asker.is_none()) return false;
  const auto typed =
      words_.language().Words(words_.language().WithoutFillers(line.text));
  // "Where is Kleon?" does not say that it was he.
  if (typed.empty() ||
      (line.address != Address::kAgent && typed.size() > kMostWordsInAside) ||
      (typed.size() > 1 && words_.IsQuestion(line.text) &&
       typed[0].weight == dialog::Language::Weight::kAsking)) {
    return false;
  }

  const Act act = line.act();
  const auto mark = [&](absl::string_view text) {
    return MarkAnswer(quiz, Choices(place.step()), text, words_);
  };
  Marking marking = mark(line.text);
  if (marking == Marking::kUnrelated && (act == Act::kYes || act == Act::kNo)) {
    const Act opposite = act == Act::kYes ? Act::kNo : Act::kYes;
    marking = mark(words_.Example(opposite, 0)) == Marking::kRight
                  ? Marking::kWrong
                  : mark(words_.Example(act, 0));
  }
  const bool is_meant = line.address != Address::kNoOne &&
                        line.agent == state.asker && act == Act::kOther &&
                        !words_.IsQuestion(line.text);
  if (marking == Marking::kUnrelated && !is_meant) return false;
  if (marking == Marking::kWrong && act < Act::kHello) return false;

  const Quest& quest = *place.attempt->quest;
  const Value speaker =
      line.address == Address::kNoOne ? state.asker : line.agent;
  if (marking == Marking::kRight) {
    Tell(quest, speaker, words_.Say("right"));
  } else if (++state.wrong_answers < quiz.tries) {
    Tell(quest, speaker, words_.Say("wrong"));
    return true;
  } else {
    Tell(quest, speaker, words_.Say("solution", {{"answer", quiz.answers[0]}}));
  }
  state.is_met = true;
  Advance(*place.attempt, speaker);
  return true;
}

bool QuestGuide::TakeTalk(const VisitorLine& line, const Place& place) {
  const QuestStep& step = place.step();
  if (!IsTarget(line.agent, step)) return false;
  if (step.kind == QuestStep::Kind::kQuestion &&
      place.state().asker.is_none()) {
    place.state().is_told = false;
  } else if (step.kind == QuestStep::Kind::kTalk &&
             (step.about.empty() ||
              absl::c_any_of(step.about, [&](const std::string& subject) {
                return words_.Slips(line.text, subject).has_value();
              }))) {
    place.state().is_met = true;
  } else {
    return false;
  }
  Advance(*place.attempt, line.agent);
  return true;
}

const Quest* QuestGuide::NewQuest(Value giver) const {
  for (const Quest& quest : book_.quests) {
    const auto is_of_it = [&](const Attempt& one) {
      return one.quest == &quest;
    };
    if (absl::c_none_of(attempts_, is_of_it) &&
        (giver.is_none() ? !GiverOf(quest).is_none()
                         : Is(giver, quest.giver))) {
      return &quest;
    }
  }
  return nullptr;
}

void QuestGuide::OfferQuest(VisitorLine& line) {
  if (const Quest* quest = NewQuest(Value())) {
    line.source = SourceOf(*quest, quest->giver.where);
    line.Answer(
        words_.Say("go_to_giver", {{"giver", line.say(GiverOf(*quest))},
                                   {"title", quest->title},
                                   {"way", line.way_to(quest->giver.name)}}));
  } else if (!attempts_.empty()) {
    line.Answer(words_.Say("all_done"));
  }
}

void QuestGuide::Hint(VisitorLine& line) {
  const std::vector<Place> places = OpenPlaces();
  if (places.empty()) return;
  const auto here = absl::c_find_if(places, [&](const Place& place) {
    return place.attempt == places[0].attempt &&
           IsTarget(line.agent, place.step());
  });
  const Place& place = here == places.end() ? places[0] : *here;
  const QuestStep& step = place.step();
  Attempt::Step& state = place.state();
  if (step.kind == QuestStep::Kind::kQuestion && step.targets.empty() &&
      state.asker.is_none()) {
    state.asker = line.agent;
  }

  const bool is_asked = !state.asker.is_none();
  const size_t number = std::min<size_t>(++state.hints, step.hints.size());
  ++place.attempt->hints_since_last_step;
  const bool shows_way =
      !is_asked && !step.targets.empty() && !IsTarget(line.agent, step);
  Tell(*place.attempt->quest, line.agent,
       words_.Say("hint", {{"task", is_asked ? QuestionOf(step) : step.task},
                           {"hint", number == 0 ? "" : step.hints[number - 1]},
                           {"way", shows_way ? line.way_to(step.targets[0].name)
                                             : ""}}));
  MakeUpLoss(place, line.agent);
  Advance(*place.attempt, line.agent);
  line.source = SourceOf(*place.attempt->quest, step.where);
  line.Answer("");
}

void QuestGuide::TellScores(VisitorLine& line) const {
  for (const Attempt& attempt : attempts_) {
    const Attempt::Tally tally = attempt.Count();
    Tell(*attempt.quest, line.agent,
         words_.Say("score", {{"title", attempt.quest->title},
                              {"done", absl::StrCat(tally.steps_done)},
                              {"steps", absl::StrCat(tally.steps)},
                              {"score", absl::StrCat(tally.score)}}));
  }
  line.Answer("");
}

}  // namespace agora::agents
