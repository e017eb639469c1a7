// Makes the mistake that its argument names, to show that a sanitized build
// would report one.

#include <limits>
#include <string>
#include <thread>
#include <vector>

#include "absl/synchronization/mutex.h"

int main(int argc, char** argv) {
  const std::string mistake = argv[argc - 1];
  if (mistake == "address") return std::vector<int>(1)[argc];
  if (mistake == "undefined") return std::numeric_limits<int>::max() - 1 + argc;

  int count = 0;
  const auto count_under = [&](absl::Mutex* mutex) {
    const absl::MutexLock lock(mutex);
    ++count;
  };
  absl::Mutex one;
  absl::Mutex another;
  std::thread other(count_under, &another);
  count_under(&one);
  other.join();
  return count;
}
