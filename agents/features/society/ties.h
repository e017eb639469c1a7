// How much each agent likes each other person. A liking starts where the
// scenario's ties put it, deeds move it, and it drifts back by a formula.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_TIES_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_TIES_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/features/society/rules.h"
#include "agents/person/people.h"
#include "agents/world/feature.h"

namespace agora::agents {

class Ties : public Feature {
 public:
  // Beyond its ties, an agent has a view of so many; the faintest makes way.
  static constexpr size_t kMaxAcquaintances = 64;

  Ties(RegionState& town, People& people);

  // From -kUtmost to kUtmost.
  double Liking(Value agent, Value other) const;

  // The nearer a liking is to the end that it moves toward, the less it moves.
  void Move(Value agent, Value other, double amount);

  void OnNotice(const Notice& notice) override;
  void DescribeFully(Value agent, v1::Agent& about) const override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  struct Bond {
    Value name;
    // Null unless the scenario ties them.
    const TieRule* rule = nullptr;
    // From the rule's liking, as it was at `time`.
    double shift = 0;
    absl::Duration time;
  };

  void Tie(const Person& person);
  const std::vector<Bond>& BondsOf(Value agent) const;
  Bond& Edit(Value agent, Value other);
  double ShiftOf(const Bond& bond) const;
  double LikingOf(const Bond& bond) const;

  RegionState& town_;
  const People& people_;
  const SocietyRules& rules_;
  // By agent.
  absl::flat_hash_map<Value, std::vector<Bond>> bonds_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_TIES_H_
