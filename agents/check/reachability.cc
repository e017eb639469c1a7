#include "agents/check/reachability.h"

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/scenario/occasional.h"
#include "planner/budgeted_world.h"
#include "planner/evaluate.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

using planner::Definition;
using planner::Expression;
using planner::Statement;

// Beyond so many calls for one character, any other is taken to work.
constexpr size_t kMostCalls = 20'000;
constexpr int kDeepest = 400;
constexpr size_t kMostTriesNamed = 3;
// A longer explanation leaves out what is nested in it.
constexpr size_t kLongestObstacleBytes = 240;

bool MayBePositive(const Formula& formula) {
  const Expression& amount = formula.expression;
  return !amount.is_constant() || amount.value.number() > 0;
}

}  // namespace

// The solving of one condition.
struct Reachability::Attempt {
  planner::BudgetedWorld facts;
  // The parts that had no solution, with the ways in which each was tried.
  std::map<const Expression*, std::set<std::string>> lacks;
  bool gave_up = false;
};

Reachability::Reachability(const Scenario& scenario, const Outline& outline)
    : scenario_(scenario),
      symbols_(scenario.symbols()),
      common_facts_(scenario.domain.facts()) {
  facts_.set_base(common_facts_);
  const Vocabulary& words = scenario.words;
  for (const auto& [symbol, computed] : words.facts) {
    if (computed.fact != Fact::kType && computed.fact != Fact::kKind &&
        computed.fact != Fact::kRole && computed.fact != Fact::kCanUse) {
      changing_.insert(symbol);
    }
  }
  changing_.insert({words.activity, words.effort, words.motive});
  changing_.insert(words.feature_properties.begin(),
                   words.feature_properties.end());
  for (const NeedSpec& need : scenario.needs) {
    changing_.insert({need.name, need.reserve});
  }
  for (const Outline::Writing& fact : outline.writings) {
    if (fact.is_stated) continue;
    const std::vector<Expression>& parts = fact.name->operands;
    changing_.insert(parts[0].value);
    if (parts.size() == 2) changing_.insert(parts[1].value);
  }

  for (const PlannedThing& thing : scenario.world->objects) {
    AddObject(thing, words.object);
  }
  for (const PlannedThing& thing : scenario.world->locations) {
    AddObject(thing, words.location);
  }
  for (const auto& thing : scenario.settings.Get<OccasionalKinds>().examples) {
    AddObject(thing, words.object);
  }
  // One of each good may be made, and a visitor may come.
  for (const Good& good : scenario.goods) {
    AddThing(good.name, good.name, words.object);
  }
  AddThing(words.visitor, words.visitor, words.visitor);
  for (const Character& other : scenario.cast) {
    AddThing(other.name, words.npc, words.npc);
    for (const auto& [key, value] : other.properties) {
      common_facts_.Set({other.name, key}, value);
    }
    if (other.role == nullptr) continue;
    common_facts_.Set({symbols_.Find("Role"), other.name, other.role->name});
  }
}

void Reachability::Become(const Character& character) {
  character_ = &character;
  known_.clear();
  facts_.Clear();
  const Value can_use = symbols_.Find("CanUse");
  for (const auto& [rules, thing, spot] : kept_spots_) {
    if (!rules->Admits(character.role->name, spot)) continue;
    facts_.Set({can_use, thing, spot}, Value::Truth(true));
  }
}

void Reachability::AddThing(Value name, Value kind, Value type) {
  common_facts_.Set({symbols_.Find("Kind"), name, kind});
  common_facts_.Set({symbols_.Find("Type"), name, type});
}

void Reachability::AddObject(const PlannedThing& thing, Value type) {
  const Value name = symbols_.Intern(thing.name);
  const Value kind = symbols_.Intern(thing.kind);
  AddThing(name, kind, type);
  scenario_.domain.facts().Match(
      {kind, Value()}, [&](planner::NameView property, Value value) {
        if (!common_facts_.Lookup({name, property[1]}).is_none()) return;
        common_facts_.Set({name, property[1]}, value);
      });
  const Installation* rules = FindNamed(scenario_.installations, kind);
  for (const PlannedSpot& planned : thing.spots) {
    const Value spot = symbols_.Intern(planned.name);
    if (rules == nullptr) {
      common_facts_.Set({symbols_.Find("CanUse"), name, spot});
    } else {
      kept_spots_.push_back({rules, name, spot});
    }
  }
}

std::set<int> Reachability::FilledBy(const Activity& activity) {
  std::set<int> needs;
  for (const auto& [need, flow] : activity.hourly) {
    if (MayBePositive(flow.amount)) needs.insert(need);
  }
  for (const auto& [need, amount] : activity.gives) {
    if (MayBePositive(amount)) needs.insert(need);
  }
  return needs;
}

bool Reachability::IsFixed(const Expression& expression) const {
  bool is_fixed = true;
  planner::ForEachPart(expression, [&](const Expression& name) {
    if (!name.is_name()) return;
    const std::vector<Expression>& parts = name.operands;
    const bool is_property = parts.size() == 2 && parts[1].is_symbol();
    // A director can put any triple into a memory.
    const bool is_memory =
        parts.size() == 3 && !scenario_.words.facts.contains(parts[0].value);
    is_fixed &= !is_memory && (is_property || parts[0].is_symbol()) &&
                !(is_property && changing_.contains(parts[1].value)) &&
                !(parts[0].is_symbol() && changing_.contains(parts[0].value));
  });
  return is_fixed;
}

// A variable without a value may be one whose value is only unknown here. A
// fact or an equation then tries every value, but other conditions would fail.
bool Reachability::CanSolve(const Expression& condition,
                            const Values& bindings) const {
  int unknowns = 0;
  planner::ForEachPart(condition, [&](const Expression& part) {
    if (part.is_variable() && bindings[part.slot].is_none()) ++unknowns;
  });
  const auto is_term = [](const Expression& side) {
    return side.kind <= Expression::Kind::kName;
  };
  const bool is_plain_equation = condition.kind == Expression::Kind::kEqual &&
                                 absl::c_all_of(condition.operands, is_term);
  return IsFixed(condition) && (unknowns == 0 || condition.is_name() ||
                                (unknowns == 1 && is_plain_equation));
}

std::optional<std::string> Reachability::Solve(const Expression& condition,
                                               const SourceLocation& where,
                                               Values& bindings,
                                               absl::FunctionRef<void()> next) {
  if (too_wide_.contains(&condition)) return std::nullopt;
  Attempt attempt = {planner::BudgetedWorld(facts_)};
  const bool is_solved =
      SolveAll(condition.conjuncts(), bindings, next, attempt);
  if (attempt.facts.ran_out()) too_wide_.emplace(&condition, where);
  if (attempt.facts.ran_out() || attempt.gave_up) return std::nullopt;
  if (is_solved) return "";
  const auto& [furthest, tries] = *attempt.lacks.rbegin();
  return "needs " + (tries.size() <= kMostTriesNamed
                         ? absl::StrJoin(tries, " or ")
                         : ToString(*furthest, symbols_, bindings,
                                    character_->name, facts_));
}

bool Reachability::SolveAll(absl::Span<const Expression> conditions,
                            Values& bindings, absl::FunctionRef<void()> next,
                            Attempt& attempt) {
  --steps_left_;
  attempt.gave_up |=
      is_spent() || depth_ >= kDeepest || !attempt.facts.TryOneMore();
  if (attempt.gave_up) return true;
  ++depth_;
  const absl::Cleanup leave = [&] { --depth_; };
  if (conditions.empty()) {
    next();
    return true;
  }
  const Expression& first = conditions[0];
  const auto rest = conditions.subspan(1);
  if (!CanSolve(first, bindings))
    return SolveAll(rest, bindings, next, attempt);
  bool is_solved = false;
  planner::ForEachSolution(
      first, absl::MakeSpan(bindings), character_->name, attempt.facts,
      [&] { is_solved |= SolveAll(rest, bindings, next, attempt); });
  if (!is_solved && attempt.lacks[&first].size() <= kMostTriesNamed) {
    attempt.lacks[&first].insert(
        ToString(first, symbols_, bindings, character_->name, facts_));
  }
  return is_solved;
}

Reachability::Outcome Reachability::Anything() const {
  Outcome anything;
  for (int need = 0; std::cmp_less(need, scenario_.needs.size()); ++need) {
    anything.fills.insert(need);
  }
  return anything;
}

Reachability::Outcome Reachability::Of(const Expression& goal) {
  return Call(scenario_.domain.Find(goal.operands[0].value),
              absl::MakeSpan(goal.operands).subspan(1),
              Values(planner::kMaxVariables));
}

Reachability::Outcome Reachability::Call(const Definition* callee,
                                         absl::Span<const Expression> arguments,
                                         const Values& bindings) {
  Values values;
  for (const Expression& argument : arguments) {
    const planner::BudgetedWorld facts(facts_);
    const Value value =
        IsFixed(argument)
            ? planner::Evaluate(argument, bindings, character_->name, facts)
            : Value();
    // With numbers unknown, a task that counts comes back to the same call.
    values.push_back(value.is_number() || facts.ran_out() ? Value() : value);
  }
  if (callee == nullptr || callee->name.empty() || known_.size() > kMostCalls) {
    return Anything();
  }
  const auto [entry, is_new] = known_.try_emplace({callee, values});
  if (is_new) {
    entry->second = Anything();
    ++depth_;
    const absl::Cleanup leave = [&] { --depth_; };
    entry->second =
        callee->is_task() ? Try(*callee, values) : TryAction(*callee, values);
  }
  return entry->second;
}

Reachability::Outcome Reachability::Try(const Definition& task,
                                        const Values& arguments) {
  Outcome best;
  std::vector<std::string> obstacles;
  for (const planner::Method& method : task.methods) {
    Outcome outcome = Try(method, arguments);
    best.fills.merge(outcome.fills);
    if (outcome.obstacle.empty()) continue;
    obstacles.push_back(absl::StrCat(method.name, " ", outcome.obstacle));
  }
  if (obstacles.size() < task.methods.size()) return best;
  if (obstacles.empty()) return {"it has no method"};
  for (std::string& obstacle : obstacles) {
    if (obstacle.size() <= kLongestObstacleBytes) continue;
    obstacle = absl::StrCat(obstacle.substr(0, obstacle.find(" (")), "...");
  }
  return {absl::StrJoin(obstacles, "; ")};
}

Reachability::Outcome Reachability::Try(const planner::Method& method,
                                        Values bindings) {
  bindings.resize(planner::kMaxVariables);
  bool is_possible = false;
  Outcome best;
  const auto lack = Solve(method.condition, method.location, bindings, [&] {
    std::set<int> fills;
    for (const planner::Subtask& subtask : method.subtasks) {
      const Definition& callee = *subtask.definition;
      Outcome step = Call(&callee, subtask.arguments, bindings);
      if (!step.obstacle.empty()) {
        best.obstacle =
            absl::StrCat("fails at ", callee.name, " (", step.obstacle, ")");
        return;
      }
      fills.merge(step.fills);
    }
    is_possible = true;
    best.fills.merge(fills);
  });
  if (!lack) return Anything();
  if (!lack->empty()) best.obstacle = *lack;
  if (is_possible) best.obstacle.clear();
  return best;
}

Reachability::Outcome Reachability::TryAction(const Definition& action,
                                              Values bindings) {
  bindings.resize(planner::kMaxVariables);
  const auto lack =
      Solve(action.precondition, action.location, bindings, [] {});
  if (!lack) return Anything();
  Outcome outcome = {*lack};
  if (!outcome.obstacle.empty()) return outcome;
  planner::ForEachStatement(action.script, [&](const Statement& statement) {
    if (statement.kind == Statement::Kind::kCall) {
      // A script may give its variables other values.
      outcome.fills.merge(Call(statement.callee, statement.items,
                               Values(planner::kMaxVariables))
                              .fills);
    } else if (const Activity* activity =
                   FindNamed(scenario_.activities, statement.verb)) {
      outcome.fills.merge(FilledBy(*activity));
    }
  });
  return outcome;
}

}  // namespace agora::agents
