// All that the pages of one region are shown. Each answer is made by the first
// request that finds it out of date, and then shared, so the region does the
// same work for thirty pages as for one, and none while no page is open.

#ifndef AGORA_BRIDGE_WEB_PAGE_CACHE_H_
#define AGORA_BRIDGE_WEB_PAGE_CACHE_H_

#include <map>
#include <memory>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "bridge/map/frame_data.h"
#include "bridge/web/speech_log.h"

namespace agora::bridge {

class Region;
class Scheduler;

// JSON that is ready to be sent.
struct Answer {
  explicit Answer(const google::protobuf::Message& message);

  std::string json;
  std::string gzipped;
};

// Thread-safe.
class PageCache {
 public:
  using Shared = std::shared_ptr<const Answer>;
  // One of page_actions.h.
  using Deed = absl::Status (*)(EmbeddedRegion&, page::Handling&);

  // A large region's frames last longer: twenty times as long as it is held
  // for one.
  static constexpr absl::Duration kFrameLife = absl::Milliseconds(200);
  static constexpr absl::Duration kAgentLife = absl::Milliseconds(400);
  static constexpr absl::Duration kMarkingLife = absl::Seconds(2);
  // A visitor whose page has been silent for so long is sent away.
  static constexpr absl::Duration kVisitorLife = absl::Minutes(2);

  // Borrows both. `clock` only tells the time.
  PageCache(Region* region, Scheduler* clock);

  // `visitor` is the one whom the asking page moves, if any. Only a director is
  // shown what visitors say.
  Shared Frame(const std::string& visitor = "", bool may_direct = false);
  // A reader's, without what is only for the scenario's author.
  Shared VisitorsFrame();
  Shared Map();
  Shared Mesh();
  Shared Marking();

  // Fails as Simulation::GetAgent().
  absl::StatusOr<Shared> Agent(const std::string& name);

  // FailedPrecondition unless the region is the embedded one.
  absl::Status Handle(Deed deed, page::Handling& request);

 private:
  // One version of what stands still. It is drawn when it is first asked for.
  struct Setting;
  struct Dated {
    absl::Duration expiry = -absl::InfiniteDuration();
    Shared answer;
  };

  void Refresh() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Glimpse Look() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Returns whether there were any.
  bool DismissSilentVisitors(EmbeddedRegion& body)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void UpdateSetting(Glimpse glimpse) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  std::shared_ptr<Setting> CurrentSetting();

  Region* const region_;
  Scheduler* const clock_;
  const std::string run_;

  // Apart, since a review may take much longer than a frame.
  absl::Mutex marking_mutex_;
  Dated marking_ ABSL_GUARDED_BY(marking_mutex_);

  absl::Mutex mutex_;
  Dated frame_ ABSL_GUARDED_BY(mutex_);
  Shared readers_frame_ ABSL_GUARDED_BY(mutex_);
  page::Frame readers_message_ ABSL_GUARDED_BY(mutex_);
  // Null until it is asked for.
  Shared visitors_frame_ ABSL_GUARDED_BY(mutex_);
  int forgettings_ ABSL_GUARDED_BY(mutex_) = 0;
  std::shared_ptr<Setting> setting_ ABSL_GUARDED_BY(mutex_);
  std::map<std::string, Dated> agents_ ABSL_GUARDED_BY(mutex_);
  SpeechLog speech_ ABSL_GUARDED_BY(mutex_);
  // When each visitor's page was last heard from.
  std::map<std::string, absl::Duration> visitors_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_WEB_PAGE_CACHE_H_
