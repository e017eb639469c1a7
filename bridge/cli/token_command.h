// `agora token`, which prints a service's tokens.

#ifndef AGORA_BRIDGE_CLI_TOKEN_COMMAND_H_
#define AGORA_BRIDGE_CLI_TOKEN_COMMAND_H_

#include <string>

#include "absl/status/status.h"
#include "bridge/cli/access_options.h"

namespace agora::bridge {

// All but `right` are as the service has them.
struct TokenOptions {
  // The name of the one right to print; empty for all, with links to the page.
  std::string right;
  AccessOptions access;
  std::string data;
  std::string http = "127.0.0.1:8080";
};

// Makes the tokens first, if `data` is a folder that keeps none.
absl::Status RunToken(const TokenOptions& options);

// The tokens to print. Fails if there are none, and no folder to make them in.
absl::StatusOr<Tokens> FindOrMakeTokens(const AccessOptions& access,
                                        const std::string& data);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_TOKEN_COMMAND_H_
