// The control layer of the paper's Figure 3: initialise, then sense, decide and
// act until the program quits.

#ifndef AGORA_BRIDGE_PROLOG_CYCLE_H_
#define AGORA_BRIDGE_PROLOG_CYCLE_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "agora/v1/action.pb.h"
#include "bridge/prolog/connection.h"

namespace agora::prolog {

struct MindOptions {
  std::string file = "logician.pl";
  ConnectionOptions service;
  v1::BodyClaim claim;
  int64_t inference_limit = 10'000'000;
  // The longest that `nop` waits for a change.
  double idle_seconds = 0.1;
  bool trace = false;
  // Only looks the program over, and claims no body.
  bool check = false;
};

// OK when the program has chosen `quit`. May be called once in a process.
absl::Status RunMind(const MindOptions& options);

}  // namespace agora::prolog

#endif  // AGORA_BRIDGE_PROLOG_CYCLE_H_
