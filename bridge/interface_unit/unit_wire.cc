#include "bridge/interface_unit/unit_wire.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "agora/v1/inspector.pb.h"
#include "bridge/service/log.h"
#include "google/protobuf/util/json_util.h"

namespace agora::bridge {
namespace {

constexpr size_t kLongestId = 64;

bool IsId(absl::string_view id) {
  return !id.empty() && id.size() <= kLongestId &&
         absl::c_all_of(
             id, [](char c) { return absl::ascii_isalnum(c) || c == '-'; });
}

std::string Entry(const google::protobuf::Message& message) {
  std::string json;
  google::protobuf::util::MessageToJsonString(message, &json);
  return absl::StrCat(absl::Base64Escape(json), ";");
}

void LogResults(const v1::Report& report) {
  for (const v1::Observation& seen : report.observations()) {
    if (!seen.has_result()) continue;
    LogDebug(absl::StrCat("command ", seen.result().command_id(), " ended as ",
                          v1::Outcome_Name(seen.result().outcome())));
  }
}

v1::ConnectRequest ToRequest(v1::UnitMessage message) {
  v1::ConnectRequest request;
  if (message.has_hello()) {
    *request.mutable_hello() = std::move(*message.mutable_hello());
  } else if (message.has_report()) {
    *request.mutable_report() = std::move(*message.mutable_report());
  } else if (message.has_survey()) {
    // To the link it is a sign of life.
    request.mutable_report();
  }
  return request;
}

}  // namespace

absl::StatusOr<v1::UnitBatch> ParseBatch(const std::string& json) {
  v1::UnitBatch batch;
  // A newer unit may say more than this service can use.
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  const auto parsed =
      google::protobuf::util::JsonStringToMessage(json, &batch, options);
  if (!parsed.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "expected a UnitBatch in JSON: ", parsed.message().as_string()));
  }
  if (!IsId(batch.link())) {
    return absl::InvalidArgumentError(absl::StrCat(
        "link: expected 1 to ", kLongestId, " letters, digits and hyphens"));
  }
  return batch;
}

UnitWire::UnitWire(std::string id, Scheduler* scheduler, SendPush send_push,
                   TakeSurvey take_survey)
    : id_(std::move(id)),
      scheduler_(scheduler),
      send_push_(std::move(send_push)),
      take_survey_(std::move(take_survey)) {}

void UnitWire::Start(std::shared_ptr<Link> link) {
  absl::MutexLock turn(&turn_);
  link_ = std::move(link);
  link_->Start();
}

void UnitWire::Stop() {
  absl::MutexLock turn(&turn_);
  link_->End(absl::CancelledError("the service is stopping"));
  absl::MutexLock lock(&mutex_);
  farewell_due_ = false;
}

absl::Duration UnitWire::ended_at() const {
  absl::MutexLock lock(&mutex_);
  return ended_at_;
}

// --- The unit's side ---

absl::StatusOr<std::string> UnitWire::OnPost(v1::UnitBatch batch,
                                             const std::string& peer,
                                             bool secure,
                                             absl::Duration patience) {
  absl::MutexLock lock(&mutex_);
  if (ending_) return *ending_;
  // Only a post is authenticated, so only a post may say where to call.
  if (batch.url() != url_) {
    url_ = batch.url();
    failures_ = 0;
    if (next_push_ != kNever) next_push_ = absl::ZeroDuration();
  }
  peer_ = peer;
  secure_ = secure;
  if (absl::Status status = Take(std::move(batch)); !status.ok()) {
    return status;
  }
  if (!Pushing()) {
    mutex_.AwaitWithTimeout(absl::Condition(this, &UnitWire::HasReply),
                            patience);
  }
  if (ending_) return *ending_;
  return Piece();
}

void UnitWire::OnPushed(const absl::StatusOr<std::string>& answer,
                        uint64_t least_received) {
  absl::StatusOr<v1::UnitBatch> batch =
      answer.ok() ? ParseBatch(*answer) : answer.status();
  // A dead address answers 200 too, with nothing.
  if (answer.ok() && (!batch.ok() || batch->link() != id_ ||
                      batch->received() < least_received)) {
    batch = absl::UnavailableError("the unit's address did not acknowledge");
  }

  absl::MutexLock lock(&mutex_);
  if (ending_) return;
  const absl::Status status =
      batch.ok() ? Take(*std::move(batch)) : batch.status();
  if (status.ok()) {
    push_has_worked_ = true;
    failures_ = 0;
    next_push_ = absl::ZeroDuration();
  } else {
    trouble_ = std::string(status.message());
    if (++failures_ == kPushAttempts) {
      LogWarning(absl::StrCat("cannot push to the unit at ", peer_,
                              ", so commands wait for its posts: ", trouble_));
    }
    next_push_ = scheduler_->Now() +
                 (failures_ < kPushAttempts ? kRetryPause : kProbeInterval);
    heartbeat_due_ = true;
  }
  Wake();
}

absl::Status UnitWire::Take(v1::UnitBatch batch) {
  if (batch.first() > messages_taken_) {
    return absl::InvalidArgumentError(
        absl::StrCat("first: expected at most ", messages_taken_));
  }
  if (batch.received() > received_ + unreceived_.size()) {
    return absl::InvalidArgumentError("received: more than was sent");
  }
  // Batches may overtake each other, so either count may be old.
  if (batch.received() > received_) {
    unreceived_.erase(0, batch.received() - received_);
    received_ = batch.received();
  }
  uint64_t number = batch.first();
  for (v1::UnitMessage& message : *batch.mutable_messages()) {
    if (number++ < messages_taken_) continue;
    // The unit keeps the rest, and sends them again.
    if (unread_.size() >= kMaxUnreadMessages) break;
    // The unit surveys the next part only when it hears that this one came.
    if (message.has_survey()) heartbeat_due_ = true;
    unread_.push_back(std::move(message));
    ++messages_taken_;
  }
  // A batch with no news is still a sign of life.
  if (unread_.empty()) unread_.emplace_back().mutable_report();
  Wake();
  return absl::OkStatus();
}

std::string UnitWire::Piece() const {
  return absl::StrCat(id_, "|", messages_taken_, "|", received_, ";",
                      absl::string_view(unreceived_).substr(0, kLongestPiece));
}

bool UnitWire::HasReply() const { return ending_ || !unreceived_.empty(); }

bool UnitWire::Pushing() const {
  return push_has_worked_ && !url_.empty() && failures_ < kPushAttempts;
}

// --- The link's side ---

void UnitWire::Read() {
  absl::MutexLock lock(&mutex_);
  reading_ = true;
  if (!unread_.empty()) Wake();
}

void UnitWire::Write(const v1::ConnectResponse& message) {
  std::string text = message.has_welcome() ? Entry(message) : "";
  for (const v1::Command& command : message.orders().commands()) {
    text += Entry(command);
    LogDebug(absl::StrCat("command ", command.id(), " goes to a unit"));
  }
  absl::MutexLock lock(&mutex_);
  unreceived_ += text;
  writing_ = true;
  heartbeat_due_ = true;
  Wake();
}

void UnitWire::Close(const absl::Status& why) {
  absl::MutexLock lock(&mutex_);
  if (!absl::IsCancelled(why)) {
    LogWarning(absl::StrCat("ended the link from the unit at ", peer_, ": ",
                            why.message()));
  }
  ending_ = why;
  ended_at_ = scheduler_->Now();
  unread_.clear();
  unreceived_.clear();
  farewell_due_ = Pushing();
  Wake();
}

void UnitWire::Describe(v1::Region& region) const {
  absl::MutexLock lock(&mutex_);
  region.set_delivery(Pushing() ? v1::DELIVERY_PUSH : v1::DELIVERY_REPLIES);
  if (!Pushing()) {
    region.set_push_trouble(url_.empty() ? "the unit gave no address"
                                         : trouble_);
  }
}

// --- Between them ---

absl::Duration UnitWire::Run() {
  absl::MutexLock turn(&turn_);
  while (Relay()) {
  }

  Push push;
  {
    absl::MutexLock lock(&mutex_);
    if (std::exchange(farewell_due_, false)) {
      push = NewPush(
          absl::StrCat(id_, "!", absl::Base64Escape(ending_->message())));
    } else if (ending_ || url_.empty() ||
               (unreceived_.empty() && !heartbeat_due_)) {
      return kNever;
    } else if (next_push_ > scheduler_->Now()) {
      return next_push_;
    } else {
      next_push_ = kNever;
      heartbeat_due_ = false;
      push = NewPush(Piece());
    }
  }
  send_push_(std::move(push));
  return kNever;
}

Push UnitWire::NewPush(std::string body) {
  const uint64_t least = received_ + (unreceived_.empty() ? 0 : 1);
  return {.url = url_,
          .peer = peer_,
          .secure = secure_,
          .body = std::move(body),
          .done = [self = shared_from_this(), least](const auto& answer) {
            self->OnPushed(answer, least);
          }};
}

bool UnitWire::Relay() {
  std::optional<v1::UnitMessage> message;
  bool written = false;
  {
    absl::MutexLock lock(&mutex_);
    if (ending_) return false;
    if (reading_ && !unread_.empty()) {
      reading_ = false;
      message = std::move(unread_.front());
      unread_.pop_front();
    }
    // Any more would wait here instead of with the link, which has a limit.
    written = writing_ && unreceived_.size() < kLongestPiece;
    if (written) writing_ = false;
  }
  if (written) link_->OnWritten();
  if (!message) return written;

  LogResults(message->report());
  if (message->has_survey()) {
    const absl::Status status = take_survey_(message->survey());
    if (!status.ok()) link_->End(status);
  }
  link_->OnRead(ToRequest(*std::move(message)));
  return true;
}

}  // namespace agora::bridge
