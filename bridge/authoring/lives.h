// What each agent did with its time, and how its needs fared.

#ifndef AGORA_BRIDGE_AUTHORING_LIVES_H_
#define AGORA_BRIDGE_AUTHORING_LIVES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "agents/simulation.h"
#include "bridge/authoring/report.pb.h"

namespace agora::bridge {

class Lives {
 public:
  // These keep a report of any run small enough for a browser.
  static constexpr int kMaxLives = 100;
  static constexpr size_t kMaxTimelineGoals = 150'000;

  // Adds a life to `report`, which it borrows, for each of the first agents.
  // The report has their labels.
  Lives(const agents::Simulation& simulation, page::Report* report);

  void Take(const v1::Event& event);

  // Adds a point to each curve.
  void Sample(const agents::Simulation& simulation);

  // Call it at the end of the run.
  void Finish(const agents::Simulation& simulation);

 private:
  struct Goal {
    double start;
    std::string name;
    std::string motive;
  };
  struct Subject {
    page::Life* life;
    std::optional<Goal> goal;
  };

  void EndGoal(Subject& subject, double time, const std::string& outcome);
  uint32_t WordFor(const std::string& text);

  page::Report* report_;
  absl::flat_hash_map<std::string, Subject> subjects_;
  absl::flat_hash_map<std::string, uint32_t> words_;
  size_t timeline_goals_ = 0;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_AUTHORING_LIVES_H_
