// The commands of plan scripts, and how each is written (docs/pdl.md).

#ifndef AGORA_AGENTS_SCRIPT_GRAMMAR_H_
#define AGORA_AGENTS_SCRIPT_GRAMMAR_H_

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "agents/scenario/scenario.h"

namespace agora::agents {

// Fills `scenario.instructions` from the scripts of its domain. Returns
// InvalidArgument, with the place and the forms that the verb takes, for the
// first command that fits none.
absl::Status UnderstandScripts(Scenario& scenario);

// Whether `word`, in any letter case, is a built-in verb.
bool IsVerb(absl::string_view word);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCRIPT_GRAMMAR_H_
