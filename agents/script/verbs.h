// What each command of a plan script does. grammar.cc gives the operands, and
// docs/pdl.md describes them for authors.

#ifndef AGORA_AGENTS_SCRIPT_VERBS_H_
#define AGORA_AGENTS_SCRIPT_VERBS_H_

#include "absl/status/statusor.h"
#include "agents/scenario/instruction.h"
#include "agents/script/routine.h"
#include "agents/space/path_finder.h"

namespace agora::agents {
struct Actor;
}

namespace agora::agents::verbs {

// moving.cc
Routine WalkTo(Call& call);
Routine WalkToSpot(Call& call);
Routine Wander(Call& call);
Routine Roam(Call& call);
Routine Follow(Call& call);
Routine LookAt(Call& call);
// No command: between goals, steps off a spot for which another queues.
Routine MakeWay(Actor& actor);
// No command: walks along a path, or fails as the search for it did.
Routine Stride(Actor& actor, absl::StatusOr<Path> path);

// acting.cc
Routine Sit(Call& call);
Routine Stand(Call& call);
Routine Animate(Call& call);
Routine StopAnimation(Call& call);
Routine Say(Call& call);
Routine Whisper(Call& call);
Routine Shout(Call& call);
Routine SpeakLines(Call& call);
Routine Touch(Call& call);
Routine Custom(Call& call);
Routine Perform(Call& call);
Routine Busy(Call& call);
Routine Wait(Call& call);

// handling.cc
Routine Take(Call& call);
Routine PutDown(Call& call);
Routine PutDownOn(Call& call);
Routine Make(Call& call);
Routine UseUp(Call& call);
Routine Claim(Call& call);
Routine Release(Call& call);

// thinking.cc
Routine Send(Call& call);
Routine Receive(Call& call);
Routine Remember(Call& call);
Routine Tell(Call& call);
Routine Recall(Call& call);
Routine Forget(Call& call);
Routine FindNearest(Call& call);
Routine FindAny(Call& call);
Routine Avoid(Call& call);
Routine Fail(Call& call);
Routine Return(Call& call);

}  // namespace agora::agents::verbs

#endif  // AGORA_AGENTS_SCRIPT_VERBS_H_
