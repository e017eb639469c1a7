#include "bridge/cli/access_options.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

namespace agora::bridge {
namespace {

template <typename Value>
absl::StatusOr<Value> OfFlag(absl::string_view flag,
                             absl::StatusOr<Value> value) {
  if (value.ok()) return value;
  return absl::InvalidArgumentError(
      absl::StrCat(flag, ": ", value.status().message()));
}

}  // namespace

absl::StatusOr<Address> ParseAddressFlag(absl::string_view flag,
                                         absl::string_view text) {
  return OfFlag(flag, Address::Parse(text));
}

absl::StatusOr<Tokens> FindTokens(const AccessOptions& options,
                                  const std::string& data, bool make) {
  Tokens tokens;
  for (const auto& [right, text] : options.tokens) {
    if (text.empty()) continue;
    ASSIGN_OR_RETURN(
        tokens[right],
        OfFlag(absl::StrCat("--", NameOf(right), "-token"), ParseToken(text)));
  }
  if (data.empty() || !(make || KeepsTokens(data))) return tokens;
  for (const Right right : kTokenRights) {
    if (tokens.contains(right)) continue;
    ASSIGN_OR_RETURN(tokens[right], KeptToken(data, right));
  }
  return tokens;
}

absl::StatusOr<std::unique_ptr<Guard>> OpenGuard(
    const AccessOptions& options, const std::string& data,
    absl::Span<const Address> addresses) {
  GuardOptions settings{.requests_per_second = options.max_rate};
  if (options.tls_cert.empty() != options.tls_key.empty()) {
    return absl::InvalidArgumentError(
        "--tls-cert and --tls-key: expected both or neither");
  }
  if (!options.tls_cert.empty()) {
    ASSIGN_OR_RETURN(settings.certificate,
                     Certificate::Load(options.tls_cert, options.tls_key));
  }
  const bool exposed = !std::all_of(addresses.begin(), addresses.end(),
                                    std::mem_fn(&Address::IsLoopback));
  ASSIGN_OR_RETURN(settings.tokens, FindTokens(options, data, exposed));

  auto guard = std::make_unique<Guard>(std::move(settings));
  for (const Address& address : addresses) {
    RETURN_IF_ERROR(guard->MayListenOn(address));
  }
  return guard;
}

}  // namespace agora::bridge
