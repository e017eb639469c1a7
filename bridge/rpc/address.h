// Where a service listens.

#ifndef AGORA_BRIDGE_RPC_ADDRESS_H_
#define AGORA_BRIDGE_RPC_ADDRESS_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace agora::bridge {

inline constexpr char kDefaultAddress[] = "127.0.0.1:50051";

struct Address {
  // Reads `HOST:PORT`, with an IPv6 host in square brackets. InvalidArgument if
  // either part is missing, where gRPC would make one up.
  static absl::StatusOr<Address> Parse(absl::string_view text);

  std::string ToString() const;

  std::string host;
  int port = 0;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_RPC_ADDRESS_H_
