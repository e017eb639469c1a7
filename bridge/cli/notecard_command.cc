#include "bridge/cli/notecard_command.h"

#include <cstddef>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/status_macros.h"
#include "bridge/cli/token_command.h"

namespace agora::bridge {
namespace {

// A script reads 255 characters of a line, and may send 253 of a header.
constexpr size_t kLongestValue = 230;

absl::StatusOr<absl::string_view> ParseUrl(absl::string_view url) {
  const bool is_web = absl::StartsWithIgnoreCase(url, "https://") ||
                      absl::StartsWithIgnoreCase(url, "http://");
  if (!is_web || absl::EndsWith(url, "//") || url.size() > kLongestValue ||
      url.find_first_of(" \t\r\n?#") != absl::string_view::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        "URL: expected the address at which the simulator reaches the "
        "service, such as https://agora.example.org, not '",
        url, "'"));
  }
  return absl::StripSuffix(absl::StripSuffix(url, "/"), "/unit");
}

}  // namespace

absl::Status RunNotecard(const NotecardOptions& options) {
  ASSIGN_OR_RETURN(const absl::string_view url, ParseUrl(options.url));
  ASSIGN_OR_RETURN(Tokens tokens,
                   FindOrMakeTokens(options.access, options.data));
  const std::string& token = tokens[Right::kRegion];
  if (token.empty() || token.size() > kLongestValue) {
    return absl::InvalidArgumentError(
        absl::StrCat("--region-token: a unit needs one of at most ",
                     kLongestValue, " characters"));
  }
  if (!absl::StartsWithIgnoreCase(url, "https:")) {
    std::cerr << "Without https, anyone on the way can read the token.\n";
  }
  std::cout
      << "# Save this as a notecard named Agora in the Interface Unit.\n"
      << "# Show it to no one: the token lets its holder be your region.\n"
      << "service = " << url << "\ntoken = " << token << "\n\n"
      << "# An NPC of your own script, outside the cast, and its role:\n"
      << "# adopt = Old Tom, commoner\n";
  return absl::OkStatus();
}

}  // namespace agora::bridge
