#include "bridge/service/link.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/motions/own_motions.h"
#include "base/status_macros.h"
#include "bridge/service/validation.h"

namespace agora::bridge {
namespace {

// A quarter of the largest message that gRPC clients take by default.
constexpr size_t kOrdersBytes = 1 << 20;

}  // namespace

Link::Link(Wire* wire, Scheduler* scheduler, Admit admit)
    : wire_(wire), scheduler_(scheduler), admit_(std::move(admit)) {}

void Link::End(const absl::Status& why) {
  absl::MutexLock lock(&mutex_);
  Close(why);
}

void Link::Start() {
  absl::MutexLock lock(&mutex_);
  ReadNext();
  scheduler_->Wake(shared_from_this());
}

void Link::OnRead(v1::ConnectRequest message) {
  absl::Status status;
  if (message.has_hello()) {
    status = OnHello(message.hello());
  } else if (message.has_report()) {
    status = OnReport(std::move(*message.mutable_report()));
  } else {
    status = absl::InvalidArgumentError("message: expected hello or report");
  }
  if (!status.ok()) End(status);
}

absl::Status Link::OnHello(const v1::Hello& hello) {
  RETURN_IF_ERROR(Validate(hello));
  {
    absl::MutexLock lock(&mutex_);
    if (ending_) return absl::OkStatus();
    if (hello_) {
      if (hello_->SerializeAsString() != hello.SerializeAsString()) {
        return absl::InvalidArgumentError(
            "hello: differs from the one that opened this link");
      }
      ReadNext();
      return absl::OkStatus();
    }
    hello_ = hello;
  }
  // The region locks itself before its link, so this one must not be held.
  return admit_(hello, shared_from_this());
}

absl::Status Link::OnReport(v1::Report report) {
  absl::MutexLock lock(&mutex_);
  if (ending_) return absl::OkStatus();
  if (!hello_) {
    return absl::InvalidArgumentError("hello: expected before any report");
  }
  RETURN_IF_ERROR(Validate(report, hello_->region_size()));
  if (report.observations().empty() || report.sequence() <= last_sequence_) {
    ReadNext();
    return absl::OkStatus();
  }
  if (last_sequence_ == 0 && !report.observations(0).has_snapshot()) {
    return absl::InvalidArgumentError(
        "report.observations[0]: expected a snapshot in a link's first report");
  }
  last_sequence_ = report.sequence();
  report_ = std::move(report);
  read_deadline_ = kNever;
  WakeRegion();
  return absl::OkStatus();
}

void Link::OnWritten() {
  absl::MutexLock lock(&mutex_);
  writing_ = false;
  if (!unsent_.empty()) WriteOrders();
}

void Link::Accept(absl::string_view scenario, std::weak_ptr<Task> region) {
  v1::ConnectResponse message;
  message.mutable_welcome()->set_protocol_version(kProtocolVersion);
  message.mutable_welcome()->set_scenario(scenario.data(), scenario.size());

  absl::MutexLock lock(&mutex_);
  if (TakesMotions()) agents::AddOwnMotions(*message.mutable_welcome());
  region_ = std::move(region);
  Write(message);
  ReadNext();
}

std::optional<v1::Report> Link::TakeReport() {
  absl::MutexLock lock(&mutex_);
  if (report_) ReadNext();
  return std::exchange(report_, std::nullopt);
}

void Link::Send(std::vector<v1::Command> commands) {
  absl::MutexLock lock(&mutex_);
  if (ending_ || commands.empty()) return;
  if (unsent_.size() >= kMaxUnsentCommands) {
    Close(absl::ResourceExhaustedError(absl::StrCat(
        "the body has left ", unsent_.size(), " commands unread")));
    return;
  }
  for (v1::Command& command : commands) {
    if (command.has_animate() && !TakesMotions()) {
      agents::UseStandIn(*command.mutable_animate());
    }
    unsent_.push_back(std::move(command));
  }
  WriteOrders();
}

std::optional<absl::Status> Link::ending() const {
  absl::MutexLock lock(&mutex_);
  return ending_;
}

void Link::Describe(v1::Region& region) const {
  absl::MutexLock lock(&mutex_);
  if (!ending_) wire_->Describe(region);
}

absl::Duration Link::Run() {
  absl::MutexLock lock(&mutex_);
  const absl::Duration now = scheduler_->Now();
  if (now >= read_deadline_) {
    Close(absl::DeadlineExceededError(
        absl::StrCat("the body has been silent for ",
                     absl::FormatDuration(kLongestSilence))));
  }
  if (ending_) return kNever;
  if (now >= next_heartbeat_) {
    next_heartbeat_ = now + kHeartbeatInterval;
    WriteOrders();
  }
  // Looking again within an interval spares waking this task each time that a
  // deadline is set.
  return std::min({read_deadline_, next_heartbeat_, now + kHeartbeatInterval});
}

bool Link::TakesMotions() const { return hello_ && hello_->takes_motions(); }

void Link::ReadNext() {
  if (ending_) return;
  read_deadline_ = scheduler_->Now() + kLongestSilence;
  wire_->Read();
}

void Link::Write(const v1::ConnectResponse& message) {
  if (ending_) return;
  writing_ = true;
  next_heartbeat_ = scheduler_->Now() + kHeartbeatInterval;
  wire_->Write(message);
}

void Link::WriteOrders() {
  if (writing_) return;
  v1::ConnectResponse message;
  v1::Orders& orders = *message.mutable_orders();
  for (size_t bytes = 0; !unsent_.empty() && bytes < kOrdersBytes;
       unsent_.pop_front()) {
    bytes += unsent_.front().ByteSizeLong();
    *orders.add_commands() = std::move(unsent_.front());
  }
  Write(message);
}

void Link::Close(const absl::Status& why) {
  if (ending_) return;
  ending_ = why;
  unsent_.clear();
  wire_->Close(why);
  WakeRegion();
}

void Link::WakeRegion() {
  if (std::shared_ptr<Task> region = region_.lock()) {
    scheduler_->Wake(std::move(region));
  }
}

}  // namespace agora::bridge
