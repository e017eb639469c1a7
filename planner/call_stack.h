// The tasks of the decomposition under way, and the memory that keeps a search
// from going round in circles or into a dead end twice.
//
// A call is a task, its arguments and the state in which it begins. Its agenda
// is all that must be done after it. Both are known by 64-bit fingerprints.
//
// Refusing a call that has been tried with the same agenda loses no plan. The
// first round of a search also refuses a call inside itself, and one that has
// never been completed. That is fast, but a recursive task may need just such
// a call. So if the round met a loop and found nothing, further rounds let a
// call nest in itself once more each, until one gets nowhere new.

#ifndef AGORA_PLANNER_CALL_STACK_H_
#define AGORA_PLANNER_CALL_STACK_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "planner/footprint.h"

namespace agora::planner {

inline constexpr uint32_t kNoFrame = UINT32_MAX;

// A point in the method of a frame.
struct Cursor {
  // In place of a subtask: the method's own condition.
  static constexpr int32_t kCondition = -1;

  uint32_t frame = kNoFrame;
  int32_t subtask = kCondition;
};

struct Frame {
  uint64_t call = 0;
  uint64_t agenda = 0;
  Cursor resume;  // The nearest caller that has subtasks left.
  uint32_t node = 0;
  uint32_t parent = kNoFrame;
  uint32_t next_in_bucket = kNoFrame;
  bool completed = false;  // At some time; it may have been reopened since.
};

// Frames stay after their tasks are done, since backtracking may reopen them.
class CallStack {
 public:
  // Back to the first round. Keeps the memory.
  void Reset();

  void Reserve(size_t frames) { frames_.reserve(frames); }

  // After a round that found nothing: starts another if it might find more.
  bool NextRound();

  // Adds the frame, or returns false if the search should not enter it.
  bool Push(const Frame& frame);

  // Notes that the task of `frame` is done, and returns where to go on.
  Cursor Complete(uint32_t frame);

  // Drops frames that led to no plan.
  void PopTo(uint32_t size) {
    while (frames_.size() > size) Pop();
  }

  // Notes that the search got to `point`, a fingerprint of a place in a method
  // with its call, bindings and state.
  void Reach(uint64_t point) { points_.insert(point); }
  bool in_first_round() const { return round_ == 0; }

  void Measure(Footprint& footprint) const {
    footprint.Add(frames_, buckets_, failed_, impossible_, points_);
  }

  uint32_t size() const { return static_cast<uint32_t>(frames_.size()); }
  const Frame& operator[](uint32_t frame) const { return frames_[frame]; }

 private:
  bool Admits(const Frame& frame);
  bool NestsTooDeep(const Frame& frame) const;
  void MarkCompleted(uint32_t frame, uint32_t up_to);
  void Pop();
  void Link(uint32_t frame);
  void Clear();
  size_t BucketOf(uint64_t call) const { return call & (buckets_.size() - 1); }

  std::vector<Frame> frames_;
  std::vector<uint32_t> buckets_ = std::vector<uint32_t>(16, kNoFrame);
  absl::flat_hash_set<uint64_t> failed_;      // Calls with their agendas.
  absl::flat_hash_set<uint64_t> impossible_;  // Calls that never completed.

  int round_ = 0;
  bool may_have_missed_ = false;
  absl::flat_hash_set<uint64_t> points_;
  size_t points_before_round_ = 0;
};

}  // namespace agora::planner

#endif  // AGORA_PLANNER_CALL_STACK_H_
