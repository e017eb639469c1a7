// One visitor's way through one quest.

#ifndef AGORA_AGENTS_FEATURES_QUESTS_ATTEMPT_H_
#define AGORA_AGENTS_FEATURES_QUESTS_ATTEMPT_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/time/time.h"
#include "agents/scenario/quest.h"
#include "agents/world/names.h"
#include "agents/world/record.h"

namespace agora::agents {

struct Attempt {
  enum class Status : uint8_t { kWaiting, kOpen, kDone, kLeftOut };

  struct Step {
    // The visitor has done it, which for a good may be before its turn.
    bool is_met = false;
    bool is_done = false;
    // They have been told that it is open.
    bool is_told = false;
    int hints = 0;
    int wrong_answers = 0;
    // Who has put the question, if anyone has.
    Value asker;
  };

  // Of the steps that the visitor has done or is sure to meet.
  struct Tally {
    int steps_done = 0;
    int steps = 0;
    int score = 0;
    int top_score = 0;
    int hints = 0;
  };

  explicit Attempt(const Quest& its_quest)
      : quest(&its_quest), steps(its_quest.steps.size()) {}

  // Steps are known by their names, so a record outlasts an edit of the quest.
  static Attempt FromRecord(const Quest& quest, const Record& record,
                            const Names& names);
  Record ToRecord(const Names& names) const;

  // By step.
  std::vector<Status> Statuses() const;
  std::vector<size_t> OpenSteps() const;
  Tally Count() const;
  bool IsStuck() const;
  bool IsOverBudget() const { return quest->budget && spent > *quest->budget; }

  const Quest* quest;
  // As the quest's.
  std::vector<Step> steps;
  bool is_finished = false;
  // On the goods that its steps name.
  double spent = 0;
  absl::Duration time;
  absl::Duration time_of_last_step;
  int hints_since_last_step = 0;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_QUESTS_ATTEMPT_H_
