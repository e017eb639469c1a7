// What each agent knows to have happened. Learn() is the only way in, and makes
// an event of it, so all that anyone knows can be traced.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_MEMORIES_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_MEMORIES_H_

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "agents/features/society/feelings.h"
#include "agents/features/society/happening.h"

namespace agora::agents {

class Memories : public Feature {
 public:
  // When an agent knows so much, what is least worth telling makes way.
  static constexpr size_t kMaxKnown = 24;

  Memories(RegionState& town, Population& population, Ties& ties);

  // Does nothing if the agent knows it already. `source` is as in Knowledge.
  void Learn(const Person& person, const std::shared_ptr<const Happening>& what,
             Value source = {});

  // In the order in which it was learned. Some may be worth nothing by now.
  absl::Span<Knowledge> Of(Value agent);
  absl::Span<const Knowledge> Of(Value agent) const;

  // Null unless the agent knows it, or still feels something for it.
  const Knowledge* Find(Value agent, uint64_t id) const;

  // Whether the agent knows this, or the same from a later time.
  bool HasHeard(Value agent, const Happening& what) const;

  const Feelings& feelings() const { return feelings_; }

  void Observe(const v1::Observation& seen) override;
  void OnNotice(const Notice& notice) override;
  void DescribeFully(Value agent, v1::Agent& about) const override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  void Forget(absl::FunctionRef<bool(const Happening&)> is_meant);
  void RestoreKnown(Value agent, const Record& record);

  RegionState& town_;
  const People& people_;
  Feelings feelings_;
  absl::flat_hash_map<Value, std::vector<Knowledge>> known_;
  // By id, until the first snapshot: the agents' records come after these.
  std::map<uint64_t, std::shared_ptr<const Happening>> restored_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_MEMORIES_H_
