#include "agents/script/runner.h"

#include <bitset>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "agents/script/call.h"
#include "agents/script/frame.h"
#include "planner/search.h"

namespace agora::agents {
namespace {

using planner::Script;
using planner::Statement;

// A variable that is first bound in a block is unbound again after it. So each
// round of a loop can find or receive something new.
class Scope {
 public:
  explicit Scope(Frame& frame) : frame_(frame) {
    for (size_t slot = 0; slot < frame.bindings.size(); ++slot) {
      outer_[slot] = !frame.bindings[slot].is_none();
    }
  }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  ~Scope() {
    for (size_t slot = 0; slot < frame_.bindings.size(); ++slot) {
      if (!outer_[slot]) frame_.bindings[slot] = Value();
    }
  }

 private:
  Frame& frame_;
  std::bitset<planner::kMaxVariables> outer_;
};

absl::Status At(const Statement& statement, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(statement.location.FileAndLine(), ": ",
                                      status.message())};
}

absl::Status CountStep(Actor& actor, const Statement& statement) {
  actor.statement = &statement;
  if (++actor.steps <= kStepBudget)
    return At(statement, actor.view.CheckBudget());
  return At(statement, absl::ResourceExhaustedError(absl::StrCat(
                           "ran ", kStepBudget, " steps without waiting")));
}

Routine RunBlock(Frame& frame, const Script& script);

Routine RunIf(Frame& frame, const Statement& statement) {
  const Scope scope(frame);
  const bool holds = frame.Solve(statement.expression);
  const Script& branch = holds ? statement.body : statement.otherwise;
  co_return co_await RunBlock(frame, branch);
}

Routine RunWhile(Frame& frame, const Statement& statement) {
  while (!frame.returned) {
    CO_RETURN_IF_ERROR(CountStep(frame.actor, statement));
    const Scope scope(frame);
    if (!frame.Solve(statement.expression)) break;
    CO_RETURN_IF_ERROR(co_await RunBlock(frame, statement.body));
  }
  co_return absl::OkStatus();
}

Routine RunRepeat(Frame& frame, const Statement& statement) {
  const Value times = frame.Evaluate(statement.expression);
  if (!times.is_number()) {
    co_return At(statement,
                 absl::FailedPreconditionError(absl::StrCat(
                     frame.Source(statement.expression), " is no number")));
  }
  for (int64_t round = 1;
       static_cast<double>(round) <= times.number() && !frame.returned;
       ++round) {
    CO_RETURN_IF_ERROR(CountStep(frame.actor, statement));
    const Scope scope(frame);
    CO_RETURN_IF_ERROR(co_await RunBlock(frame, statement.body));
  }
  co_return absl::OkStatus();
}

Routine RunSet(Frame& frame, const Statement& statement) {
  const absl::StatusOr<Value> value = frame.Require(statement.expression);
  if (value.ok()) frame.bindings[statement.slot] = *value;
  co_return At(statement, value.status());
}

Routine RunCall(Frame& frame, const Statement& statement) {
  if (frame.actor.person.doing.size() > kMaxCallDepth) {
    co_return At(statement,
                 absl::ResourceExhaustedError(absl::StrCat(
                     "calls are nested over ", kMaxCallDepth, " deep")));
  }
  planner::GroundTask callee;
  callee.definition = statement.callee;
  for (const planner::Expression& item : statement.items) {
    const absl::StatusOr<Value> argument = frame.Require(item);
    CO_RETURN_IF_ERROR(At(statement, argument.status()));
    callee.arguments.push_back(*argument);
  }
  co_return co_await Run(frame.actor, std::move(callee));
}

Routine RunCommand(Frame& frame, const Statement& statement) {
  Call call(frame, frame.actor.town.scenario->instructions.at(&statement));
  absl::Status status = call.Prepare();
  if (status.ok()) status = co_await call.instruction.verb(call);
  co_return At(statement, status);
}

Routine RunStatement(Frame& frame, const Statement& statement) {
  switch (statement.kind) {
    case Statement::Kind::kIf:
      return RunIf(frame, statement);
    case Statement::Kind::kWhile:
      return RunWhile(frame, statement);
    case Statement::Kind::kRepeat:
      return RunRepeat(frame, statement);
    case Statement::Kind::kSet:
      return RunSet(frame, statement);
    case Statement::Kind::kCall:
      return RunCall(frame, statement);
    case Statement::Kind::kCommand:
      break;
  }
  return RunCommand(frame, statement);
}

Routine RunBlock(Frame& frame, const Script& script) {
  for (const Statement& statement : script) {
    CO_RETURN_IF_ERROR(CountStep(frame.actor, statement));
    absl::Status status = co_await RunStatement(frame, statement);
    CO_RETURN_IF_ERROR(At(statement, frame.actor.view.CheckBudget()));
    // A command's `else` has no scope of its own, so that it can bind the
    // variable that the command failed to.
    if (!status.ok() && statement.has_else &&
        statement.kind != Statement::Kind::kIf) {
      status = co_await RunBlock(frame, statement.otherwise);
    }
    if (!status.ok() || frame.returned) co_return status;
  }
  co_return absl::OkStatus();
}

absl::Status Unmet(const Actor& actor, const planner::GroundTask& action) {
  return absl::FailedPreconditionError(absl::StrCat(
      action.definition->location.FileAndLine(), ": ", actor.town.Spell(action),
      " requires ",
      planner::UnmetRequirement(actor.town.scenario->domain, action,
                                actor.person.name, actor.view)
          .value_or("luck")));
}

}  // namespace

Routine Run(Actor& actor, planner::GroundTask task) {
  const planner::Definition& definition = *task.definition;
  Frame frame = {actor};
  frame.bindings.assign(task.arguments.begin(), task.arguments.end());
  frame.bindings.resize(definition.variables.size());

  actor.person.doing.push_back(&definition);
  actor.variables.push_back(&frame.bindings);
  const absl::Cleanup end = [&, animations = actor.animations.size()] {
    actor.person.doing.pop_back();
    actor.variables.pop_back();
    actor.statement = nullptr;
    if (!definition.is_action()) return;
    actor.KeepAnimations(animations);
    actor.busy.reset();
  };
  if (definition.is_plan())
    co_return co_await RunBlock(frame, definition.script);

  actor.Emit(events::kActionStarted, actor.town.Spell(task));
  const bool is_possible = frame.Solve(definition.precondition);
  absl::Status status = actor.view.CheckBudget();
  if (status.ok() && !is_possible) status = Unmet(actor, task);
  if (status.ok()) status = co_await RunBlock(frame, definition.script);
  actor
      .Emit(status.ok() ? events::kActionDone : events::kActionFailed,
            actor.town.Spell(task))
      .set_reason(std::string(status.message()));
  co_return status;
}

}  // namespace agora::agents
