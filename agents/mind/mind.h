// An agent's controller: it gets itself a body, then turns motives into goals,
// goals into plans and plans into deeds.

#ifndef AGORA_AGENTS_MIND_MIND_H_
#define AGORA_AGENTS_MIND_MIND_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "agents/mind/actor.h"
#include "agents/mind/motives.h"
#include "planner/plan.h"

namespace agora::agents {

class Mind {
 public:
  // Both must outlive it.
  Mind(Town& town, Person& person);
  ~Mind() { actor_.fiber.Halt(); }

  // Does what there is to do now, and puts its next turn on the agenda. A turn
  // too many does no harm.
  void TakeTurn();

  Actor& actor() { return actor_; }
  const Actor& actor() const { return actor_; }
  Motives& motives() { return motives_; }

  // What it pursues, such as `Quench()`; empty between goals.
  std::string GoalName() const;
  // Whether its goal is too urgent to stop for a visitor.
  bool in_haste() const {
    return goal_ && goal_->motive.severity >= Severity::kUrgent;
  }
  // The actions chosen for the goal, and which of them is under way.
  const std::vector<planner::GroundTask>& plan() const { return plan_; }
  size_t step() const { return step_; }

 private:
  struct Goal {
    Motive motive;
    // Has no definition when the motive is a visitor.
    planner::GroundTask task;
    // For a need, how intense it was.
    double intensity = 0;
  };

  bool HasBody() const;
  void Decide();
  void ConsiderInterruption();
  bool IsHopeless(const Motive& motive);
  absl::Duration NextTurn() const;

  void Begin(const Motive& motive);
  void Finish(const absl::Status& status);
  void Interrupt(const std::string& reason);
  void Tidy();
  planner::GroundTask TaskFor(const Motive& motive) const;
  Value NameOf(const Motive& motive) const;
  std::string Reason(const Motive& motive) const;

  Routine Appear();
  Routine Pursue();
  Routine MakePlan();
  Routine FollowPlan();

  Motives motives_;
  std::optional<Goal> goal_;
  // No goal begins before this, so that one which ends at once cannot spin.
  absl::Duration next_goal_time_;
  std::vector<planner::GroundTask> plan_;
  size_t step_ = 0;
  Actor actor_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MIND_MIND_H_
