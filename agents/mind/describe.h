// An agent, as the inspector shows it.

#ifndef AGORA_AGENTS_MIND_DESCRIBE_H_
#define AGORA_AGENTS_MIND_DESCRIBE_H_

#include "agents/mind/mind.h"
#include "agora/v1/agent.pb.h"

namespace agora::agents {

// For a list: no plan, memory, queue or past, and only the needs that make
// themselves felt.
v1::Agent Summarize(const Mind& mind);

v1::Agent Describe(const Mind& mind);

v1::NeedState StateOf(Severity severity);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MIND_DESCRIBE_H_
