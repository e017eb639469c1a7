// An agent's decisions, for people to read.

#ifndef AGORA_BRIDGE_SERVICE_EXPLANATION_H_
#define AGORA_BRIDGE_SERVICE_EXPLANATION_H_

#include <string>

#include "agora/v1/agent.pb.h"

namespace agora::bridge {

// Several lines, each with its newline. docs/api.md has an example.
std::string Explanation(const v1::Decision& decision);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_EXPLANATION_H_
