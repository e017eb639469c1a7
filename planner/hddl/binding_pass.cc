#include "planner/hddl/binding_pass.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace agora::planner::hddl {
namespace {

constexpr double kCannotBind = std::numeric_limits<double>::infinity();

void MarkTerms(NameView terms, std::vector<bool>& slots) {
  for (const Value term : terms) {
    if (IsVariable(term)) slots[term.id()] = true;
  }
}

}  // namespace

// The schedule of one method, as it is drawn up.
class Scheduler::Draft {
 public:
  Draft(const Scheduler& scheduler, const Body& body, size_t arity,
        std::vector<Requirement> requirements)
      : scheduler_(scheduler),
        body_(body),
        bound_(body.variables.size()),
        wanted_(body.variables.size()),
        waiting_(std::max<size_t>(1, body.subtasks.size())) {
    std::fill_n(bound_.begin(), arity, true);
    for (Requirement& needed : requirements) {
      waiting_[needed.first].push_back(std::move(needed));
    }
  }

  Schedule Finish() {
    WantAtStart();
    Schedule schedule(waiting_.size());
    for (size_t place = 0; place < schedule.size(); ++place) {
      std::erase_if(open_, [&](auto& needed) { return needed.last < place; });
      open_.insert(open_.end(), waiting_[place].begin(), waiting_[place].end());
      if (place < body_.subtasks.size()) {
        MarkTerms(body_.subtasks[place].arguments, wanted_);
      }
      do {
        AddTests(place, schedule[place]);
      } while (AddBinder(schedule[place]));
    }
    return schedule;
  }

 private:
  // The precondition's own variables cannot wait, since the state moves on.
  // Nor is there a better place for those that no subtask takes.
  void WantAtStart() {
    for (const Call& call : body_.subtasks) MarkTerms(call.arguments, wanted_);
    wanted_.flip();
    for (const Requirement& needed : waiting_[0]) {
      if (!needed.is_hint && needed.last == 0) {
        MarkTerms(needed.literal.terms, wanted_);
      }
    }
    for (const Expression& formula : body_.precondition.formulas) {
      MarkVariables(formula, wanted_);
    }
  }

  bool IsUnbound(Value term) const {
    return IsVariable(term) && !bound_[term.id()];
  }

  void AddTests(size_t place, std::vector<Literal>& steps) {
    std::erase_if(open_, [&](const Requirement& needed) {
      const Name& terms = needed.literal.terms;
      if (std::any_of(terms.begin(), terms.end(),
                      [&](Value term) { return IsUnbound(term); })) {
        return false;
      }
      // There is no gain in a hint just before the subtask that checks it.
      const bool idle =
          needed.is_hint && needed.last == place && place > 0 && steps.empty();
      if (!idle && !IsImplied(needed.literal)) Add(needed.literal, steps);
      return true;
    });
  }

  // Adds the best literal that binds a wanted variable, if any is unbound.
  bool AddBinder(std::vector<Literal>& steps) {
    auto best = open_.end();
    double fewest = kCannotBind;
    for (auto needed = open_.begin(); needed != open_.end(); ++needed) {
      const double candidates = Candidates(needed->literal);
      if (candidates < fewest) {
        fewest = candidates;
        best = needed;
      }
    }
    if (best == open_.end()) return false;
    MarkTerms(best->literal.terms, bound_);
    Add(best->literal, steps);
    open_.erase(best);
    return true;
  }

  void Add(const Literal& literal, std::vector<Literal>& steps) {
    steps.push_back(literal);
    if (literal.positive && scheduler_.types_.IsType(literal.predicate)) {
      known_types_[literal.terms[0]].push_back(literal.predicate);
    }
  }

  // Whether it asks for a type that its term is known to have.
  bool IsImplied(const Literal& literal) {
    const Types& types = scheduler_.types_;
    if (!literal.positive || !types.IsType(literal.predicate)) return false;
    const Value term = literal.terms[0];
    if (!IsVariable(term)) return types.Has(literal.predicate, term);
    const std::vector<Value>& known = known_types_[term];
    return std::any_of(known.begin(), known.end(), [&](Value type) {
      return types.Includes(literal.predicate, type);
    });
  }

  // A guess at the number of solutions, if the literal binds what is wanted.
  double Candidates(const Literal& literal) const {
    const Name& terms = literal.terms;
    const bool useful = std::any_of(
        terms.begin(), terms.end(),
        [&](Value term) { return IsUnbound(term) && wanted_[term.id()]; });
    if (!useful || !literal.positive) return kCannotBind;
    if (literal.is_equality()) {
      return IsUnbound(terms[0]) && IsUnbound(terms[1]) ? kCannotBind : 0;
    }
    if (scheduler_.types_.IsType(literal.predicate)) {
      // Facts that are as many are the better choice: they need no more tests.
      const size_t objects =
          scheduler_.types_.ObjectsOf(literal.predicate).size();
      return static_cast<double>(objects) + 0.5;
    }
    const auto census = scheduler_.census_.find(literal.predicate);
    if (census == scheduler_.census_.end()) return 1;
    double candidates = census->second.facts;
    for (size_t i = 0; i < terms.size(); ++i) {
      if (!IsUnbound(terms[i])) candidates /= census->second.distinct[i];
    }
    return candidates;
  }

  const Scheduler& scheduler_;
  const Body& body_;
  std::vector<bool> bound_;
  std::vector<bool> wanted_;
  std::vector<std::vector<Requirement>> waiting_;  // By their first place.
  std::vector<Requirement> open_;  // Those that hold at the present place.
  absl::flat_hash_map<Value, std::vector<Value>> known_types_;
};

Scheduler::Scheduler(const Problem& problem) : types_(problem.types) {
  // For each predicate, whether each object has been seen in each place.
  absl::flat_hash_map<Value, std::vector<bool>> seen;
  const size_t symbols = problem.symbols.size();
  problem.initial_state.ForEach([&](NameView fact, Value /*value*/) {
    const NameView objects = fact.subspan(1);
    Census& census = census_[fact[0]];
    std::vector<bool>& places = seen[fact[0]];
    if (census.facts++ == 0) {
      census.distinct.resize(objects.size());
      places.resize(objects.size() * symbols);
    }
    for (size_t i = 0; i < objects.size(); ++i) {
      auto mark = places[(i * symbols) + objects[i].id()];
      if (!mark) ++census.distinct[i];
      mark = true;
    }
  });
}

Schedule Scheduler::Arrange(const Body& body, size_t arity,
                            std::vector<Requirement> requirements) const {
  return Draft(*this, body, arity, std::move(requirements)).Finish();
}

void MarkVariables(const Expression& expression, std::vector<bool>& slots) {
  if (expression.is_variable()) slots[expression.slot] = true;
  for (const Expression& operand : expression.operands) {
    MarkVariables(operand, slots);
  }
}

}  // namespace agora::planner::hddl
