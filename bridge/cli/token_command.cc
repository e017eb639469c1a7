#include "bridge/cli/token_command.h"

#include <filesystem>
#include <iostream>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/status_macros.h"
#include "bridge/http/http_server.h"

namespace agora::bridge {
namespace {

absl::Status PrintOne(const Tokens& tokens, absl::string_view name) {
  for (const auto& [right, token] : tokens) {
    if (absl::EqualsIgnoreCase(NameOf(right), name)) {
      std::cout << token << '\n';
      return absl::OkStatus();
    }
  }
  return absl::NotFoundError(absl::StrCat("there is no ", name, " token"));
}

// A browser sends the fragment to no one.
std::string LinkWithToken(const std::string& page, const std::string& token) {
  return absl::StrCat(page,
                      "#token=", absl::StrReplaceAll(token, {{"+", "%2B"}}));
}

}  // namespace

absl::StatusOr<Tokens> FindOrMakeTokens(const AccessOptions& access,
                                        const std::string& data) {
  std::error_code ignored;
  // A mistyped folder must not get tokens that no service knows.
  if (!data.empty() && !std::filesystem::is_directory(data, ignored)) {
    return absl::NotFoundError(absl::StrCat(
        "--data: no folder ", data, ". Check its spelling, or make it first"));
  }
  const bool kept = KeepsTokens(data);
  ASSIGN_OR_RETURN(Tokens tokens, FindTokens(access, data, /*make=*/true));
  if (tokens.empty()) {
    return absl::FailedPreconditionError(
        "--data: expected the service's data folder. A service on loopback "
        "that has none needs no token");
  }
  if (!kept && KeepsTokens(data)) {
    std::cerr << "Made new tokens in " << data
              << ". The service asks for them from its next start.\n";
  }
  return tokens;
}

absl::Status RunToken(const TokenOptions& options) {
  ASSIGN_OR_RETURN(const Address http,
                   ParseAddressFlag("--http", options.http));
  ASSIGN_OR_RETURN(const Tokens tokens,
                   FindOrMakeTokens(options.access, options.data));
  if (!options.right.empty()) return PrintOne(tokens, options.right);

  for (const auto& [right, token] : tokens) {
    std::cout << absl::StrFormat("%-9s %s\n", NameOf(right), token);
  }
  const std::string page = UrlOf(http, !options.access.tls_cert.empty());
  for (const auto& [right, token] : tokens) {
    if (!Grants(right, Right::kReader) && right != Right::kVisitor) continue;
    const char* file = right == Right::kVisitor ? "visit.html" : "";
    std::cout << "\nThe page, for a " << NameOf(right) << ":\n"
              << LinkWithToken(page + file, token) << '\n';
  }
  return absl::OkStatus();
}

}  // namespace agora::bridge
