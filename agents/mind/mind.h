// An agent's controller: it gets itself a body, then turns motives into goals,
// goals into plans and plans into deeds.

#ifndef AGORA_AGENTS_MIND_MIND_H_
#define AGORA_AGENTS_MIND_MIND_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "agents/mind/decision_log.h"
#include "agents/mind/motives.h"
#include "agents/script/actor.h"
#include "planner/plan.h"
#include "planner/search.h"

namespace agora::agents {

// Runs an agent in the place of its own motives.
class Pilot {
 public:
  virtual ~Pilot() = default;

  // Called at each of the agent's turns while it has a body, and returns when
  // the next is due. The actor's fiber is the pilot's to start and resume; it
  // is halted if the body goes. RegionState::Wake() brings a turn forward.
  virtual absl::Duration TakeTurn() = 0;

  // The agent is about to be removed, or its scenario replaced. The fiber has
  // been halted, and the mind has let go of the pilot.
  virtual void Dismiss(const absl::Status& why) = 0;
};

class Mind {
 public:
  // What the minds of one region have in common.
  struct Shared {
    MotiveSources sources;
    // Lent to each in turn, so that planning allocates little.
    planner::Search search;
    // Borrowed. Null where no one can ask why.
    DecisionLog* log = nullptr;
  };

  // All must outlive it.
  Mind(RegionState& town, People& people, Person& person, Shared& shared);
  ~Mind() { actor_.fiber.Halt(); }

  // Does what there is to do now, and puts its next turn on the agenda. A turn
  // too many does no harm.
  void TakeTurn();

  // Borrows `pilot`, who takes over as soon as nothing is changing hands. Null
  // halts what the last pilot started, and gives the agent its own life back: a
  // pilot who trades waits until the actor is no longer `committed`.
  void SetPilot(Pilot* pilot);
  Pilot* pilot() const { return pilot_; }

  // Drops whatever the agent is doing and dismisses its pilot, before it is
  // removed or its scenario replaced.
  void Stop(const absl::Status& why);

  // Drops the goal, or the pilot's action, if it has to do with any of this: at
  // once, or as soon as nothing is changing hands.
  void Forget(const notice::Forgetting& forgetting);

  // Interrupts its goal, if any, at the next turn at which nothing is changing
  // hands. `reason` must outlive the mind.
  void DropGoal(const char* reason) {
    if (goal_) abandons_ = reason;
  }

  // Drops the first of the assigned goals, of which there must be one, so that
  // the next is due at once. FailedPrecondition while it has goods changing
  // hands.
  absl::Status CancelFirstAssigned();

  // Plans for a task and follows the plan, planning again when that fails.
  Routine Achieve(planner::GroundTask task);

  // The plan that the agent would find now, which it does not take up.
  // NotFound says why there is none.
  absl::StatusOr<planner::Plan> Imagine(const planner::GroundTask& task,
                                        planner::Trace* trace = nullptr);

  // A motive's tasks, of which the first is next, and its name.
  std::vector<planner::GroundTask> TasksFor(const Motive& motive) const;
  Value NameOf(const Motive& motive) const;

  Actor& actor() { return actor_; }
  const Actor& actor() const { return actor_; }
  const Motives& motives() const { return motives_; }

  // Null where no one can ask why.
  DecisionLog::Diary* diary() const;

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
    // Has no definition if its source has no tasks.
    planner::GroundTask task;
    // For a need, how intense it was.
    double intensity = 0;
  };

  bool HasBody() const;
  bool HandOver();
  void TakeBack();
  void Decide();
  void ConsiderInterruption();
  bool IsHopeless(const Motive& motive);
  absl::Duration NextTurn() const;

  void Begin(const Motive& motive, const std::string& interrupted = "");
  void Finish(const absl::Status& status);
  void Interrupt(const std::string& reason);
  void Abandon();
  void Tidy();
  void Conclude(EventKind outcome, absl::string_view reason) const;
  std::string Reason(const Motive& motive) const;

  Routine Appear();
  Routine MakePlan(const planner::GroundTask& task);
  Routine FollowPlan();

  Shared& shared_;
  std::optional<Goal> goal_;
  // No goal begins before this, so that one which ends at once cannot spin.
  absl::Duration next_goal_time_;
  std::vector<planner::GroundTask> plan_;
  size_t step_ = 0;
  Pilot* pilot_ = nullptr;
  // Whether the fiber is the pilot's.
  bool handed_over_ = false;
  // Why there is something left to drop, or null.
  const char* abandons_ = nullptr;
  Actor actor_;
  Motives motives_{actor_, shared_.sources};
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MIND_MIND_H_
