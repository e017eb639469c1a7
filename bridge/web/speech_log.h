// What was said in a region in the last few seconds.

#ifndef AGORA_BRIDGE_WEB_SPEECH_LOG_H_
#define AGORA_BRIDGE_WEB_SPEECH_LOG_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "bridge/map/page.pb.h"
#include "bridge/service/event_feed.h"

namespace agora::bridge {

class Region;

// It reads the region's events only when asked. Once no page asks, its feed
// fills up and the region drops it. Not thread-safe.
class SpeechLog : private EventFeed::Wire {
 public:
  static constexpr absl::Duration kLife = absl::Seconds(10);
  static constexpr size_t kMaxLines = 40;

  SpeechLog() = default;
  SpeechLog(const SpeechLog&) = delete;
  SpeechLog& operator=(const SpeechLog&) = delete;
  ~SpeechLog() override;

  // Takes in what agents have said since the last call.
  void Listen(Region& region, absl::Duration now);

  // What a visitor said is no event. It follows what Listen() has taken in.
  void AddVisitorsLine(const std::string& display_name, const std::string& text,
                       absl::Duration now);

  // Adds the lines to `frame`, which has its people. None is from before the
  // region last forgot a visitor, since an agent may have repeated their words.
  void Fill(Region& region, absl::Duration now, page::Frame& frame);

 private:
  struct Line {
    absl::Duration time;
    page::Speech speech;
  };

  void Write(v1::Event event) override;
  void Close(const absl::Status& /*why*/) override {}

  std::optional<v1::Event> TakeEvent();
  page::Speech& Add(const std::string& text, absl::Duration now);

  std::shared_ptr<EventFeed> feed_;
  absl::Duration last_read_;
  std::deque<Line> lines_;
  uint32_t serial_ = 0;
  int forgettings_ = 0;

  // The region's thread writes the first event of a backlog.
  absl::Mutex mutex_;
  std::optional<v1::Event> written_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_WEB_SPEECH_LOG_H_
