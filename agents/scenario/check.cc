#include "agents/scenario/check.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

using planner::Expression;

absl::Status CheckFact(const Expression& name, const SourceLocation& where,
                       const Scenario& scenario) {
  const auto found = scenario.words.facts.find(name.operands[0].value);
  if (found == scenario.words.facts.end()) return absl::OkStatus();
  const auto [fact, parameters] = found->second;
  const auto mistake = [&](absl::string_view expected) {
    return ErrorAt(where,
                   absl::StrCat("expected ", expected, " in `",
                                ToString(name, scenario.symbols()), "`"));
  };
  if (name.operands.size() - 1 != parameters) {
    return mistake(absl::StrCat(parameters, " parameter(s)"));
  }
  if ((fact == Fact::kSated || fact == Fact::kPressing) &&
      name.operands[1].is_constant() &&
      FindNamed(scenario.needs, name.operands[1].value) == nullptr) {
    return mistake("one of the scenario's needs");
  }
  return absl::OkStatus();
}

absl::Status Check(const Expression& expression, const SourceLocation& where,
                   const Scenario& scenario) {
  if (expression.is_name())
    RETURN_IF_ERROR(CheckFact(expression, where, scenario));
  for (const Expression& operand : expression.operands) {
    RETURN_IF_ERROR(Check(operand, where, scenario));
  }
  return absl::OkStatus();
}

absl::Status Check(const planner::Script& script, const Scenario& scenario) {
  for (const planner::Statement& statement : script) {
    RETURN_IF_ERROR(Check(statement.expression, statement.location, scenario));
    for (const Expression& item : statement.items) {
      RETURN_IF_ERROR(Check(item, statement.location, scenario));
    }
    RETURN_IF_ERROR(Check(statement.body, scenario));
    RETURN_IF_ERROR(Check(statement.otherwise, scenario));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckConditions(const Scenario& scenario) {
  for (const auto& definition : scenario.domain.definitions()) {
    for (const planner::Method& method : definition->methods) {
      RETURN_IF_ERROR(Check(method.condition, method.location, scenario));
    }
    RETURN_IF_ERROR(
        Check(definition->precondition, definition->location, scenario));
    RETURN_IF_ERROR(Check(definition->script, scenario));
  }
  return absl::OkStatus();
}

absl::Status CheckWorld(const Scenario& scenario) {
  for (const std::vector<PlannedThing>* things :
       {&scenario.world->objects, &scenario.world->locations}) {
    for (const PlannedThing& thing : *things) {
      if (FindNamed(scenario.cast, scenario.symbols().Find(thing.name)) !=
          nullptr) {
        return ErrorAt(thing.where,
                       absl::StrCat("expected a name of its own: `", thing.name,
                                    "` is in the cast"));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace agora::agents
