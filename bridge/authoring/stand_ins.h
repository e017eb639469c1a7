// Visitors who stand in for a class: each walks and types its way through every
// quest, at about a child's pace (docs/quests.md).

#ifndef AGORA_BRIDGE_AUTHORING_STAND_INS_H_
#define AGORA_BRIDGE_AUTHORING_STAND_INS_H_

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "absl/types/span.h"
#include "base/source.h"
#include "bridge/authoring/fast_forward.h"

namespace agora::bridge {

class StandIn;

// How one stand-in did in one quest.
struct QuestTrip {
  std::string quest;
  bool is_finished = false;
  // From setting off to find the giver.
  absl::Duration time;
  // Unless it is finished: at what it stopped and why, and the line of that.
  std::string trouble;
  SourceLocation where;
};

class StandIns : public TownWatcher {
 public:
  // Neighbours begin with different quests. `other` is borrowed and may be
  // null; it goes on watching the town too.
  StandIns(const agents::Scenario& scenario, int count, TownWatcher* other);
  ~StandIns() override;

  absl::Duration NextLook() const override;
  void Look(EmbeddedRun& town, absl::Span<const v1::Event> events) override;

  // One for each stand-in and quest.
  std::vector<QuestTrip> Trips() const;

 private:
  TownWatcher* const other_;
  std::vector<std::unique_ptr<StandIn>> all_;
  // Those that are being played.
  std::set<std::string> scenes_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_AUTHORING_STAND_INS_H_
