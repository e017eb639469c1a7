// Carries one link over an Interface Unit's batches, by the rules of
// unit.proto. It knows nothing of HTTP.
//
//   posts ---------> OnPost ---+               +--> OnRead
//                              +--- UnitWire --+              Link
//   pushes, and their answers -+               +<-- Write

#ifndef AGORA_BRIDGE_INTERFACE_UNIT_UNIT_WIRE_H_
#define AGORA_BRIDGE_INTERFACE_UNIT_UNIT_WIRE_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "agora/v1/unit.pb.h"
#include "bridge/interface_unit/pusher.h"
#include "bridge/service/link.h"
#include "bridge/service/scheduler.h"

namespace agora::bridge {

// InvalidArgument unless `json` is a batch that names its link.
absl::StatusOr<v1::UnitBatch> ParseBatch(const std::string& json);

// Thread-safe.
class UnitWire : public Link::Wire,
                 public Task,
                 public std::enable_shared_from_this<UnitWire> {
 public:
  // Starts a push, and returns before it ends.
  using SendPush = std::function<void(Push)>;
  // Takes a part of the unit's survey. An error ends the link.
  using TakeSurvey = std::function<absl::Status(const v1::UnitSurvey&)>;

  // What a script can be sent at once, with room for the heading.
  static constexpr size_t kLongestPiece = 16'000;
  // Pushes that fail in a row before the replies are relied on.
  static constexpr int kPushAttempts = 3;
  static constexpr absl::Duration kRetryPause = absl::Milliseconds(200);
  // How often a push is tried after that.
  static constexpr absl::Duration kProbeInterval = absl::Seconds(10);
  static constexpr size_t kMaxUnreadMessages = 1'000;

  // Borrows `scheduler`.
  UnitWire(std::string id, Scheduler* scheduler, SendPush send_push,
           TakeSurvey take_survey);

  // Starts `link`, which was made for this wire. Call it before all else.
  void Start(std::shared_ptr<Link> link);

  // Ends the link. Once it returns, the wire calls nothing that it was given.
  void Stop();

  // Takes a batch that was posted from the IP address `peer`, over HTTPS if
  // `secure`, and returns the
  // reply, or why the link has ended. Unless pushes work, it waits up to
  // `patience` for commands to put in the reply.
  absl::StatusOr<std::string> OnPost(v1::UnitBatch batch,
                                     const std::string& peer, bool secure,
                                     absl::Duration patience);

  // When the link ended, by the scheduler's time; kNever while it lasts.
  absl::Duration ended_at() const;

  // Passes messages to the link, and pushes what is due.
  absl::Duration Run() override;

 private:
  void Read() override;
  void Write(const v1::ConnectResponse& message) override;
  void Close(const absl::Status& why) override;
  void Describe(v1::Region& region) const override;

  // Returns false once the link has nothing more to be told.
  bool Relay() ABSL_EXCLUSIVE_LOCKS_REQUIRED(turn_) ABSL_LOCKS_EXCLUDED(mutex_);
  // A push has worked only if the unit then has `least_received` characters.
  void OnPushed(const absl::StatusOr<std::string>& answer,
                uint64_t least_received);

  absl::Status Take(v1::UnitBatch batch) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  std::string Piece() const ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  Push NewPush(std::string body) ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  bool HasReply() const ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  bool Pushing() const ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  void Wake() { scheduler_->Wake(shared_from_this()); }

  const std::string id_;
  Scheduler* const scheduler_;
  const SendPush send_push_;
  const TakeSurvey take_survey_;

  // Held while calling out. The order of locks is this, the link's, `mutex_`.
  absl::Mutex turn_;
  std::shared_ptr<Link> link_ ABSL_GUARDED_BY(turn_);

  mutable absl::Mutex mutex_;
  std::optional<absl::Status> ending_ ABSL_GUARDED_BY(mutex_);
  absl::Duration ended_at_ ABSL_GUARDED_BY(mutex_) = kNever;

  // From the unit.
  std::deque<v1::UnitMessage> unread_ ABSL_GUARDED_BY(mutex_);
  uint64_t messages_taken_ ABSL_GUARDED_BY(mutex_) = 0;
  bool reading_ ABSL_GUARDED_BY(mutex_) = false;

  // To the unit: the text that follows the `received_` characters it has.
  std::string unreceived_ ABSL_GUARDED_BY(mutex_);
  uint64_t received_ ABSL_GUARDED_BY(mutex_) = 0;
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;

  std::string url_ ABSL_GUARDED_BY(mutex_);
  std::string peer_ ABSL_GUARDED_BY(mutex_);
  bool secure_ ABSL_GUARDED_BY(mutex_) = false;
  bool heartbeat_due_ ABSL_GUARDED_BY(mutex_) = false;
  // The unit has yet to be pushed `ending_`.
  bool farewell_due_ ABSL_GUARDED_BY(mutex_) = false;
  // kNever while one is under way.
  absl::Duration next_push_ ABSL_GUARDED_BY(mutex_);
  bool push_has_worked_ ABSL_GUARDED_BY(mutex_) = false;
  int failures_ ABSL_GUARDED_BY(mutex_) = 0;
  std::string trouble_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_INTERFACE_UNIT_UNIT_WIRE_H_
