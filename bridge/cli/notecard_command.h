// `agora notecard`, which prints the settings of an Interface Unit.

#ifndef AGORA_BRIDGE_CLI_NOTECARD_COMMAND_H_
#define AGORA_BRIDGE_CLI_NOTECARD_COMMAND_H_

#include <string>

#include "absl/status/status.h"
#include "bridge/cli/access_options.h"

namespace agora::bridge {

struct NotecardOptions {
  // Where the simulator reaches the service, such as `https://example.org`.
  std::string url;
  std::string data;
  AccessOptions access;
};

absl::Status RunNotecard(const NotecardOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_NOTECARD_COMMAND_H_
