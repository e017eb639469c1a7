#include "agents/check/outline.h"

#include <utility>

#include "absl/types/span.h"
#include "agents/scenario/expectations.h"
#include "agents/script/grammar.h"
#include "agents/script/verbs.h"

namespace agora::agents {
namespace {

using planner::Definition;
using planner::Expression;
using planner::Statement;

class Outliner {
 public:
  using Place = Outline::Place;

  explicit Outliner(const ScenarioDraft& draft)
      : draft_(draft), scenario_(*draft.scenario) {}

  Outline Run() && {
    for (const planner::StatedFact& fact : draft_.facts) {
      outline_.writings.push_back({&fact.assignment.name,
                                   &fact.assignment.value,
                                   {fact.where},
                                   /*is_stated=*/true});
    }
    for (const auto& definition : scenario_.domain.definitions()) {
      AddDefinition(*definition);
    }
    for (const FeatureExpression& one : scenario_.feature_expressions) Add(one);
    AddGoals();
    if (scenario_.expectations != nullptr) AddExpectations();
    return std::move(outline_);
  }

 private:
  void Read(const Expression& expression, const Place& place) {
    outline_.readings.push_back({&expression, place});
  }

  void Call(const Definition* callee, absl::Span<const Expression> arguments,
            const Place& place) {
    int index = 0;
    for (const Expression& argument : arguments) {
      Read(argument, place);
      outline_.arguments.push_back({&argument, callee, index++, place});
    }
  }

  // For a call that is written as a composed name.
  void Call(const Expression& name, const Place& place) {
    if (!name.is_name()) return;
    Call(scenario_.domain.Find(name.operands[0].value),
         absl::MakeSpan(name.operands).subspan(1), place);
  }

  void AddDefinition(const Definition& definition) {
    for (const planner::Method& method : definition.methods) {
      Place place = {method.location, &definition, &method};
      if (method.weight) Read(*method.weight, place);
      Read(method.condition, place);
      Read(method.cost, place);
      for (const planner::Subtask& subtask : method.subtasks) {
        place.where = subtask.location;
        Call(subtask.definition, subtask.arguments, place);
      }
    }
    const Place place = {definition.location, &definition, &definition};
    Read(definition.precondition, place);
    for (const planner::Effect& effect : definition.effects) {
      outline_.writings.push_back({&effect.name, &effect.value, place});
      Read(effect.value, place);
    }
    AddScript(definition.script, place);
  }

  void AddScript(const planner::Script& script, Place place) {
    for (const Statement& statement : script) {
      place.where = statement.location;
      Read(statement.expression, place);
      if (statement.kind == Statement::Kind::kCall) {
        Call(statement.callee, statement.items, place);
      } else if (scenario_.instructions.contains(&statement)) {
        AddCommand(scenario_.instructions.at(&statement), place);
      }
      Place branch = place;
      branch.in_branch = true;
      AddScript(statement.body,
                statement.kind == Statement::Kind::kIf ? branch : place);
      AddScript(statement.otherwise, branch);
    }
  }

  void AddCommand(const Instruction& command, const Place& place) {
    const std::vector<absl::string_view> placeholders =
        PlaceholdersOf(command, scenario_);
    for (size_t i = 0; i < placeholders.size(); ++i) {
      for (const Expression& item : command.operands[i].items) {
        if (placeholders[i] == "FACT") {
          if (item.is_name())
            outline_.writings.push_back({&item, nullptr, place});
        } else if (command.operands[i].type != Operand::Type::kTriple) {
          Read(item, place);
          outline_.operands.push_back({&item, placeholders[i], place});
        } else if (command.verb == verbs::Remember ||
                   command.verb == verbs::Tell) {
          outline_.writings.push_back({&item, nullptr, place});
        } else if (command.verb == verbs::Recall) {
          Read(item, place);
        }
      }
    }
  }

  void Add(const FeatureExpression& one) {
    const Place place = {.where = one.where, .scope = one.scope};
    switch (one.use) {
      case FeatureExpression::Use::kRead:
        return Read(*one.expression, place);
      case FeatureExpression::Use::kCall:
        return Call(*one.expression, place);
      case FeatureExpression::Use::kRemember:
        return outline_.writings.push_back({one.expression, nullptr, place});
      case FeatureExpression::Use::kSpot:
        return outline_.operands.push_back({one.expression, "SPOT", place});
      case FeatureExpression::Use::kThing:
        return outline_.operands.push_back({one.expression, "THING", place});
    }
  }

  void AddGoals() {
    for (const NeedSpec& need : scenario_.needs) {
      Call(need.goal.expression, {need.goal.where});
    }
    for (const Role& role : scenario_.roles) {
      if (role.work) Call(role.work->expression, {role.work->where});
      if (role.idle) Call(role.idle->expression, {role.idle->where});
    }
  }

  void AddExpectations() {
    for (const Expectation& expected : scenario_.expectations->all) {
      for (const auto* formula :
           {&expected.condition, &expected.out_of_condition}) {
        if (!*formula) continue;
        Read((*formula)->expression,
             {.where = (*formula)->where, .scope = formula});
      }
    }
  }

  const ScenarioDraft& draft_;
  const Scenario& scenario_;
  Outline outline_;
};

}  // namespace

Outline Outline::Of(const ScenarioDraft& draft) {
  return Outliner(draft).Run();
}

}  // namespace agora::agents
