// QuestGuide: the steps. guide_talk.cc has the visitor's lines.

#include "agents/features/quests/guide.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/scenario/quiz.h"

namespace agora::agents {
namespace {

constexpr double kReachedMetres = 3;
constexpr double kWaitingMetres = 8;
// A scene may be on already, or lack a player for now.
constexpr absl::Duration kCallInterval = absl::Seconds(15);

}  // namespace

QuestGuide::QuestGuide(RegionState& town, const People& people, Value visitor)
    : town_(town),
      people_(people),
      book_(town.scenario->settings.Get<QuestBook>()),
      words_(town.scenario->settings.Get<VisitorLanguage>()),
      visitor_(visitor) {}

// --- Who and what ---

bool QuestGuide::is_busy() const {
  return absl::c_any_of(attempts_,
                        [](const Attempt& one) { return !one.is_finished; });
}

bool QuestGuide::Is(Value name, const Cited& cited) const {
  if (const Person* person = people_.Find(name)) {
    return cited.name == person->character->name ||
           cited.name == person->character->role->name;
  }
  const Entity* thing = town_.entities.Find(name);
  return thing != nullptr && (cited.name == name || cited.name == thing->kind);
}

bool QuestGuide::IsTarget(Value name, const QuestStep& step) const {
  return absl::c_any_of(step.targets,
                        [&](const Cited& target) { return Is(name, target); });
}

bool QuestGuide::IsAtTarget(Vec3 position, const QuestStep& step,
                            double metres) const {
  return absl::c_any_of(town_.entities.all(), [&](const Entity* thing) {
    const bool is_location = thing->type == Entity::Type::kLocation;
    return thing->GapTo(position) <= (is_location ? 0 : metres) &&
           IsTarget(thing->name, step);
  });
}

Value QuestGuide::GiverOf(const Quest& quest) const {
  for (const Person& person : people_.all()) {
    if (Is(person.name, quest.giver)) return person.name;
  }
  return {};
}

std::vector<QuestGuide::Place> QuestGuide::OpenPlaces() {
  std::vector<Place> places;
  for (Attempt& attempt : attempts_) {
    for (const size_t index : attempt.OpenSteps()) {
      places.push_back({&attempt, index});
    }
  }
  return places;
}

v1::VisitorProgress QuestGuide::Belongings() const {
  v1::VisitorProgress progress;
  for (const auto& feature : town_.features.all()) {
    feature->Describe(visitor_, progress);
  }
  return progress;
}

bool QuestGuide::Has(Value good) const {
  const v1::VisitorProgress progress = Belongings();
  return absl::c_any_of(progress.bag(), [&](const v1::BagItem& item) {
    return town_.names.Find(item.good()) == good;
  });
}

// --- What they do ---

void QuestGuide::Click(const Entity& thing) {
  for (const Place& place : OpenPlaces()) {
    if (place.step().kind == QuestStep::Kind::kClick &&
        IsTarget(thing.name, place.step())) {
      place.state().is_met = true;
      Advance(*place.attempt, Value());
    }
  }
}

void QuestGuide::Note(const notice::BagChanged& change) {
  const auto kind =
      change.is_gain ? QuestStep::Kind::kGet : QuestStep::Kind::kBring;
  std::vector<Attempt*> moved;
  for (Attempt& attempt : attempts_) {
    const std::vector<QuestStep>& steps = attempt.quest->steps;
    if (attempt.is_finished) continue;
    if (absl::c_any_of(steps, [&](const QuestStep& step) {
          return step.good.name == change.good;
        })) {
      attempt.spent += change.paid;
    }
    const std::vector<Attempt::Status> statuses = attempt.Statuses();
    for (size_t i = 0; i < steps.size(); ++i) {
      if (steps[i].kind == kind && steps[i].good.name == change.good &&
          !attempt.steps[i].is_met &&
          statuses[i] != Attempt::Status::kLeftOut &&
          (change.is_gain || IsTarget(change.other, steps[i]))) {
        attempt.steps[i].is_met = true;
        moved.push_back(&attempt);
        break;
      }
    }
  }
  const bool is_by_agent = people_.Find(change.other) != nullptr;
  for (Attempt* attempt : moved) {
    Advance(*attempt, is_by_agent ? change.other : Value());
  }
}

void QuestGuide::Note(const notice::RolePlayed& played) {
  for (const Place& place : OpenPlaces()) {
    if (place.step().scene.name != played.scene) continue;
    place.state().is_met = true;
    Advance(*place.attempt, Value());
  }
}

void QuestGuide::Watch(Vec3 position, absl::Duration passed) {
  const std::vector<Place> places = OpenPlaces();
  if (!places.empty()) places[0].attempt->time += passed;
  for (const Place& place : places) {
    const QuestStep& step = place.step();
    if (step.kind == QuestStep::Kind::kReach) {
      place.state().is_met |= IsAtTarget(position, step, kReachedMetres);
    } else if (step.kind == QuestStep::Kind::kScene &&
               town_.clock.now() >= next_call_ &&
               IsAtTarget(position, step, kWaitingMetres)) {
      next_call_ = town_.clock.now() + kCallInterval;
      town_.features.Notify(notice::SceneWanted{step.scene.name});
    }
  }
  // An edit of the quest may have left one with no open step.
  std::vector<Attempt*> all;
  for (Attempt& attempt : attempts_) all.push_back(&attempt);
  for (Attempt* attempt : all) Advance(*attempt, Value());
}

void QuestGuide::Leave() {
  for (const Place& place : OpenPlaces()) place.state().is_told = false;
}

// --- Moving on ---

void QuestGuide::Start(const Quest& quest, Value speaker) {
  Attempt& attempt = attempts_.emplace_front(quest);
  town_.Emit(speaker, events::kQuestStarted,
             town_.Spell("Start", {visitor_, quest.symbol}));
  Tell(quest, speaker, quest.offer);
  if (quest.advance.money > 0) {
    Tell(quest, speaker,
         words_.Say("advance", {{"money", words_.Money(quest.advance.money)}}));
  }
  Give(quest.advance);
  Advance(attempt, speaker);
}

void QuestGuide::Advance(Attempt& attempt, Value speaker) {
  while (!attempt.is_finished) {
    const std::vector<size_t> open = attempt.OpenSteps();
    if (open.empty()) return Finish(attempt, speaker);
    const auto met = absl::c_find_if(open, [&](size_t index) {
      const QuestStep& step = attempt.quest->steps[index];
      return attempt.steps[index].is_met ||
             (step.kind == QuestStep::Kind::kGet && Has(step.good.name));
    });
    if (met == open.end()) return TellTasks(attempt, speaker);
    Complete({&attempt, *met}, speaker);
  }
}

void QuestGuide::Complete(const Place& place, Value speaker) {
  Attempt& attempt = *place.attempt;
  const QuestStep& step = place.step();
  place.state().is_met = place.state().is_done = true;
  attempt.time_of_last_step = attempt.time;
  attempt.hints_since_last_step = 0;
  attempts_.splice(attempts_.begin(), attempts_,
                   absl::c_find_if(attempts_, [&](const Attempt& one) {
                     return &one == &attempt;
                   }));
  town_
      .Emit(Value(), events::kStepDone,
            town_.Spell("Step", {visitor_, attempt.quest->symbol}))
      .set_reason(step.name);
  // The market or the marking has had its say of the others.
  const bool is_silent =
      step.good.name.is_none() && step.kind != QuestStep::Kind::kQuestion;
  Tell(*attempt.quest, speaker,
       step.reply.empty() && is_silent ? words_.Say("step_done") : step.reply);
  Give(step.reward);
  // They are reminded of what is left, but not between the goods of one gift.
  if (step.kind == QuestStep::Kind::kBring) return;
  for (const size_t index : attempt.OpenSteps()) {
    attempt.steps[index].is_told = false;
  }
}

void QuestGuide::TellTasks(Attempt& attempt, Value speaker) {
  const Quest& quest = *attempt.quest;
  std::vector<std::string> tasks;
  absl::flat_hash_set<size_t> choices;
  std::string question;
  for (const size_t index : attempt.OpenSteps()) {
    const QuestStep& step = quest.steps[index];
    Attempt::Step& state = attempt.steps[index];
    if (std::exchange(state.is_told, true)) continue;
    choices.insert(step.choice);
    const bool can_ask = step.targets.empty() || !state.asker.is_none() ||
                         IsTarget(speaker, step);
    if (step.kind == QuestStep::Kind::kQuestion && can_ask &&
        question.empty()) {
      if (state.asker.is_none()) {
        state.asker = speaker.is_none() ? GiverOf(quest) : speaker;
      }
      question = QuestionOf(step);
    } else {
      tasks.push_back(step.task);
    }
  }
  if (tasks.size() == 1) {
    Tell(quest, speaker, words_.Say("next", {{"task", tasks[0]}}));
  } else if (!tasks.empty()) {
    Tell(quest, speaker,
         words_.Say(choices.size() == 1 ? "next_choice" : "next_of_several",
                    {{"tasks", absl::StrJoin(tasks, " ")}}));
  }
  Tell(quest, speaker, question);
}

void QuestGuide::Finish(Attempt& attempt, Value speaker) {
  const Quest& quest = *attempt.quest;
  attempt.is_finished = true;
  attempt.time_of_last_step = attempt.time;
  town_.Emit(GiverOf(quest), events::kQuestFinished,
             town_.Spell("Finish", {visitor_, quest.symbol}));
  Tell(quest, speaker, quest.thanks);
  if (quest.budget) {
    Tell(quest, speaker,
         words_.Say(attempt.IsOverBudget() ? "over_budget" : "within_budget",
                    {{"money", words_.Money(attempt.spent - *quest.budget)}}));
  }
  const Attempt::Tally tally = attempt.Count();
  Tell(quest, speaker,
       words_.Say("finished", {{"title", quest.title},
                               {"score", absl::StrCat(tally.score)},
                               {"top", absl::StrCat(tally.top_score)}}));
  if (quest.reward.empty()) return;
  std::vector<std::string> items;
  if (quest.reward.money > 0) items.push_back(words_.Money(quest.reward.money));
  for (const Value good : quest.reward.goods) {
    items.push_back(town_.Wording(good));
  }
  Tell(quest, speaker, words_.Say("reward", {{"reward", words_.List(items)}}));
  Give(quest.reward);
}

void QuestGuide::MakeUpLoss(const Place& place, Value speaker) {
  const Quest& quest = *place.attempt->quest;
  const Value good = place.step().good.name;
  if (good.is_none() || Has(good)) return;
  bool was_given = absl::c_linear_search(quest.advance.goods, good);
  for (size_t i = 0; i < quest.steps.size(); ++i) {
    was_given |= place.attempt->steps[i].is_done &&
                 absl::c_linear_search(quest.steps[i].reward.goods, good);
  }
  if (was_given) {
    Give({.goods = {good}});
    return Tell(quest, speaker,
                words_.Say("replacement", {{"good", town_.Wording(good)}}));
  }
  const double before = Belongings().money();
  town_.features.Notify(notice::Grant{.visitor = visitor_, .enough_for = good});
  if (const double more = Belongings().money() - before; more > 0) {
    Tell(quest, speaker, words_.Say("loan", {{"money", words_.Money(more)}}));
  }
}

void QuestGuide::Give(const Reward& reward) const {
  if (reward.empty()) return;
  town_.features.Notify(notice::Grant{visitor_, reward.money, reward.goods});
}

// --- Telling ---

std::vector<std::string> QuestGuide::Choices(const QuestStep& step) const {
  return ChoicesFor(step.quiz, town_.names.Spell(visitor_));
}

std::string QuestGuide::QuestionOf(const QuestStep& step) const {
  std::vector<std::string> choices = Choices(step);
  for (size_t i = 0; i < choices.size(); ++i) {
    choices[i] =
        words_.Say("choice", {{"letter", LetterOf(i)}, {"choice", choices[i]}});
  }
  if (choices.empty()) return step.quiz.question;
  return words_.Say("question", {{"question", step.quiz.question},
                                 {"choices", absl::StrJoin(choices, ", ")}});
}

void QuestGuide::Tell(const Quest& quest, Value speaker,
                      std::string text) const {
  if (text.empty()) return;
  town_.features.Notify(notice::Aside{
      speaker.is_none() ? GiverOf(quest) : speaker, visitor_, std::move(text)});
}

void QuestGuide::Describe(v1::VisitorProgress& progress) const {
  bool is_current = true;
  for (const Attempt& attempt : attempts_) {
    const Attempt::Tally tally = attempt.Count();
    v1::QuestProgress& row = *progress.add_quests();
    row.set_quest(attempt.quest->name);
    row.set_title(attempt.quest->title);
    row.set_finished(attempt.is_finished);
    row.set_steps_done(tally.steps_done);
    row.set_steps(tally.steps);
    row.set_score(tally.score);
    row.set_top_score(tally.top_score);
    row.set_hints(tally.hints);
    row.set_seconds(absl::ToDoubleSeconds(attempt.time));
    row.set_stuck(is_current && attempt.IsStuck());
    is_current &= attempt.is_finished;
    for (const size_t index : attempt.OpenSteps()) {
      const QuestStep& step = attempt.quest->steps[index];
      v1::OpenStep& open = *row.add_open_steps();
      open.set_name(step.name);
      open.set_asked(!attempt.steps[index].asker.is_none());
      open.set_task(open.asked() ? step.quiz.question : step.task);
      if (!open.asked()) continue;
      for (std::string& choice : Choices(step)) {
        open.add_choices(std::move(choice));
      }
    }
  }
}

}  // namespace agora::agents
