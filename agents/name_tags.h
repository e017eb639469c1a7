// Keeps the names over NPCs' heads the same as in the scenario. No body can
// rename an NPC, so one whose name has changed is made again where it stands.

#ifndef AGORA_AGENTS_NAME_TAGS_H_
#define AGORA_AGENTS_NAME_TAGS_H_

#include "absl/container/flat_hash_set.h"
#include "agents/person/people.h"
#include "agents/world/feature.h"
#include "agents/world/region_state.h"

namespace agora::agents {

// Comes after the Archive, which drops the saved places of those who are there.
class NameTags : public Feature {
 public:
  NameTags(RegionState& town, People& people) : town_(town), people_(people) {}

  void Observe(const v1::Observation& seen) override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  RegionState& town_;
  People& people_;
  // Those whose names had several words when the region was saved. Any other
  // NPC may have been given a last name by its body.
  absl::flat_hash_set<Value> had_last_name_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_NAME_TAGS_H_
