// Hands a region's events to someone who watches it. A slow watcher never slows
// the region: it gets a bounded backlog, and is dropped beyond that.

#ifndef AGORA_BRIDGE_SERVICE_EVENT_FEED_H_
#define AGORA_BRIDGE_SERVICE_EVENT_FEED_H_

#include <cstddef>
#include <deque>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "agora/v1/agent.pb.h"

namespace agora::bridge {

// One watcher's events. Thread-safe.
class EventFeed {
 public:
  // The transport. Its calls come from any thread; they must not block or call
  // the feed before they return.
  class Wire {
   public:
    virtual ~Wire() = default;

    // Sends an event. The next one waits for OnWritten().
    virtual void Write(v1::Event event) = 0;

    // The last call. The wire must live until then.
    virtual void Close(const absl::Status& why) = 0;
  };

  static constexpr size_t kMaxBacklog = 10'000;

  // Borrows `wire`.
  explicit EventFeed(Wire* wire) : wire_(wire) {}

  // Queues an event, or ends the feed with ResourceExhausted if the backlog is
  // full.
  void Offer(const v1::Event& event);

  void OnWritten();

  // Closes the wire. Only the first call counts.
  void End(const absl::Status& why);

  bool ended() const;

 private:
  void WriteNext() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Close(const absl::Status& why) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Wire* const wire_;

  mutable absl::Mutex mutex_;
  std::deque<v1::Event> backlog_ ABSL_GUARDED_BY(mutex_);
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool ended_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_EVENT_FEED_H_
