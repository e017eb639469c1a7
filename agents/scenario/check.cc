#include "agents/scenario/check.h"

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
  const auto [fact, parameters] = found->second;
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
    });
  };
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
