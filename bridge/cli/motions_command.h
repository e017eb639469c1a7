// `agora motions`, which writes motions as files that a viewer can upload.

#ifndef AGORA_BRIDGE_CLI_MOTIONS_COMMAND_H_
#define AGORA_BRIDGE_CLI_MOTIONS_COMMAND_H_

#include <string>

#include "absl/status/status.h"

namespace agora::bridge {

struct MotionsOptions {
  std::string folder;
  // A file of motions. Empty for Agora's own.
  std::string from;
};

absl::Status RunMotions(const MotionsOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_MOTIONS_COMMAND_H_
