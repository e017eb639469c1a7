#include "bridge/service/thread_pool.h"

#include <utility>

#include "base/steady_clock.h"

namespace agora::bridge {

ThreadPool::ThreadPool(int threads) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { Work(); });
}

ThreadPool::~ThreadPool() {
  {
    absl::MutexLock lock(&mutex_);
    stopping_ = true;
    changed_.SignalAll();
  }
  for (std::thread& thread : threads_) thread.join();
}

absl::Duration ThreadPool::Now() const { return SteadyNow(); }

void ThreadPool::Wake(std::shared_ptr<Task> task) {
  absl::MutexLock lock(&mutex_);
  if (const auto running = running_.find(task.get());
      running != running_.end()) {
    running->second = true;
    return;
  }
  const absl::Duration now = Now();
  const auto [entry, is_new] = waiting_.try_emplace(task.get());
  if (!is_new) {
    if (entry->second->first <= now) return;
    agenda_.erase(entry->second);
  }
  entry->second = agenda_.emplace(now, std::move(task));
  changed_.Signal();
}

void ThreadPool::Work() {
  while (std::shared_ptr<Task> task = Claim()) {
    const absl::Duration next = task->Run();
    Release(task, next);
  }
}

std::shared_ptr<Task> ThreadPool::Claim() {
  absl::MutexLock lock(&mutex_);
  while (!stopping_) {
    const absl::Duration wait =
        agenda_.empty() ? kNever : agenda_.begin()->first - Now();
    if (wait > absl::ZeroDuration()) {
      changed_.WaitWithTimeout(&mutex_, wait);
      continue;
    }
    std::shared_ptr<Task> task = std::move(agenda_.begin()->second);
    agenda_.erase(agenda_.begin());
    waiting_.erase(task.get());
    running_.emplace(task.get(), false);
    // This thread may have been the only one that watched the agenda.
    if (!agenda_.empty()) changed_.Signal();
    return task;
  }
  return nullptr;
}

void ThreadPool::Release(const std::shared_ptr<Task>& task,
                         absl::Duration next) {
  absl::MutexLock lock(&mutex_);
  const bool woken = running_.extract(task.get()).mapped();
  if (woken) next = Now();
  if (next != kNever) waiting_.emplace(task.get(), agenda_.emplace(next, task));
}

}  // namespace agora::bridge
