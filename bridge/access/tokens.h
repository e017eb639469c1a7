// Bearer tokens, and where a data folder keeps them. No error quotes one.

#ifndef AGORA_BRIDGE_ACCESS_TOKENS_H_
#define AGORA_BRIDGE_ACCESS_TOKENS_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "bridge/access/right.h"

namespace agora::bridge {

// At most one for each of kTokenRights.
using Tokens = std::map<Right, std::string>;

// `text` without the space around it. InvalidArgument if that is short enough
// to be guessed, or not fit for a header.
absl::StatusOr<std::string> ParseToken(absl::string_view text);

// Takes the same time however much of the two agrees.
bool SameToken(absl::string_view a, absl::string_view b);

// A number that tells nothing of the secret, and that no other will give.
uint64_t NumberFromSecret(absl::string_view secret);

bool KeepsTokens(const std::filesystem::path& data);

// The token that the folder `data` keeps for `right`, in a file that only its
// owner can read. Makes one if there is none.
absl::StatusOr<std::string> KeptToken(const std::filesystem::path& data,
                                      Right right);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_ACCESS_TOKENS_H_
