// SWI-Prolog, embedded, with a student's program in it. The parts that are
// better said in Prolog are in prolog/client.pl.

#ifndef AGORA_BRIDGE_PROLOG_ENGINE_H_
#define AGORA_BRIDGE_PROLOG_ENGINE_H_

#include <cstdint>
#include <filesystem>
#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bridge/prolog/terms.h"

namespace agora::prolog {

// A process can have one engine in its life. Start it before any other thread,
// and call it only from the thread that did. If the program halts, the process
// says so and exits with 1.
class Engine {
 public:
  // `folder` holds client.pl and the library. Each behaviour predicate gets
  // `inference_limit` inferences for a call.
  static absl::StatusOr<std::unique_ptr<Engine>> Start(
      const std::filesystem::path& folder, int64_t inference_limit);
  ~Engine();

  // Consults a program, whose mistakes Prolog prints with their file and line.
  // Fails if there are any, or if a behaviour predicate is missing.
  absl::Status Load(const std::filesystem::path& file) const;

  // Runs SWI-Prolog's own checks on what is loaded. Fails if they, or the
  // loading, have printed a warning.
  absl::Status Check() const;

  // Solves a behaviour predicate once. If it fails, throws or runs past the
  // limit, the error names it.
  absl::Status Solve(Term goal) const;

 private:
  explicit Engine(int64_t inference_limit)
      : inference_limit_(inference_limit) {}

  int64_t inference_limit_;
};

}  // namespace agora::prolog

#endif  // AGORA_BRIDGE_PROLOG_ENGINE_H_
