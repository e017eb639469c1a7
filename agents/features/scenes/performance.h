// One playing of a scene: who is in it and how far it has come. Its players'
// routines (playing.h) do the steps, and Direct() says when to go on.

#ifndef AGORA_AGENTS_FEATURES_SCENES_PERFORMANCE_H_
#define AGORA_AGENTS_FEATURES_SCENES_PERFORMANCE_H_

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "agents/features/scenes/scene.h"
#include "agents/script/speech.h"

namespace agora::agents {

class Performance {
 public:
  static constexpr int kGathering = -1;

  struct Player {
    Value agent;
    int part = 0;
    // The last step that it has done its share of; kGathering once it is there.
    int done = kGathering - 1;
    // The place at which it has taken up its position.
    Value at;
    // It has put down what it carried.
    bool has_given = false;
    // Since when it has been about something else.
    std::optional<absl::Duration> away_since;
  };

  // How those who set off together keep their order.
  struct March {
    Vec3 start;
    // When the first is to pass the start.
    absl::Duration time;
    double metres_per_second = 0;
  };

  // Whether an agent is in no scene.
  using IsFree = absl::FunctionRef<bool(Value agent)>;

  // It is to begin at `due`, or as soon after it as its players are there.
  Performance(RegionState& town, Population& population, const Scene& scene,
              int district, absl::Duration due);

  // Fills the parts that are open. FailedPrecondition, saying what is lacking,
  // if it cannot be played; Unavailable if that may be for now only.
  absl::Status Cast(IsFree is_free);

  // Draws the values of the scene's `when`, once it is cast. False if that does
  // not hold.
  bool MeetsCondition();

  // Moves on as far as it can. To be called every few seconds, and when a
  // player has done a step.
  void Direct(IsFree is_free);

  // Ends it before its time.
  void Cancel(absl::string_view reason);

  void Drop(Value agent);
  void Forget(const notice::Forgetting& forgetting);

  const Scene& scene() const { return scene_; }
  int district() const { return district_; }
  absl::Duration due() const { return due_; }
  bool is_over() const { return is_over_; }
  int step() const { return step_; }
  const std::vector<Player>& players() const { return players_; }

  // --- For the players ---

  // Null if the agent is not, or no longer, in it.
  Player* Find(Value agent);
  // Where the player is to be. Null if the region lacks it.
  const Entity* PlaceOf(const Player& player) const;
  // The player's own position there.
  Vec3 MarkOf(const Player& player, const Entity& place) const;
  // How many go before the player in this step.
  int PlaceInLine(const Player& player) const;
  const std::optional<March>& march() const { return march_; }
  // The first who plays a part, or none.
  Value PlayerOf(int part) const;
  // The parts' players, and the values of `when`.
  Blanks blanks() const;
  // True for only one player in each step, who speaks for them all.
  bool TakeLead() { return !std::exchange(is_led_, true); }

  // --- Saving ---

  void Save(Records& records) const;
  // False if the scene has been rewritten so that it cannot go on.
  bool Restore(const Record& record);
  void RestoreGuest(Value visitor, const Record& record);

 private:
  std::vector<const Person*> Candidates(const Scene::Part& part,
                                        IsFree is_free) const;
  int CountOf(int part) const;
  bool IsPresent(const Player& player) const;
  void ReplaceTheAbsent(IsFree is_free);
  bool HasGathered() const;
  bool IsStepDone();
  void BeginStep(int step);
  void PlanMarch();
  void CountGuests();
  void End(EventKind outcome, absl::string_view reason);
  v1::Event& Emit(EventKind kind) const;
  void WakePlayers() const;
  std::string Outline() const;

  RegionState& town_;
  Population& population_;
  const Scene& scene_;
  const int district_;
  const absl::Duration due_;
  // In the order of their parts.
  std::vector<Player> players_;
  Blanks drawn_;
  int step_ = kGathering;
  // The steps that were passed over for their `when`.
  std::vector<int> skipped_;
  absl::Duration step_start_;
  // When the first had done this step.
  std::optional<absl::Duration> first_done_;
  bool is_led_ = false;
  bool is_over_ = false;
  std::optional<March> march_;
  // Visitors, with the number of steps for which each has stood by.
  std::map<Value, int> guests_;
  std::vector<Value> bystanders_;
};

// Between two who walk in line.
inline constexpr double kLineGapMetres = 1.8;

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SCENES_PERFORMANCE_H_
