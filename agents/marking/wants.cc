#include "agents/marking/wants.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "agents/script/grammar.h"
#include "planner/budgeted_world.h"
#include "planner/evaluate.h"
#include "planner/overlay.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

using planner::Definition;
using planner::Expression;
using planner::Statement;

class WantFinder {
 public:
  WantFinder(const Character& character, const Scenario& scenario)
      : scenario_(scenario), self_(character.name) {
    facts_.set_base(scenario.domain.facts());
    for (const auto& [key, value] : character.properties) {
      facts_.Set({self_, key}, value);
    }
  }

  std::vector<Want> Of(const Expression& goal) && {
    Call(scenario_.domain.Find(goal.operands[0].value),
         absl::MakeSpan(goal.operands).subspan(1),
         Values(planner::kMaxVariables));
    return std::move(wants_);
  }

 private:
  // A variable that has no value here may have any.
  using Values = std::vector<Value>;
  // The kinds that each `Kind([x], KIND)` of one condition has asked for.
  using Kinds = std::vector<std::pair<const Expression*, Want>>;

  static constexpr size_t kMostCalls = 2000;
  static constexpr int kDeepest = 60;

  bool IsFact(const Expression& name, Fact fact) const {
    if (!name.is_name()) return false;
    const auto found = scenario_.words.facts.find(name.operands[0].value);
    return found != scenario_.words.facts.end() && found->second.fact == fact;
  }

  bool Changes(const Expression& name) const {
    const std::vector<Expression>& parts = name.operands;
    if (parts[0].is_symbol()) {
      // A signal, a memory or an effect is what no one has stated.
      bool is_stated = false;
      planner::Name pattern(parts.size());
      pattern[0] = parts[0].value;
      world_.Match(pattern, [&](auto, Value) { is_stated = true; });
      return !is_stated;
    }
    if (parts.size() != 2 || !parts[1].is_symbol()) return true;
    const Vocabulary& words = scenario_.words;
    const Value key = parts[1].value;
    return key == words.activity || key == words.effort ||
           key == words.motive ||
           absl::c_linear_search(words.feature_properties, key) ||
           absl::c_any_of(scenario_.needs, [&](const NeedSpec& need) {
             return key == need.name || key == need.reserve;
           });
  }

  // Whether the stated facts can decide it. A fact or an equation gives its
  // unknown variables their values, unless they stand for the region's things.
  bool IsDecidable(const Expression& condition, const Values& bindings) const {
    bool is_fixed = true;
    bool has_unknowns = false;
    planner::ForEachPart(condition, [&](const Expression& part) {
      has_unknowns |= part.is_variable() && bindings[part.slot].is_none();
      if (!part.is_name()) return;
      const Expression& head = part.operands[0];
      is_fixed &= !scenario_.words.facts.contains(head.value) &&
                  !(head.is_variable() && bindings[head.slot].is_none()) &&
                  !Changes(part);
    });
    const bool is_plain_equation =
        condition.kind == Expression::Kind::kEqual &&
        absl::c_all_of(condition.operands, [](const Expression& side) {
          return side.kind <= Expression::Kind::kName;
        });
    return is_fixed &&
           (!has_unknowns || condition.is_name() || is_plain_equation);
  }

  // None unless it is a symbol.
  Value SymbolOf(const Expression& expression, const Values& bindings) const {
    const Value value = planner::Evaluate(expression, bindings, self_, world_);
    return value.is_symbol() && value != Value::Truth(false) ? value : Value();
  }

  // Goods and people are not for a builder to mark.
  bool IsBuilt(Value word) const {
    return !word.is_none() && word != scenario_.words.visitor &&
           word != scenario_.words.npc &&
           FindNamed(scenario_.goods, word) == nullptr &&
           FindNamed(scenario_.cast, word) == nullptr;
  }

  void Note(const Want& want) {
    if (!absl::c_linear_search(wants_, want)) wants_.push_back(want);
  }

  void NoteNamed(Value name, Value spot) {
    if (IsBuilt(name)) Note({.name = name, .spot = spot});
  }

  // For conditions that hold, as far as can be told.
  void NoteConditions(absl::Span<const Expression> conditions,
                      const Values& bindings, Kinds& kinds) {
    for (const Expression& condition : conditions) {
      const std::vector<Expression>& parts = condition.operands;
      if (IsFact(condition, Fact::kCanUse) && parts.size() == 3) {
        NoteNamed(SymbolOf(parts[1], bindings), SymbolOf(parts[2], bindings));
      }
      if (!IsFact(condition, Fact::kKind) || parts.size() != 3 ||
          !parts[1].is_variable() || !bindings[parts[1].slot].is_none()) {
        continue;
      }
      const Value kind = SymbolOf(parts[2], bindings);
      if (!IsBuilt(kind)) continue;
      auto entry = absl::c_find_if(
          kinds, [&](const auto& each) { return each.first == &condition; });
      if (entry == kinds.end()) entry = kinds.insert(entry, {&condition, {}});
      if (!absl::c_linear_search(entry->second.kinds, kind)) {
        entry->second.kinds.push_back(kind);
      }
      for (const Expression& other : conditions) {
        if (IsFact(other, Fact::kCanUse) && other.operands.size() == 3 &&
            other.operands[1] == parts[1]) {
          entry->second.spot = SymbolOf(other.operands[2], bindings);
        }
      }
    }
  }

  void Solve(absl::Span<const Expression> conditions, Values& bindings,
             absl::FunctionRef<void()> next) {
    if (conditions.empty()) return next();
    const Expression* first = conditions.data();
    // `Stock(baker, [good]) > Count(...)` still tells which goods there are.
    if (first->is_comparison() && !IsDecidable(*first, bindings)) {
      const Expression& left = first->operands[0];
      if (left.is_name() && left.operands[0].is_symbol()) first = &left;
    }
    const auto rest = [&] { Solve(conditions.subspan(1), bindings, next); };
    if (!IsDecidable(*first, bindings)) return rest();
    planner::ForEachSolution(*first, absl::MakeSpan(bindings), self_, world_,
                             rest);
  }

  void ForEachWay(const Expression& condition, Values bindings,
                  absl::FunctionRef<void(const Values&)> go_on) {
    bindings.resize(planner::kMaxVariables);
    Kinds kinds;
    std::vector<Values> ways;
    Solve(condition.conjuncts(), bindings, [&] {
      NoteConditions(condition.conjuncts(), bindings, kinds);
      if (ways.size() < kMostCalls) ways.push_back(bindings);
    });
    for (const auto& [asker, want] : kinds) Note(want);
    for (const Values& way : ways) go_on(way);
  }

  void Call(const Definition* callee, absl::Span<const Expression> arguments,
            const Values& bindings) {
    Values values;
    for (const Expression& argument : arguments) {
      values.push_back(SymbolOf(argument, bindings));
    }
    if (callee == nullptr || depth_ == kDeepest || world_.ran_out() ||
        called_.size() == kMostCalls ||
        !called_.emplace(callee, values).second) {
      return;
    }
    ++depth_;
    if (callee->is_task()) {
      TryMethods(*callee, values);
    } else {
      ForEachWay(callee->precondition, values,
                 [&](const Values& way) { Follow(callee->script, way); });
    }
    --depth_;
  }

  void TryMethods(const Definition& task, const Values& arguments) {
    const auto first = std::ssize(wants_);
    // Where one method walks up to a thing, the others' spots are not needed.
    std::vector<Value> used_without_spot;
    for (const planner::Method& method : task.methods) {
      const size_t before = wants_.size();
      ForEachWay(method.condition, arguments, [&](const Values& way) {
        for (const planner::Subtask& subtask : method.subtasks) {
          Call(subtask.definition, subtask.arguments, way);
        }
      });
      if (wants_.size() == before + 1 && wants_.back().kinds.empty() &&
          wants_.back().spot.is_none()) {
        used_without_spot.push_back(wants_.back().name);
      }
    }
    const auto is_optional = [&](const Want& want) {
      return !want.spot.is_none() &&
             absl::c_linear_search(used_without_spot, want.name);
    };
    wants_.erase(
        std::remove_if(wants_.begin() + first, wants_.end(), is_optional),
        wants_.end());
  }

  // What a script does only under an `if`, it can do without.
  void Follow(const planner::Script& script, const Values& bindings) {
    for (const Statement& statement : script) {
      const auto command = scenario_.instructions.find(&statement);
      if (statement.kind == Statement::Kind::kCall) {
        Call(statement.callee, statement.items, bindings);
      } else if (command != scenario_.instructions.end()) {
        Follow(command->second, bindings);
      } else if (statement.kind != Statement::Kind::kIf) {
        Follow(statement.body, bindings);
      }
    }
  }

  void Follow(const Instruction& command, const Values& bindings) {
    const auto placeholders = PlaceholdersOf(command, scenario_);
    Value thing;
    Value spot;
    for (size_t i = 0; i < placeholders.size(); ++i) {
      for (const Expression& item : command.operands[i].items) {
        if (placeholders[i] == "THING") thing = SymbolOf(item, bindings);
        if (placeholders[i] == "SPOT") spot = SymbolOf(item, bindings);
        if (placeholders[i] == "CONDITION") {
          ForEachWay(item, bindings, [](const Values&) {});
        }
      }
    }
    NoteNamed(thing, spot);
  }

  const Scenario& scenario_;
  const Value self_;
  planner::Overlay facts_;
  const planner::BudgetedWorld world_{facts_};
  std::set<std::pair<const Definition*, Values>> called_;
  int depth_ = 0;
  std::vector<Want> wants_;
};

}  // namespace

std::vector<Want> WantsOf(const Formula& goal, const Character& character,
                          const Scenario& scenario) {
  if (!goal.expression.is_name()) return {};
  return WantFinder(character, scenario).Of(goal.expression);
}

}  // namespace agora::agents
