// The facts that one agent's conditions and searches can read: those computed
// from the region, then its own memories, then the scenario's. docs/pdl.md
// lists the computed ones.

#ifndef AGORA_AGENTS_PERSON_VIEW_H_
#define AGORA_AGENTS_PERSON_VIEW_H_

#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/time/time.h"
#include "agents/scenario/vocabulary.h"
#include "planner/budgeted_world.h"
#include "planner/value.h"
#include "planner/world.h"

namespace agora::agents {

struct Entity;
class People;
struct Person;
struct RegionState;

// Stores no facts, so it is always up to date.
class View final : public planner::World {
 public:
  View(RegionState& town, const People& people, const Person& self)
      : town_(town), people_(people), self_(self) {}

  planner::Value Lookup(planner::NameView name) const override;
  void Match(planner::NameView pattern,
             planner::FactVisitor visit) const override;
  bool TryOneMore() const override;
  std::string Describe(planner::Value handle) const override;

  // Conditions may try this many facts at one moment. Beyond that nothing
  // matches, so whoever solves one must then discard the answer.
  static constexpr int kBudget = planner::kFactBudget;
  // ResourceExhausted if the budget has run out.
  absl::Status CheckBudget() const;

  // Says why, unless `place` has such a spot and the agent's role may use it.
  absl::Status MayUse(const Entity& place, planner::Value spot) const;

 private:
  using Value = planner::Value;
  using Values = absl::InlinedVector<Value, 16>;

  const Vocabulary::Signature* Computed(planner::NameView name) const;
  Value Compute(Fact fact, Value first, Value second) const;
  Value ComputeOfThing(Fact fact, const Entity& thing, Value second) const;
  Value Property(Value owner, Value key) const;
  Value Stored(planner::NameView name) const;

  // The values worth trying in the place of an unbound parameter.
  Values FirstCandidates(Fact fact, Value second) const;
  Values SecondCandidates(Fact fact, Value first) const;
  void MatchOfFeature(planner::NameView pattern,
                      planner::FactVisitor visit) const;
  void MatchComputed(Fact fact, planner::NameView pattern,
                     planner::FactVisitor visit) const;

  RegionState& town_;
  const People& people_;
  const Person& self_;
  mutable int facts_tried_ = 0;
  mutable absl::Duration tried_at_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_PERSON_VIEW_H_
