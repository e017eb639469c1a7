// Watches a town live, and makes its report (docs/page.md).
//
//   Recorder recorder(*plan.scenario, run);
//   run.watcher = &recorder;
//   FastForward(plan, run);
//   std::string html = ReportPage(recorder.report(), files);

#ifndef AGORA_BRIDGE_AUTHORING_RECORDER_H_
#define AGORA_BRIDGE_AUTHORING_RECORDER_H_

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/time/time.h"
#include "bridge/authoring/coverage.h"
#include "bridge/authoring/fast_forward.h"
#include "bridge/authoring/lives.h"
#include "bridge/authoring/report.pb.h"
#include "bridge/authoring/stories.h"
#include "bridge/authoring/tallies.h"

namespace agora::bridge {

// Its memory does not grow with the length of the run.
class Recorder : public TownWatcher {
 public:
  // Borrows `scenario`.
  Recorder(const agents::Scenario* scenario, const FastForwardOptions& run);

  absl::Duration NextLook() const override;
  void Look(EmbeddedRun& town, absl::Span<const v1::Event> events) override;

  // Complete once the run is over.
  page::Report& report() { return report_; }

 private:
  struct Cell {
    uint32_t walking = 0;
    uint32_t standing = 0;
  };

  void Begin(EmbeddedRun& town);
  void TakeFailure(const v1::Event& event, const agents::Inspector& inspector);
  void CountHeads(const EmbeddedRegion& body);
  void End(EmbeddedRun& town);

  const agents::Scenario* const scenario_;
  const absl::Duration length_;
  const absl::Duration curve_step_;
  const absl::Duration heat_step_;
  absl::Duration next_curve_;
  absl::Duration next_heat_;

  page::Report report_;
  Parties parties_;
  // Of the agents, objects and locations that the town began with.
  NameSet names_;
  // The id of the decision behind each agent's goal.
  absl::flat_hash_map<std::string, uint32_t> decisions_;
  std::optional<Lives> lives_;
  Trade trade_{&parties_};
  Failures failures_{&names_};
  Queues queues_;
  Stories stories_;
  Coverage coverage_;
  // By the metre east and north.
  std::map<std::pair<int, int>, Cell> heat_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_AUTHORING_RECORDER_H_
