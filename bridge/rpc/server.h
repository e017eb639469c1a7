// The gRPC server: Bridge, Inspector and Director, with reflection and health.

#ifndef AGORA_BRIDGE_RPC_SERVER_H_
#define AGORA_BRIDGE_RPC_SERVER_H_

#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bridge/rpc/address.h"

namespace grpc {
class Server;
class Service;
}  // namespace grpc

namespace agora::bridge {

class Keeper;
class Regions;

class Server {
 public:
  // Serves `regions`, and is healthy while `keeper`, if any, can save them. It
  // borrows both. Port 0 picks a free one. Unavailable if the port is in use or
  // the host is not this machine.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const Address& address, Regions* regions, Keeper* keeper = nullptr);

  // Lets calls finish for a moment, then ends them and every stream.
  ~Server();

  // With the port that it got.
  const Address& address() const { return address_; }

 private:
  Server(Address address, Keeper* keeper);

  Address address_;
  Keeper* keeper_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> server_;
};

// Asks the server at `address` whether it is serving. Unavailable unless it
// says so within a few seconds.
absl::Status CheckHealth(const Address& address);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_RPC_SERVER_H_
