// The region's side of a trade with a visitor, who can hold no object: a thing
// comes into the agent's hand, and is gone a moment later.
//
// The bag has changed already, so nobody waits for this, and the agent's goal
// goes on beside it. It is saved before the body hears of it. After a crash,
// a thing that is still there is removed, so none is in the bag and the region
// both.

#ifndef AGORA_AGENTS_FEATURES_TRADE_HANDS_H_
#define AGORA_AGENTS_FEATURES_TRADE_HANDS_H_

#include <list>
#include <string>

#include "agents/script/routine.h"
#include "agents/world/region_state.h"

namespace agora::agents {

class Hands : public Feature {
 public:
  // Unless `body_outlives`, nothing waits for a save.
  Hands(RegionState& town, bool body_outlives)
      : town_(town), body_outlives_(body_outlives) {}

  // A ware within the agent's reach, if more than `keep` lie there. Else none.
  Value SpareWare(Value agent, Value good, int keep) const;

  // `thing` leaves the region through the agent's hand. If it is none, one of
  // the good is made there, as if it came from the agent's store or went to it.
  void Pass(Value agent, Value good, Value thing = {});

  // One of the good appears on the altar, if that has an empty shelf.
  void Lay(Value good, const Entity& altar);

  void OnNotice(const Notice& notice) override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;
  bool IsSettled() const override { return passings_.empty(); }

 private:
  struct Passing {
    Value agent;
    Value good;
    Value thing;
    // The ids of what the agent held before, by which a thing that was made
    // just before a crash is told from those.
    Record::Texts held;
    bool is_restored = false;
    // Last, since halting it uses the members above.
    Fiber fiber;
  };

  void TakeTurn();
  void Claim(Passing& passing, Value thing);
  void Release(const Passing& passing);

  Routine Run(Passing& passing);
  Routine TakeInHand(Passing& passing);
  Routine Remove(Passing& passing);
  Routine Do(Passing& passing, v1::Command command,
             std::string* created = nullptr);
  Routine Linger(Passing& passing);
  Value StrayOf(const Passing& passing) const;

  RegionState& town_;
  const bool body_outlives_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  // Each agent does its own in this order, one at a time.
  std::list<Passing> passings_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TRADE_HANDS_H_
