// An agent's reserves, drained by its build and by what it is doing.

#ifndef AGORA_AGENTS_PERSON_PHYSIOLOGY_H_
#define AGORA_AGENTS_PERSON_PHYSIOLOGY_H_

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "agents/person/need.h"
#include "agents/scenario/scenario.h"
#include "base/random.h"

namespace agora::agents {

// The scenario and the character must outlive it.
class Physiology {
 public:
  // InvalidArgument, with the formula's place, unless every need's formulas
  // give this character sensible numbers.
  static absl::Status Check(const Scenario& scenario,
                            const Character& character);

  // A standing body, whose reserves are drawn from within their comfort zones.
  // The character has passed Check().
  Physiology(const Scenario& scenario, const Character& character,
             Random& random);

  // For a new body in a region that is not new: its reserves start at `now`.
  void StartAt(Moment now);

  // In the order of the scenario's needs.
  const std::vector<Need>& needs() const { return needs_; }
  // Null if the scenario has no such need.
  const Need* FindNeed(Value name) const;

  const Activity& activity() const { return *activity_; }
  void SetActivity(const Activity& activity, Moment now);

  // Rises whenever a reserve is set, or its flow changes.
  uint32_t revision() const { return revision_; }

  // Adds what the activity gives, with `it` as its argument. Changes nothing,
  // and names the formula, if one of them has no number for that argument.
  absl::Status Gain(const Activity& activity, Value it, Moment now);

  // For `hours` that the clock has just skipped, as if they had been lived. The
  // need that was `pursued`, and any that would have called meanwhile, are met:
  // wholly if that was a night's length.
  void LiveThrough(double hours, Value pursued, Moment now, Random& random);

  void SetFraction(int need, double fraction, Moment now);

  // A trait, a fact about its build, a need's intensity or a reserve's amount;
  // none for any other key.
  Value Property(Value key, Moment now) const;

 private:
  Physiology(const Scenario& scenario, const Character& character)
      : scenario_(&scenario),
        character_(&character),
        activity_(&scenario.activities[kStanding]) {}

  // NaN unless the formula gives a number.
  double Compute(const Formula& formula, Moment now, Value it = {}) const;
  Flow FlowOf(const Activity& activity, int need, Moment now);
  absl::Status NoNumber(const Formula& formula) const;
  Thresholds ThresholdsFor(const NeedSpec& spec) const;
  absl::Status CheckNeed(const NeedSpec& spec) const;

  const Scenario* scenario_;
  const Character* character_;
  const Activity* activity_;
  std::vector<Need> needs_;
  uint32_t revision_ = 0;
  // By activity and then by need, the amount of each flow that has been worked
  // out and can never change. NaN for the rest.
  std::vector<double> amounts_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_PERSON_PHYSIOLOGY_H_
