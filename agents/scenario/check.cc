#include "agents/scenario/check.h"

#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/scenario/toml_pdl.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

using planner::Expression;

absl::Status CheckFact(const Expression& name, const SourceLocation& where,
                       const Scenario& scenario) {
  const auto found = scenario.words.facts.find(name.operands[0].value);
  if (found == scenario.words.facts.end()) return absl::OkStatus();
  const auto& [fact, parameters, symbols] = found->second;
  const auto mistake = [&](absl::string_view expected,
                           absl::string_view suggestion = "") {
    return ErrorAt(where, absl::StrCat("expected ", expected, " in `",
                                       ToString(name, scenario.symbols()), "`",
                                       suggestion));
  };
  if (name.operands.size() - 1 != parameters) {
    return mistake(absl::StrCat(parameters, " parameter(s)"));
  }
  if ((fact == Fact::kSated || fact == Fact::kPressing) &&
      name.operands[1].is_constant() &&
      FindNamed(scenario.needs, name.operands[1].value) == nullptr) {
    return mistake(
        "one of the scenario's needs",
        DidYouMean(scenario.symbols().Spelling(name.operands[1].value),
                   NamesOf(scenario.needs, scenario)));
  }
  return absl::OkStatus();
}

// Such as `Today(marketday)`, or `Weekday() = Wensday`.
void CheckSymbol(const Expression& part, const SourceLocation& where,
                 const Scenario& scenario, Mistakes& mistakes) {
  if (!part.is_name() && !part.is_comparison()) return;
  const Expression& name = part.is_name() ? part : part.operands[0];
  const Expression& word = part.operands.back();
  if (!name.is_name() || !word.is_symbol() ||
      part.is_name() == (name.operands.size() == 1))
    return;
  const auto found = scenario.words.facts.find(name.operands[0].value);
  if (found == scenario.words.facts.end()) return;
  const std::optional<std::vector<Value>>& symbols = found->second.symbols;
  if (!symbols || absl::c_linear_search(*symbols, word.value)) return;
  std::vector<std::string> known;
  for (const Value symbol : *symbols)
    known.emplace_back(scenario.symbols().Spelling(symbol));
  const absl::string_view spelling = scenario.symbols().Spelling(word.value);
  mistakes.Add(where, absl::StrCat("`", ToString(part, scenario.symbols()),
                                   "` knows no `", spelling, "`",
                                   DidYouMean(spelling, known)));
}

void CheckFunctions(const PlannedThing& thing, const Scenario& scenario,
                    Mistakes& mistakes) {
  for (const std::string& function : thing.functions) {
    const planner::Definition* behaviour = scenario.domain.Find(function);
    if (behaviour != nullptr && behaviour->arity > 0) continue;
    mistakes.Add(thing.where,
                 absl::StrCat("`", thing.name, "` has the function `", function,
                              "`: expected a task, action or plan whose first "
                              "parameter is the object"));
  }
}

}  // namespace

void CheckConditions(const Scenario& scenario, Mistakes& mistakes) {
  const auto check = [&](const Expression& whole, const SourceLocation& where) {
    planner::ForEachPart(whole, [&](const Expression& part) {
      if (part.is_name()) mistakes.Add(CheckFact(part, where, scenario));
      CheckSymbol(part, where, scenario, mistakes);
    });
  };
  for (const FeatureExpression& one : scenario.feature_expressions) {
    if (one.kept && one.use == FeatureExpression::Use::kRead)
      check(*one.expression, one.where);
  }
  const auto check_statement = [&](const planner::Statement& statement) {
    check(statement.expression, statement.location);
    for (const Expression& item : statement.items) {
      check(item, statement.location);
    }
  };
  for (const auto& definition : scenario.domain.definitions()) {
    for (const planner::Method& method : definition->methods) {
      check(method.condition, method.location);
    }
    check(definition->precondition, definition->location);
    planner::ForEachStatement(definition->script, check_statement);
  }
}

void CheckWorld(const Scenario& scenario, Mistakes& mistakes) {
  for (const std::vector<PlannedThing>* things :
       {&scenario.world->objects, &scenario.world->locations}) {
    for (const PlannedThing& thing : *things) {
      CheckFunctions(thing, scenario, mistakes);
      if (FindNamed(scenario.cast, scenario.symbols().Find(thing.name)) !=
          nullptr) {
        mistakes.Add(thing.where, absl::StrCat("expected a name of its own: `",
                                               thing.name, "` is in the cast"));
      }
    }
  }
}

}  // namespace agora::agents
