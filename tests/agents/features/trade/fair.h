// A small fair, for tests of what visitors buy and do.

#ifndef AGORA_TESTS_AGENTS_FEATURES_TRADE_FAIR_H_
#define AGORA_TESTS_AGENTS_FEATURES_TRADE_FAIR_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "agora/v1/progress.pb.h"
#include "tests/agents/features/talk/visit.h"
#include "tests/support/scratch_folder.h"

namespace agora::agents {

// Ann stands at a stall with four jugs on it, and sells jugs for 5 and cups for
// 1. Bob stands 3 m from her. An altar is 12 m to the east, and a visitor
// starts with 10 coins. Each of the two has 20, and a bot that misses every
// line.
void WriteFair(const ScratchFolder& folder);

v1::ListProgressResponse ProgressIn(Simulation& simulation);

class Fair : public Visit {
 protected:
  Fair() { WriteFair(folder_); }

  // Zoe then stands beside Ann.
  void Open();

  // All that is said aloud within a second of Zoe's line.
  std::string Ask(absl::string_view line);
  std::string Hear(double seconds);

  v1::VisitorProgress Progress(absl::string_view visitor = "Zoe");
  // A good for each piece.
  std::vector<std::string> Bag();
  int CountInRegion(absl::string_view kind);
  // Saves the region, and goes on from that with the folder as it is now.
  void Reload();

  ScratchFolder folder_;
  std::string zoe_;
};

}  // namespace agora::agents

#endif  // AGORA_TESTS_AGENTS_FEATURES_TRADE_FAIR_H_
