#include "planner/hddl/solve.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/random.h"
#include "base/status_macros.h"
#include "planner/budgeted_world.h"
#include "planner/hash.h"
#include "planner/hddl/compiler.h"
#include "planner/hddl/explanation.h"
#include "planner/hddl/goal_pass.h"
#include "planner/hddl/plan_writer.h"
#include "planner/hddl/reader.h"
#include "planner/search.h"

namespace agora::planner::hddl {
namespace {

constexpr int64_t kStepsPerTurn = 2'000'000;
constexpr int64_t kStepsPerShortAttempt = 20'000;
// What one step may try, which a `forall` effect must also hold in memory.
constexpr int64_t kFactsPerMebibyte = 2000;

// Ends a step whose quantifiers would go on for ever. Only a step that outlasts
// a whole refill is stopped, which spares counting anew at each.
class StepBudget final : public BudgetedWorld {
 public:
  StepBudget(const World& base, const Search& search, Limits limits)
      : BudgetedWorld(base, kFactsPerMebibyte * limits.mebibytes),
        search_(search) {}

  bool TryOneMore() const override {
    if (ran_out()) return false;
    if (BudgetedWorld::TryOneMore()) return true;
    if (std::exchange(refilled_in_, search_.steps()) == search_.steps()) {
      return false;
    }
    Refill();
    return true;
  }

 private:
  const Search& search_;
  mutable int64_t refilled_in_ = -1;
};

absl::Status OutOfMemory(absl::string_view what, Limits limits) {
  return absl::ResourceExhaustedError(
      absl::StrCat(what, " needs over ", limits.mebibytes,
                   " MiB of memory; there may still be a plan, which "
                   "--max-memory allows for"));
}

// Each word or list is a Sexp, which is moved once.
size_t BytesToRead(const File& file) {
  size_t items = 0;
  bool in_word = false;
  for (const char byte : file.text) {
    const bool was_in_word = std::exchange(
        in_word, !absl::ascii_isspace(byte) && byte != '(' && byte != ')');
    if (byte == '(' || (in_word && !was_in_word)) ++items;
  }
  return items * 2 * sizeof(Sexp);
}

// The same facts, matched in an order that the seed decides.
class ShuffledWorld final : public World {
 public:
  ShuffledWorld(const World& base, uint64_t seed) : base_(base), seed_(seed) {}

  Value Lookup(NameView name) const override { return base_.Lookup(name); }

  void Match(NameView pattern, FactVisitor visit) const override {
    facts_.clear();
    base_.Match(pattern, [&](NameView name, Value value) {
      facts_.push_back({Mix(seed_, name), {name.begin(), name.end()}, value});
    });
    std::sort(facts_.begin(), facts_.end(),
              [](const Fact& a, const Fact& b) { return a.rank < b.rank; });
    for (const Fact& fact : facts_) visit(fact.name, fact.value);
  }

 private:
  struct Fact {
    uint64_t rank;
    Name name;
    Value value;
  };

  const World& base_;
  uint64_t seed_;
  mutable std::vector<Fact> facts_;
};

// One early wrong choice can cost a depth-first search for ever. So the search
// that is complete takes turns with short attempts, each in another order.
class Portfolio {
 public:
  // `hasty` is the same problem, with a goal that may lose plans.
  Portfolio(const CompiledProblem& exact, const CompiledProblem& hasty,
            Limits limits, std::ostream& out)
      : exact_(exact),
        hasty_(hasty),
        complete_(exact.domain),
        attempt_(hasty.domain),
        limits_(limits),
        steps_left_(limits.steps),
        out_(out) {
    const size_t bytes = limits.mebibytes * kMebibyte;
    attempt_.LimitMemory(bytes / 8);
    complete_.LimitMemory(bytes - (bytes / 8));
  }

  absl::Status Run() {
    if (&hasty_ != &exact_ &&
        Attempt(hasty_.domain.facts(), kStepsPerTurn / 10)) {
      return absl::OkStatus();
    }
    complete_.Start({exact_.root}, Value(), /*seed=*/0);
    while (steps_left_ > 0) {
      const StepBudget world(exact_.domain.facts(), complete_, limits_);
      const Outcome outcome = Spend(complete_, world, kStepsPerTurn);
      if (world.ran_out()) {
        return absl::ResourceExhaustedError(
            absl::StrCat("a condition or an effect tries over ",
                         kFactsPerMebibyte * limits_.mebibytes,
                         " facts at once; give its `forall` or `exists` fewer "
                         "variables, or raise --max-memory"));
      }
      if (outcome == Outcome::kNoPlan) {
        return absl::NotFoundError("no plan: " +
                                   Explain(exact_, complete_.failure()));
      }
      if (outcome == Outcome::kFound) WritePlan(exact_, complete_.plan(), out_);
      if (outcome == Outcome::kFound || AttemptsTurn()) return absl::OkStatus();
      if (complete_.IsOutOfMemory()) return OutOfMemory("the search", limits_);
    }
    return absl::ResourceExhaustedError(absl::StrCat(
        "the search ran out of steps after ", limits_.steps,
        "; there may still be a plan, which --max-steps allows for"));
  }

 private:
  // The lengths go 1, 2, 1, 4, 1, 2, 1, 8, so that none takes all the time.
  bool AttemptsTurn() {
    const int64_t end = std::max<int64_t>(0, steps_left_ - kStepsPerTurn);
    while (steps_left_ > end && !attempts_are_stuck_) {
      ++attempts_;
      const int64_t length = attempts_ & -attempts_;
      if (Attempt(
              ShuffledWorld(hasty_.domain.facts(), Random(attempts_).Next()),
              length * kStepsPerShortAttempt)) {
        return true;
      }
    }
    return false;
  }

  bool Attempt(const World& facts, int64_t steps) {
    const StepBudget world(facts, attempt_, limits_);
    attempt_.Start({hasty_.root}, Value(), /*seed=*/0);
    const Outcome outcome = Spend(attempt_, world, steps);
    attempts_are_stuck_ = world.ran_out();
    if (outcome != Outcome::kFound || world.ran_out()) return false;
    WritePlan(hasty_, attempt_.plan(), out_);
    return true;
  }

  Outcome Spend(Search& search, const World& world, int64_t steps) {
    const int64_t before = search.steps();
    const Outcome outcome = search.Run(world, std::min(steps, steps_left_));
    steps_left_ -= search.steps() - before;
    return outcome;
  }

  const CompiledProblem& exact_;
  const CompiledProblem& hasty_;
  Search complete_;
  Search attempt_;
  const Limits limits_;
  int64_t steps_left_;
  bool attempts_are_stuck_ = false;
  int64_t attempts_ = 0;
  std::ostream& out_;
};

}  // namespace

absl::Status Solve(const File& domain, const File& problem, Limits limits,
                   std::ostream& out) {
  if (BytesToRead(domain) + BytesToRead(problem) >
      limits.mebibytes * kMebibyte) {
    return OutOfMemory("reading the files", limits);
  }
  ASSIGN_OR_RETURN(Problem first, ReadProblem(domain, problem));
  const bool may_lose_plans = PlaceGoal(first, Deadline::kOwnTask);
  const CompiledProblem hasty = Compile(std::move(first));
  if (!may_lose_plans) return Portfolio(hasty, hasty, limits, out).Run();

  ASSIGN_OR_RETURN(Problem second, ReadProblem(domain, problem));
  PlaceGoal(second, Deadline::kLastChance);
  return Portfolio(Compile(std::move(second)), hasty, limits, out).Run();
}

}  // namespace agora::planner::hddl
