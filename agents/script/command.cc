#include "agents/script/command.h"

#include <array>

#include "absl/cleanup/cleanup.h"
#include "agents/script/call.h"
#include "agents/script/frame.h"
#include "agents/script/verbs.h"

namespace agora::agents {

using planner::Expression;

Routine RunVerb(Actor& actor, Verb verb, Value first, Value second) {
  const std::array<Expression, 2> items = {Expression::Constant(first),
                                           Expression::Constant(second)};
  Instruction instruction = {verb, std::vector<Operand>(3)};
  instruction.operands[0] = {Operand::Type::kThing, {items.data(), 1}};
  if (!second.is_none()) {
    instruction.operands[1] = {
        second.is_number() ? Operand::Type::kNumber : Operand::Type::kThing,
        {&items[1], 1}};
  }
  Frame frame = {actor};
  Call call(frame, instruction);
  CO_RETURN_IF_ERROR(call.Prepare());
  co_return co_await verb(call);
}

Routine MakeGood(Actor& actor, Value good, Value& made) {
  const std::array<Expression, 2> items = {Expression::Variable(0, Value()),
                                           Expression::Constant(good)};
  Instruction instruction = {verbs::Make, std::vector<Operand>(2)};
  instruction.operands[0] = {Operand::Type::kVariable, {items.data(), 1}};
  instruction.operands[1] = {Operand::Type::kValue, {&items[1], 1}};
  Frame frame = {actor, std::vector<Value>(1)};
  const absl::Cleanup tell = [&] { made = frame.bindings[0]; };
  Call call(frame, instruction);
  CO_RETURN_IF_ERROR(call.Prepare());
  co_return co_await verbs::Make(call);
}

}  // namespace agora::agents
