// All the regions of a service, by name.

#ifndef AGORA_BRIDGE_SERVICE_REGIONS_H_
#define AGORA_BRIDGE_SERVICE_REGIONS_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/synchronization/mutex.h"
#include "agents/world/saved_region.h"
#include "bridge/service/link.h"
#include "bridge/service/region.h"
#include "bridge/service/save_queue.h"
#include "bridge/service/scenario_catalog.h"
#include "bridge/service/scheduler.h"

namespace agora::bridge {

class LinkedRegion;

// Thread-safe. A region stays for the life of the service, linked or not. The
// case of ASCII letters in its name is ignored, as OpenSimulator ignores it.
// One whose body gives a UUID is known by that, and its name follows the
// body's.
class Regions {
 public:
  static constexpr size_t kMaxRegions = 1'000;

  // Every region runs `scenario`. Borrows `scheduler`.
  Regions(std::shared_ptr<const agents::Scenario> scenario, uint64_t seed,
          Scheduler* scheduler);

  // Each runs the scenario that `catalog` has for it. Borrows `models` too, if
  // there are any.
  Regions(ScenarioCatalog catalog, uint64_t seed, Scheduler* scheduler,
          Models* models = nullptr);

  // Takes in the regions of an earlier run, before anything else. Each lies
  // dormant, unknown to Find() and All(), until it links or is embedded. One
  // that does not fit its scenario is set aside, and its links are refused.
  void Restore(const agents::SavedRegions& saved);

  // Starts the embedded region, before any link. Fails as TownPlan::Create(),
  // or as Region::CheckFits() if there is no other region to go on for.
  absl::Status AddEmbedded(double speed);

  // Says whether the embedded region's town is new or has resumed.
  void LogEmbedded() const;

  // A link for a body that has dialled. Once started, it joins the region that
  // its `Hello` names.
  std::shared_ptr<Link> NewLink(Link::Wire* wire);

  // The region that a request's `region` field means. NotFound for an unknown
  // name; for an empty one, FailedPrecondition if there is no region and
  // InvalidArgument if there are several besides the embedded one.
  absl::StatusOr<Region*> Find(absl::string_view name) const;

  // What the region of that name runs, or would run if it linked.
  std::shared_ptr<const agents::Scenario> ScenarioFor(
      absl::string_view name) const;

  // In order of name.
  std::vector<Region*> All() const;
  std::vector<Region*> AllWithDormant() const;

  Scheduler* scheduler() const { return scheduler_; }

  // --- For reloader.h. Productions are known by their index. ---

  std::vector<Production> productions() const;
  size_t ProductionOf(absl::string_view name) const;
  bool IsEmbeddedRunning(size_t production) const;

  // Gives `production` to the regions that link from now on, and returns those
  // that run the one that it replaces.
  std::vector<Region*> SetProduction(size_t index, Production production);

  // Held throughout a reload, so that no older version is taken up last.
  absl::Mutex& reload_mutex() { return reload_mutex_; }

  SaveQueue& save_queue() { return save_queue_; }

 private:
  absl::Status Admit(const v1::Hello& hello, std::shared_ptr<Link> link);
  absl::StatusOr<LinkedRegion*> FindOrAdd(const v1::Hello& hello)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Takes a region that is away out of either map, and has it lie dormant under
  // `name`, or the first free one such as `name (2)`.
  void Shelve(std::shared_ptr<Region> region, const std::string& name)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Null unless some region's `field` is `value`, which is not empty.
  std::shared_ptr<Region> With(std::string RegionIdentity::* field,
                               absl::string_view value) const
      ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  std::string Unused(std::string RegionIdentity::* field,
                     const std::string& wanted) const
      ABSL_SHARED_LOCKS_REQUIRED(mutex_);
  const Production& ProductionFor(const RegionIdentity& identity) const
      ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return catalog_.productions()[catalog_.IndexFor(identity)];
  }
  std::shared_ptr<Region> NewLinked(RegionIdentity identity)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // The first few names, for an error message.
  std::string Names() const ABSL_SHARED_LOCKS_REQUIRED(mutex_);

  const uint64_t seed_;
  Scheduler* const scheduler_;
  Models* const models_;
  const agents::Patience patience_;
  SaveQueue save_queue_;

  absl::Mutex reload_mutex_;

  mutable absl::Mutex mutex_;
  bool embedded_resumes_ ABSL_GUARDED_BY(mutex_) = false;
  ScenarioCatalog catalog_ ABSL_GUARDED_BY(mutex_);
  // Both by name in lower case.
  std::map<std::string, std::shared_ptr<Region>> regions_
      ABSL_GUARDED_BY(mutex_);
  std::map<std::string, std::shared_ptr<Region>> dormant_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_REGIONS_H_
