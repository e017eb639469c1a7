// Keeps the names over NPCs' heads the same as in the scenario. No body can
// rename an NPC, so one whose name has changed is made again where it stands.

#ifndef AGORA_AGENTS_NAME_TAGS_H_
#define AGORA_AGENTS_NAME_TAGS_H_

#include "agents/person/people.h"
#include "agents/world/feature.h"
#include "agents/world/region_state.h"

namespace agora::agents {

// Comes after the Archive, which drops the saved places of those who are there.
class NameTags : public Feature {
 public:
  NameTags(RegionState& town, People& people) : town_(town), people_(people) {}

  void Observe(const v1::Observation& seen) override;

 private:
  RegionState& town_;
  People& people_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_NAME_TAGS_H_
