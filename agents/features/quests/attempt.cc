#include "agents/features/quests/attempt.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"

namespace agora::agents {
namespace {

constexpr absl::Duration kStuckAfter = absl::Minutes(5);
constexpr int kStuckAfterHints = 3;
// A record that changed with every second would be written as often.
constexpr absl::Duration kSavedTimeStep = absl::Seconds(15);

bool IsOver(Attempt::Status status) {
  return status == Attempt::Status::kDone ||
         status == Attempt::Status::kLeftOut;
}

std::string FieldOf(const QuestStep& step, absl::string_view what) {
  return absl::StrCat(what, ":", step.name);
}

}  // namespace

std::vector<Attempt::Status> Attempt::Statuses() const {
  using Ending = QuestStep::Condition::Ending;
  std::vector<bool> is_chosen(steps.size());
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].is_done) is_chosen[quest->steps[i].choice] = true;
  }
  std::vector<Status> all;
  const auto is_over = [&](size_t step) { return IsOver(all[step]); };
  const auto holds = [&](const QuestStep::Condition& condition) {
    const Step& earlier = steps[condition.step];
    return earlier.is_done && (condition.ending == Ending::kDone ||
                               (earlier.wrong_answers == 0) ==
                                   (condition.ending == Ending::kRight));
  };
  for (const QuestStep& step : quest->steps) {
    Status status = Status::kOpen;
    if (steps[all.size()].is_done) {
      status = Status::kDone;
    } else if (!absl::c_all_of(step.after, is_over) ||
               (step.condition && !is_over(step.condition->step))) {
      status = Status::kWaiting;
    } else if (is_chosen[step.choice] ||
               (step.condition && !holds(*step.condition))) {
      status = Status::kLeftOut;
    }
    all.push_back(is_finished && !IsOver(status) ? Status::kLeftOut : status);
  }
  return all;
}

std::vector<size_t> Attempt::OpenSteps() const {
  const std::vector<Status> statuses = Statuses();
  std::vector<size_t> open;
  for (size_t i = 0; i < statuses.size(); ++i) {
    if (statuses[i] == Status::kOpen) open.push_back(i);
  }
  return open;
}

Attempt::Tally Attempt::Count() const {
  const std::vector<Status> statuses = Statuses();
  Tally tally;
  for (size_t i = 0; i < steps.size(); ++i) {
    const QuestStep& step = quest->steps[i];
    tally.hints += steps[i].hints;
    const bool is_ahead = statuses[i] == Status::kOpen ||
                          (statuses[i] == Status::kWaiting && !step.condition);
    if (!steps[i].is_done && !(is_ahead && step.choice == i)) continue;
    ++tally.steps;
    tally.top_score += step.points;
    if (!steps[i].is_done) continue;
    ++tally.steps_done;
    if (steps[i].wrong_answers >= step.quiz.tries) continue;
    // A right answer is worth something, however late.
    tally.score += std::max(std::min(step.points, 1),
                            step.points - steps[i].wrong_answers);
  }
  if (quest->budget) {
    tally.top_score += Quest::kBudgetPoints;
    if (is_finished && !IsOverBudget()) tally.score += Quest::kBudgetPoints;
  }
  return tally;
}

bool Attempt::IsStuck() const {
  return !is_finished && (time - time_of_last_step >= kStuckAfter ||
                          hints_since_last_step >= kStuckAfterHints);
}

Record Attempt::ToRecord(const Names& names) const {
  Record record;
  const auto put = [&](const std::string& field, double number) {
    if (number != 0) record.fields[field] = number;
  };
  const absl::Duration idle =
      absl::Floor(time - time_of_last_step, kSavedTimeStep);
  put("finished", is_finished ? 1 : 0);
  put("spent", spent);
  put("seconds", absl::ToDoubleSeconds(time_of_last_step + idle));
  put("seconds_at_last_step", absl::ToDoubleSeconds(time_of_last_step));
  put("hints_since_last_step", hints_since_last_step);
  for (size_t i = 0; i < steps.size(); ++i) {
    const QuestStep& step = quest->steps[i];
    put(FieldOf(step, "met"), steps[i].is_met ? 1 : 0);
    put(FieldOf(step, "done"), steps[i].is_done ? 1 : 0);
    put(FieldOf(step, "hints"), steps[i].hints);
    put(FieldOf(step, "wrong"), steps[i].wrong_answers);
    if (steps[i].asker.is_none()) continue;
    record.fields[FieldOf(step, "asker")] = names.Spell(steps[i].asker);
  }
  return record;
}

Attempt Attempt::FromRecord(const Quest& quest, const Record& record,
                            const Names& names) {
  const auto whole = [&](const std::string& field) {
    return static_cast<int>(record.Get<double>(field));
  };
  Attempt attempt(quest);
  attempt.is_finished = whole("finished") != 0;
  attempt.spent = record.Get<double>("spent");
  attempt.time = absl::Seconds(record.Get<double>("seconds"));
  attempt.time_of_last_step =
      absl::Seconds(record.Get<double>("seconds_at_last_step"));
  attempt.hints_since_last_step = whole("hints_since_last_step");
  for (size_t i = 0; i < attempt.steps.size(); ++i) {
    const QuestStep& step = quest.steps[i];
    attempt.steps[i] = {
        .is_met = whole(FieldOf(step, "met")) != 0,
        .is_done = whole(FieldOf(step, "done")) != 0,
        .hints = whole(FieldOf(step, "hints")),
        .wrong_answers = whole(FieldOf(step, "wrong")),
        .asker = names.Find(record.Get<std::string>(FieldOf(step, "asker")))};
  }
  return attempt;
}

}  // namespace agora::agents
