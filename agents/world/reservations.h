// Who has a right to which spot and which object, so that two agents never
// stand on one spot or go for one apple.
//
// An agent has one spot at most, and gives it up before it queues for another.
// No one waits for an object. So no two agents can wait on each other.

#ifndef AGORA_AGENTS_WORLD_RESERVATIONS_H_
#define AGORA_AGENTS_WORLD_RESERVATIONS_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/world/entity.h"

namespace agora::agents {

// Agents are known by their index.
class Reservations {
 public:
  bool IsTaken(const Entity& place, const Spot& spot) const;

  // The spot of `place` that the agent has, or null.
  const Spot* SpotOf(int agent, const Entity& place) const;

  // Puts an agent that has no spot at the end of the queue for one.
  void Queue(int agent, const Entity& place, Value name);

  // Gives a queuing agent a spot if more are free than there are agents ahead
  // of it: the free one that is nearest to `from`.
  const Spot* TakeTurn(int agent, const Entity& place, Vec3 from);

  // Those who have a spot of the place.
  std::vector<int> Holders(const Entity& place) const;

  // Whether someone queues for the agent's spot.
  bool IsInTheWay(int agent) const;

  // Gives up the agent's spot or its place in a queue. Returns those who are
  // still queuing there, whose turn it may now be.
  std::vector<int> Leave(int agent);

  // Whether the agent may claim the object: no other has.
  bool IsFreeFor(int agent, Value object) const;
  void Claim(int agent, Value object) { claims_[object] = agent; }
  void Release(int agent, Value object);
  void ReleaseAll(int agent);

  // An agent is putting a thing on a spot, and the region has yet to say so.
  void StartFilling(int agent, const Spot& spot);
  void EndFilling(int agent) { filling_.erase(agent); }
  bool IsBeingFilled(const Spot& spot) const;

 private:
  static constexpr int kQueuing = -1;

  struct Ticket {
    int agent = 0;
    Value name;
    // An index into the place's spots.
    int spot = kQueuing;
  };

  // By place, in the order of arrival.
  absl::flat_hash_map<Value, std::vector<Ticket>> tickets_;
  absl::flat_hash_map<int, Value> places_;
  absl::flat_hash_map<Value, int> claims_;
  absl::flat_hash_map<int, Vec3> filling_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_RESERVATIONS_H_
