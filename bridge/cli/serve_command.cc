#include "bridge/cli/serve_command.h"

#include <algorithm>
#include <csignal>
#include <iostream>
#include <memory>
#include <thread>

#include "absl/strings/str_cat.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/rpc/server.h"
#include "bridge/service/keeper.h"
#include "bridge/service/log.h"
#include "bridge/service/regions.h"
#include "bridge/service/thread_pool.h"
#include "bridge/store/store.h"

namespace agora::bridge {
namespace {

// Enough that a region or two which are busy keep no link from its heartbeat.
constexpr int kFewestThreads = 4;

// Keeps the signals pending for sigwait(), in every thread started from now on.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

absl::StatusOr<Address> ParseGrpcFlag(const std::string& text) {
  absl::StatusOr<Address> address = Address::Parse(text);
  if (address.ok()) return address;
  return absl::InvalidArgumentError(
      absl::StrCat("--grpc: ", address.status().message()));
}

// Null if nothing is to be saved.
absl::StatusOr<std::unique_ptr<Store>> OpenStore(const std::string& folder,
                                                 Regions& regions) {
  if (folder.empty()) return nullptr;
  // A limit on the size of files is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  ASSIGN_OR_RETURN(std::unique_ptr<Store> store, Store::Open(folder));
  const absl::Status restored = regions.Restore(store->Read());
  if (restored.ok()) return store;
  return absl::FailedPreconditionError(absl::StrCat(
      folder, ": ", restored.message(), ". Give this one its own --data"));
}

}  // namespace

absl::Status RunServe(const ServeOptions& options) {
  if (options.speed != 1 && !options.embedded) {
    return absl::InvalidArgumentError(
        "--speed: needs --embedded, since a real region keeps real time");
  }
  ASSIGN_OR_RETURN(const Address address, ParseGrpcFlag(options.grpc));
  ASSIGN_OR_RETURN(const auto scenario, OpenScenario(options.scenario));

  const sigset_t stop_signals = BlockStopSignals();
  ThreadPool pool(std::max(
      kFewestThreads, static_cast<int>(std::thread::hardware_concurrency())));
  Regions regions(scenario, options.seed, &pool);
  ASSIGN_OR_RETURN(const auto store, OpenStore(options.data, regions));
  if (options.embedded) RETURN_IF_ERROR(regions.AddEmbedded(options.speed));
  Keeper keeper(&regions, store.get(), absl::Hours(24 * options.visitor_days));
  ASSIGN_OR_RETURN(const auto server,
                   Server::Start(address, &regions, &keeper));

  const std::string listening = server->address().ToString();
  LogInfo(absl::StrCat("serving ", Quoted(scenario->title), " on ", listening));
  LogInfo(absl::StrCat("try: grpcurl -plaintext ", listening,
                       " agora.v1.Inspector/",
                       options.embedded ? "ListAgents" : "ListRegions"));

  int signal = 0;
  sigwait(&stop_signals, &signal);
  LogInfo("stopping");
  return absl::OkStatus();
}

absl::Status RunHealth(const HealthOptions& options) {
  ASSIGN_OR_RETURN(const Address address, ParseGrpcFlag(options.grpc));
  RETURN_IF_ERROR(CheckHealth(address));
  std::cout << "serving\n";
  return absl::OkStatus();
}

}  // namespace agora::bridge
