#include "bridge/cli/progress.h"

#include <unistd.h>

#include <cstdio>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"

namespace agora::bridge {
namespace {

constexpr int kBarWidth = 24;
constexpr char kWipeLine[] = "\r\033[K";

}  // namespace

Progress::Progress(std::string label)
    : label_(std::move(label)),
      start_(absl::Now()),
      next_(isatty(STDERR_FILENO) == 1 ? start_ + absl::Seconds(1)
                                       : absl::InfiniteFuture()) {}

Progress::~Progress() {
  if (shown_) std::fputs(kWipeLine, stderr);
}

void Progress::Show(double fraction) {
  absl::MutexLock lock(&mutex_);
  const absl::Time now = absl::Now();
  if (now < next_ || fraction <= 0) return;
  next_ = now + absl::Milliseconds(250);
  shown_ = true;
  const absl::Duration left = (now - start_) * (1 - fraction) / fraction;
  absl::FPrintF(
      stderr, "%s%s [%-*s] %3.0f%%, about %s left", kWipeLine, label_,
      kBarWidth, std::string(static_cast<size_t>(kBarWidth * fraction), '#'),
      100 * fraction, absl::FormatDuration(absl::Ceil(left, absl::Seconds(1))));
}

}  // namespace agora::bridge
