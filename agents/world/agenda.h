// Who is to be woken when. Those who wait cost nothing until then.

#ifndef AGORA_AGENTS_WORLD_AGENDA_H_
#define AGORA_AGENTS_WORLD_AGENDA_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "absl/time/time.h"

namespace agora::agents {

// Sleepers are numbered from 0. Of two that are due together, the lower number
// is woken first.
class Agenda {
 public:
  // Returns the number of a new sleeper, who is not due.
  int Add(std::function<void()> take_turn) {
    turns_.push_back(std::move(take_turn));
    const int sleeper = size() - 1;
    if (std::cmp_greater(2 * size(), first_.size())) Grow();
    Move(sleeper, absl::InfiniteDuration());
    return sleeper;
  }

  int size() const { return static_cast<int>(turns_.size()); }

  // Wakes `sleeper` at `time`, unless it is due earlier.
  void WakeBy(int sleeper, absl::Duration time) {
    if (time < first_[leaves() + sleeper].time) Move(sleeper, time);
  }

  // Infinite when no one is due.
  absl::Duration next_time() const { return first_[1].time; }

  // Takes the sleeper who is due at next_time() off the agenda, and gives it
  // its turn.
  void WakeNext() {
    const int sleeper = first_[1].sleeper;
    Move(sleeper, absl::InfiniteDuration());
    turns_[sleeper]();
  }

 private:
  struct Entry {
    absl::Duration time = absl::InfiniteDuration();
    int sleeper = 0;
  };

  size_t leaves() const { return first_.size() / 2; }

  void Move(int sleeper, absl::Duration time) {
    size_t node = leaves() + sleeper;
    first_[node] = {time, sleeper};
    for (node /= 2; node > 0; node /= 2) {
      const Entry* const pair = &first_[2 * node];
      first_[node] = pair[pair[1].time < pair[0].time ? 1 : 0];
    }
  }

  void Grow() {
    const std::vector<Entry> old =
        std::exchange(first_, std::vector<Entry>(2 * first_.size()));
    for (int sleeper = 0; sleeper + 1 < size(); ++sleeper)
      Move(sleeper, old[(old.size() / 2) + sleeper].time);
  }

  std::deque<std::function<void()>> turns_;
  // A tournament: the second half has an entry for each sleeper, and entry n of
  // the first half is the earlier of entries 2n and 2n + 1.
  std::vector<Entry> first_ = std::vector<Entry>(2);
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_AGENDA_H_
