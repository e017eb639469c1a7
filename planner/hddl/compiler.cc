#include "planner/hddl/compiler.h"

#include <cstddef>
#include <set>
#include <utility>
#include <vector>

#include "planner/hddl/binding_pass.h"
#include "planner/hddl/lift_pass.h"

namespace agora::planner::hddl {
namespace {

std::vector<std::string> VariableNames(const Body& body) {
  std::vector<std::string> names;
  names.reserve(body.variables.size());
  for (const Variable& variable : body.variables) {
    names.push_back(variable.name);
  }
  return names;
}

void NoteLaterReads(Method& method) {
  std::vector<bool> read(method.variables.size());
  for (size_t i = method.subtasks.size(); i-- > 0;) {
    Subtask& subtask = method.subtasks[i];
    subtask.read_later.emplace();
    for (size_t slot = 0; slot < read.size(); ++slot) {
      if (read[slot]) subtask.read_later->push_back(static_cast<int>(slot));
    }
    MarkVariables(subtask.guard, read);
    for (const Expression& argument : subtask.arguments) {
      MarkVariables(argument, read);
    }
  }
}

class Compiler {
 public:
  Compiler(Problem& problem, CompiledProblem& result)
      : problem_(problem),
        result_(result),
        requirements_(problem),
        scheduler_(problem) {}

  void Run() {
    for (size_t task = 0; task < problem_.tasks.size(); ++task) {
      Definition& definition = DefinitionOf(task);
      const Task& source = problem_.tasks[task];
      definition.name = source.name;
      definition.arity = static_cast<int>(source.arity());
      if (source.is_hidden) result_.hidden.insert(&definition);
      for (const Body& body : source.bodies) {
        const Schedule schedule = scheduler_.Arrange(
            body, source.arity(), requirements_.Of(task, body));
        if (source.is_action) {
          BuildAction(body, schedule, definition);
        } else {
          definition.methods.push_back(BuildMethod(body, schedule));
        }
      }
    }
    result_.root = &DefinitionOf(Problem::kRoot);
    AddTypeFacts();
  }

 private:
  Definition& DefinitionOf(size_t task) {
    return result_.domain.Declare(Value::Handle(task));
  }

  Expression Conjunction(const std::vector<Literal>& literals,
                         const Body& body) {
    Expression conjunction;
    conjunction.operands.reserve(literals.size());
    for (const Literal& literal : literals) {
      conjunction.operands.push_back(
          ToExpression(literal, body, problem_.symbols));
    }
    NoteTypes(conjunction);
    return conjunction;
  }

  Expression Precondition(const Body& body, const Schedule& schedule) {
    Expression conjunction = Conjunction(schedule[0], body);
    for (const Expression& formula : body.precondition.formulas) {
      NoteTypes(formula);
      conjunction.operands.push_back(formula);
    }
    return conjunction;
  }

  void BuildAction(const Body& body, const Schedule& schedule,
                   Definition& action) {
    action.kind = Definition::Kind::kAction;
    action.variables = VariableNames(body);
    action.precondition = Precondition(body, schedule);
    // A fact that is both deleted and added holds afterwards.
    for (const bool adding : {false, true}) {
      const auto add = [&](const Literal& effect, const Expression& condition) {
        if (effect.positive != adding) return;
        NoteTypes(condition);
        action.effects.push_back(
            {ToExpression(Literal{true, effect.predicate, effect.terms}, body,
                          problem_.symbols),
             Expression::Constant(adding ? Value::Truth(true) : Value()),
             condition});
      };
      for (const Literal& effect : body.effects) add(effect, {});
      for (const auto& [condition, effect] : body.conditional_effects) {
        add(effect, condition);
      }
    }
  }

  Method BuildMethod(const Body& body, const Schedule& schedule) {
    Method method = {.name = body.name,
                     .variables = VariableNames(body),
                     .condition = Precondition(body, schedule)};
    for (size_t place = 0; place < body.subtasks.size(); ++place) {
      Subtask& subtask = method.subtasks.emplace_back();
      subtask.definition = &DefinitionOf(body.subtasks[place].task);
      for (const Value term : body.subtasks[place].arguments) {
        subtask.arguments.push_back(ToExpression(term, body, problem_.symbols));
      }
      if (place > 0) subtask.guard = Conjunction(schedule[place], body);
    }
    NoteLaterReads(method);
    return method;
  }

  void NoteTypes(const Expression& condition) {
    if (condition.is_name()) {
      const Value predicate = condition.operands[0].value;
      if (problem_.types.IsType(predicate)) asked_types_.insert(predicate);
      return;
    }
    for (const Expression& operand : condition.operands) NoteTypes(operand);
  }

  void AddTypeFacts() {
    for (const Value type : asked_types_) {
      for (const Value object : problem_.types.ObjectsOf(type)) {
        problem_.initial_state.Set({type, object});
      }
    }
  }

  Problem& problem_;
  CompiledProblem& result_;
  Requirements requirements_;
  Scheduler scheduler_;
  std::set<Value> asked_types_;
};

}  // namespace

CompiledProblem Compile(Problem problem) {
  CompiledProblem result;
  Compiler(problem, result).Run();
  result.domain.symbols() = std::move(problem.symbols);
  result.domain.facts() = std::move(problem.initial_state);
  result.names = std::move(problem.names);
  return result;
}

}  // namespace agora::planner::hddl
