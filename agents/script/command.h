// Runs a command of plan scripts for a feature, which has its operands at hand.
//
//   co_await RunVerb(actor, verbs::LookAt, altar);

#ifndef AGORA_AGENTS_SCRIPT_COMMAND_H_
#define AGORA_AGENTS_SCRIPT_COMMAND_H_

#include "agents/scenario/instruction.h"
#include "agents/script/actor.h"
#include "agents/script/routine.h"

namespace agora::agents {

// `first` is the verb's THING, and `second` its next operand, if any, which is
// a number or a THING. Fails as the command would.
Routine RunVerb(Actor& actor, Verb verb, Value first, Value second = {});

// As `make`. Sets `made` as soon as the thing is there.
Routine MakeGood(Actor& actor, Value good, Value& made);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCRIPT_COMMAND_H_
