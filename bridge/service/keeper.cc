#include "bridge/service/keeper.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "bridge/service/log.h"
#include "bridge/service/regions.h"
#include "bridge/store/store.h"

namespace agora::bridge {

Keeper::Keeper(Regions* regions, Store* store, absl::Duration visitor_life)
    : regions_(*regions), visitor_life_(visitor_life), store_(store) {
  // No one is to meet a visitor who expired while the service was down.
  SaveAll();
  thread_ = std::thread([this] {
    while (!stopping_.WaitForNotificationWithTimeout(kInterval)) SaveAll();
  });
}

Keeper::~Keeper() {
  stopping_.Notify();
  thread_.join();
  SaveAll();
}

absl::Status Keeper::Save(absl::Span<Region* const> regions) {
  absl::MutexLock lock(&store_mutex_);
  agents::SavedRegions saved;
  for (Region* region : regions) {
    region->Direct([&](agents::Simulation& simulation) {
      simulation.ExpireVisitors(absl::Now(), visitor_life_);
      if (store_ != nullptr) saved[region->name()] = simulation.Save();
    });
  }
  return store_ == nullptr ? absl::OkStatus() : store_->Write(saved);
}

void Keeper::SaveAll() {
  const absl::Status status = Save(regions_.AllWithDormant());
  absl::MutexLock lock(&health_mutex_);
  if (std::exchange(healthy_, status.ok()) == status.ok()) return;
  if (healthy_) {
    LogInfo("saving works again");
  } else {
    LogWarning(absl::StrCat("cannot save: ", status.message()));
  }
  if (report_) report_(healthy_);
}

void Keeper::WatchHealth(std::function<void(bool)> report) {
  absl::MutexLock lock(&health_mutex_);
  report_ = std::move(report);
  if (report_) report_(healthy_);
}

}  // namespace agora::bridge
