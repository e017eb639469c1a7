#include "bridge/service/event_feed.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace agora::bridge {

void EventFeed::Offer(const v1::Event& event) {
  absl::MutexLock lock(&mutex_);
  if (ended_) return;
  if (backlog_.size() >= kMaxBacklog) {
    Close(absl::ResourceExhaustedError(
        absl::StrCat("the watcher has left ", kMaxBacklog, " events unread")));
    return;
  }
  backlog_.push_back(event);
  WriteNext();
}

void EventFeed::OnWritten() {
  absl::MutexLock lock(&mutex_);
  writing_ = false;
  WriteNext();
}

void EventFeed::End(const absl::Status& why) {
  absl::MutexLock lock(&mutex_);
  Close(why);
}

bool EventFeed::ended() const {
  absl::MutexLock lock(&mutex_);
  return ended_;
}

void EventFeed::WriteNext() {
  if (writing_ || backlog_.empty()) return;
  writing_ = true;
  wire_->Write(std::move(backlog_.front()));
  backlog_.pop_front();
}

void EventFeed::Close(const absl::Status& why) {
  if (ended_) return;
  ended_ = true;
  backlog_.clear();
  wire_->Close(why);
}

}  // namespace agora::bridge
