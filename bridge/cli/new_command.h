// `agora new`: writes a small working scenario.

#ifndef AGORA_BRIDGE_CLI_NEW_COMMAND_H_
#define AGORA_BRIDGE_CLI_NEW_COMMAND_H_

#include <string>

#include "absl/status/status.h"

namespace agora::bridge {

struct NewOptions {
  std::string folder;
  // One of the scenarios that come with the program.
  std::string from = "starter";
};

// Writes nothing, and returns NotFound if there is no scenario `from`, or
// AlreadyExists unless the folder is new or empty.
absl::Status RunNew(const NewOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_NEW_COMMAND_H_
