#include "planner/call_stack.h"

#include "planner/hash.h"

namespace agora::planner {
namespace {

// A plan may make one call a million times in one state. A loop shows among the
// latest.
constexpr int kMostRepeatsCompared = 128;

}  // namespace

void CallStack::Reset() {
  Clear();
  round_ = 0;
  points_.clear();
  points_before_round_ = 0;
}

bool CallStack::NextRound() {
  if (!may_have_missed_) return false;
  if (round_ > 0 && points_.size() == points_before_round_) return false;
  Clear();
  ++round_;
  points_before_round_ = points_.size();
  return true;
}

void CallStack::Clear() {
  for (const Frame& frame : frames_) buckets_[BucketOf(frame.call)] = kNoFrame;
  frames_.clear();
  failed_.clear();
  impossible_.clear();
  may_have_missed_ = false;
}

bool CallStack::Push(const Frame& frame) {
  if (!Admits(frame)) return false;
  if (frames_.size() == buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), kNoFrame);
    for (uint32_t old = 0; old < size(); ++old) Link(old);
  }
  frames_.push_back(frame);
  Link(size() - 1);
  return true;
}

bool CallStack::Admits(const Frame& frame) {
  if (!impossible_.empty() && impossible_.contains(frame.call)) return false;
  bool tried =
      !failed_.empty() && failed_.contains(Mix(frame.call, frame.agenda));
  bool repeated = false;
  int looked_at = 0;
  for (uint32_t i = buckets_[BucketOf(frame.call)];
       i != kNoFrame && ++looked_at <= kMostRepeatsCompared;
       i = frames_[i].next_in_bucket) {
    const Frame& earlier = frames_[i];
    if (earlier.call != frame.call) continue;
    if (in_first_round() && !earlier.completed) {
      may_have_missed_ = true;
      return false;
    }
    repeated = true;
    tried = tried || earlier.agenda == frame.agenda;
  }
  if (tried) {
    // The callers are cut short for their agenda's sake, and are not to blame.
    MarkCompleted(frame.parent, kNoFrame);
    return false;
  }
  if (repeated && NestsTooDeep(frame)) {
    may_have_missed_ = true;
    return false;
  }
  return true;
}

bool CallStack::NestsTooDeep(const Frame& frame) const {
  int nesting = 0;
  for (uint32_t i = frame.resume.frame; i != kNoFrame;
       i = frames_[i].resume.frame) {
    if (frames_[i].call == frame.call) ++nesting;
  }
  return nesting > round_;
}

Cursor CallStack::Complete(uint32_t frame) {
  const Cursor resume = frames_[frame].resume;
  MarkCompleted(frame, resume.frame);
  return resume;
}

void CallStack::MarkCompleted(uint32_t frame, uint32_t up_to) {
  while (frame != up_to) {
    Frame& done = frames_[frame];
    // If it is marked, so are the callers that end with it.
    frame = done.completed ? done.resume.frame : done.parent;
    done.completed = true;
  }
}

void CallStack::Pop() {
  const Frame& frame = frames_.back();
  buckets_[BucketOf(frame.call)] = frame.next_in_bucket;
  if (in_first_round() && !frame.completed) {
    impossible_.insert(frame.call);
  } else {
    failed_.insert(Mix(frame.call, frame.agenda));
  }
  frames_.pop_back();
}

void CallStack::Link(uint32_t frame) {
  uint32_t& bucket = buckets_[BucketOf(frames_[frame].call)];
  frames_[frame].next_in_bucket = bucket;
  bucket = frame;
}

}  // namespace agora::planner
