// The scheduler of a running service: a few threads for any number of tasks.

#ifndef AGORA_BRIDGE_SERVICE_THREAD_POOL_H_
#define AGORA_BRIDGE_SERVICE_THREAD_POOL_H_

#include <map>
#include <memory>
#include <thread>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "bridge/service/scheduler.h"

namespace agora::bridge {

// Runs the task that has been due longest. It holds a task until that returns
// kNever.
class ThreadPool : public Scheduler {
 public:
  explicit ThreadPool(int threads);

  // Waits for the tasks that are running, and drops the rest.
  ~ThreadPool() override;

  absl::Duration Now() const override;
  void Wake(std::shared_ptr<Task> task) override;

 private:
  using Agenda = std::multimap<absl::Duration, std::shared_ptr<Task>>;

  void Work();

  // Waits for a task to fall due and marks it as running. Null when stopping.
  std::shared_ptr<Task> Claim();

  // Puts a task that has run back on the agenda.
  void Release(const std::shared_ptr<Task>& task, absl::Duration next);

  absl::Mutex mutex_;
  absl::CondVar changed_;
  Agenda agenda_ ABSL_GUARDED_BY(mutex_);
  absl::flat_hash_map<Task*, Agenda::iterator> waiting_ ABSL_GUARDED_BY(mutex_);
  // For each running task, whether it has been woken since it started.
  absl::flat_hash_map<Task*, bool> running_ ABSL_GUARDED_BY(mutex_);
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  std::vector<std::thread> threads_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_THREAD_POOL_H_
