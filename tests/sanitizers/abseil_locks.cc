// Tells ThreadSanitizer what Abseil's locks do. Debian builds them without its
// annotations, and they use no pthread mutex, so all that they guard would look
// like a race. cmake/sanitizers.cmake has the linker wrap each symbol named
// here.

#include <sanitizer/tsan_interface.h>

#include "absl/synchronization/mutex.h"
#include "absl/synchronization/notification.h"
#include "absl/time/time.h"

// Declares Real<Name> and opens the definition of the function that wraps it.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WRAP(symbol, Result, Name, ...)                  \
  Result Real##Name(__VA_ARGS__) asm("__real_" #symbol); \
  Result Name(__VA_ARGS__) asm("__wrap_" #symbol);       \
  Result Name(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

namespace agora::sanitizers {
namespace {

using absl::Condition;
using absl::CondVar;
using absl::Duration;
using absl::Mutex;
using absl::Notification;

// Each lasts as long as the call that takes or gives up the lock.
class Locking {
 public:
  explicit Locking(Mutex* mutex, unsigned flags = 0)
      : mutex_(mutex), flags_(flags) {
    __tsan_mutex_pre_lock(mutex, flags);
  }
  ~Locking() { __tsan_mutex_post_lock(mutex_, flags_, 0); }

 private:
  Mutex* mutex_;
  unsigned flags_;
};

class Unlocking {
 public:
  explicit Unlocking(Mutex* mutex, unsigned flags = 0)
      : mutex_(mutex), flags_(flags) {
    __tsan_mutex_pre_unlock(mutex, flags);
  }
  ~Unlocking() { __tsan_mutex_post_unlock(mutex_, flags_); }

 private:
  Mutex* mutex_;
  unsigned flags_;
};

// A wait gives the lock up and takes it again.
Locking Waiting(Mutex* mutex) {
  {
    const Unlocking unlocking(mutex);
  }
  return Locking(mutex);
}

}  // namespace

WRAP(_ZN4absl7debian35MutexD1Ev, void, Destroy, Mutex* mutex) {
  RealDestroy(mutex);
  __tsan_mutex_destroy(mutex, 0);
}

WRAP(_ZN4absl7debian35Mutex4LockEv, void, Lock, Mutex* mutex) {
  const Locking locking(mutex);
  RealLock(mutex);
}

WRAP(_ZN4absl7debian35Mutex6UnlockEv, void, Unlock, Mutex* mutex) {
  const Unlocking unlocking(mutex);
  RealUnlock(mutex);
}

WRAP(_ZN4absl7debian35Mutex10ReaderLockEv, void, ReaderLock, Mutex* mutex) {
  const Locking locking(mutex, __tsan_mutex_read_lock);
  RealReaderLock(mutex);
}

WRAP(_ZN4absl7debian35Mutex12ReaderUnlockEv, void, ReaderUnlock, Mutex* mutex) {
  const Unlocking unlocking(mutex, __tsan_mutex_read_lock);
  RealReaderUnlock(mutex);
}

WRAP(_ZN4absl7debian35Mutex8LockWhenERKNS0_9ConditionE, void, LockWhen,
     Mutex* mutex, const Condition& condition) {
  const Locking locking(mutex);
  RealLockWhen(mutex, condition);
}

WRAP(_ZN4absl7debian35Mutex5AwaitERKNS0_9ConditionE, void, Await, Mutex* mutex,
     const Condition& condition) {
  const Locking waiting = Waiting(mutex);
  RealAwait(mutex, condition);
}

WRAP(_ZN4absl7debian35Mutex16AwaitWithTimeoutERKNS0_9ConditionENS0_8DurationE,
     bool, AwaitFor, Mutex* mutex, const Condition& condition, Duration limit) {
  const Locking waiting = Waiting(mutex);
  return RealAwaitFor(mutex, condition, limit);
}

WRAP(_ZN4absl7debian37CondVar4WaitEPNS0_5MutexE, void, Wait, CondVar* variable,
     Mutex* mutex) {
  const Locking waiting = Waiting(mutex);
  RealWait(variable, mutex);
}

WRAP(_ZN4absl7debian37CondVar15WaitWithTimeoutEPNS0_5MutexENS0_8DurationE, bool,
     WaitFor, CondVar* variable, Mutex* mutex, Duration limit) {
  const Locking waiting = Waiting(mutex);
  return RealWaitFor(variable, mutex, limit);
}

WRAP(_ZN4absl7debian312Notification6NotifyEv, void, Notify,
     Notification* news) {
  __tsan_release(news);
  RealNotify(news);
}

WRAP(_ZNK4absl7debian312Notification19WaitForNotificationEv, void, Hear,
     Notification* news) {
  RealHear(news);
  __tsan_acquire(news);
}

WRAP(
    _ZNK4absl7debian312Notification30WaitForNotificationWithTimeoutENS0_8DurationE,
    bool, HearWithin, Notification* news, Duration limit) {
  const bool heard = RealHearWithin(news, limit);
  if (heard) __tsan_acquire(news);
  return heard;
}

}  // namespace agora::sanitizers
