// Shows how far a long run has come, on standard error if that is a terminal.

#ifndef AGORA_BRIDGE_CLI_PROGRESS_H_
#define AGORA_BRIDGE_CLI_PROGRESS_H_

#include <string>

#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"

namespace agora::bridge {

// One line, which a run of under a second never shows. Thread-safe.
class Progress {
 public:
  // `label` says what is going on, as in `simulating`.
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Wipes the line.
  ~Progress();

  // `fraction` is from 0 to 1.
  void Show(double fraction);

 private:
  const std::string label_;
  const absl::Time start_;
  absl::Mutex mutex_;
  absl::Time next_ ABSL_GUARDED_BY(mutex_);
  bool shown_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_PROGRESS_H_
