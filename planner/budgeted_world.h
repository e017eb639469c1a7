// Another world's facts, of which conditions may try only so many.
//
//   const BudgetedWorld world(facts);
//   const bool holds = Solve(condition, bindings, self, world);
//   RETURN_IF_ERROR(world.CheckBudget());

#ifndef AGORA_PLANNER_BUDGETED_WORLD_H_
#define AGORA_PLANNER_BUDGETED_WORLD_H_

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "planner/value.h"
#include "planner/world.h"

namespace agora::planner {

// How many facts PDL may try at one moment.
inline constexpr int kFactBudget = 200'000;

// Borrows `base`. Not thread-safe.
class BudgetedWorld : public World {
 public:
  explicit BudgetedWorld(const World& base, int64_t budget = kFactBudget)
      : base_(base), budget_(budget) {}

  Value Lookup(NameView name) const override { return base_.Lookup(name); }

  void Match(NameView pattern, FactVisitor visit) const override {
    if (!TryOneMore()) return;
    base_.Match(pattern, [&](NameView name, Value value) {
      if (TryOneMore()) visit(name, value);
    });
  }

  bool TryOneMore() const override { return ++tried_ <= budget_; }

  bool ran_out() const { return tried_ > budget_; }
  void Refill() const { tried_ = 0; }

  // ResourceExhausted if it ran out.
  absl::Status CheckBudget() const {
    if (!ran_out()) return absl::OkStatus();
    return absl::ResourceExhaustedError(absl::StrCat(
        "conditions tried over ", budget_, " facts without an answer"));
  }

 private:
  const World& base_;
  const int64_t budget_;
  mutable int64_t tried_ = 0;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_BUDGETED_WORLD_H_
