// One connection to a body, with the rules of bridge.proto: the handshake,
// validation, repeats, heartbeats and the limits of its queues. A `Wire`
// carries the messages, so the rules are the same over any transport.
//
//   body <-- Wire --> Link <-- TakeReport, Send --> LinkedRegion

#ifndef AGORA_BRIDGE_SERVICE_LINK_H_
#define AGORA_BRIDGE_SERVICE_LINK_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "agora/v1/bridge.pb.h"
#include "bridge/service/scheduler.h"

namespace agora::v1 {
class Region;
}

namespace agora::bridge {

// Thread-safe. No call waits for the body or, after the handshake, for the
// region.
class Link : public Task, public std::enable_shared_from_this<Link> {
 public:
  // The transport. Its calls come from any thread; they must not block or call
  // the link before they return.
  class Wire {
   public:
    virtual ~Wire() = default;

    // Asks for one call of OnRead(), with the body's next message.
    virtual void Read() = 0;

    // Sends a message. The next one waits for OnWritten().
    virtual void Write(const v1::ConnectResponse& message) = 0;

    // The last call. The wire must live until then.
    virtual void Close(const absl::Status& why) = 0;

    // Adds what an operator should know of the transport.
    virtual void Describe(v1::Region& /*region*/) const {}
  };

  // Finds the region for a valid `Hello`, which then calls Accept(), or
  // refuses it.
  using Admit = std::function<absl::Status(const v1::Hello& hello,
                                           std::shared_ptr<Link> link)>;

  static constexpr absl::Duration kHeartbeatInterval = absl::Seconds(1);
  static constexpr absl::Duration kLongestSilence = absl::Seconds(8);
  static constexpr size_t kMaxUnsentCommands = 50'000;

  // Borrows `wire` and `scheduler`.
  Link(Wire* wire, Scheduler* scheduler, Admit admit);

  // Closes the wire and wakes the region. Only the first call counts.
  void End(const absl::Status& why);

  // --- For the wire ---

  void Start();
  void OnRead(v1::ConnectRequest message);
  void OnWritten();

  // --- For the region ---

  // Welcomes the body. `region` is woken by each report and by the end.
  void Accept(absl::string_view scenario, std::weak_ptr<Task> region);

  // A valid report that is news; the first opens with a snapshot. The link
  // reads no more until it is taken, so a backlog stays with the body, which
  // can merge positions.
  std::optional<v1::Report> TakeReport();

  // A body that falls kMaxUnsentCommands behind loses its link.
  void Send(std::vector<v1::Command> commands);

  // Why the link ended (OK if the body said goodbye), or nothing while it
  // lasts.
  std::optional<absl::Status> ending() const;

  // As the wire's, while the link lasts.
  void Describe(v1::Region& region) const;

  // Sends heartbeats and drops a silent body.
  absl::Duration Run() override;

 private:
  absl::Status OnHello(const v1::Hello& hello) ABSL_LOCKS_EXCLUDED(mutex_);
  absl::Status OnReport(v1::Report report) ABSL_LOCKS_EXCLUDED(mutex_);

  bool TakesMotions() const ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  void ReadNext() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Write(const v1::ConnectResponse& message)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void WriteOrders() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Close(const absl::Status& why) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void WakeRegion() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Wire* const wire_;
  Scheduler* const scheduler_;
  const Admit admit_;

  mutable absl::Mutex mutex_;
  std::optional<v1::Hello> hello_ ABSL_GUARDED_BY(mutex_);
  std::weak_ptr<Task> region_ ABSL_GUARDED_BY(mutex_);
  std::optional<absl::Status> ending_ ABSL_GUARDED_BY(mutex_);

  std::optional<v1::Report> report_ ABSL_GUARDED_BY(mutex_);
  uint64_t last_sequence_ ABSL_GUARDED_BY(mutex_) = 0;
  // kNever while the body waits for us to read.
  absl::Duration read_deadline_ ABSL_GUARDED_BY(mutex_) = kNever;

  std::deque<v1::Command> unsent_ ABSL_GUARDED_BY(mutex_);
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  // kNever until the welcome.
  absl::Duration next_heartbeat_ ABSL_GUARDED_BY(mutex_) = kNever;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_LINK_H_
