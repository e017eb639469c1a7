#include "bridge/service/regions.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/service/linked_region.h"
#include "bridge/service/log.h"
#include "bridge/service/town_region.h"
#include "bridge/town/region_seed.h"
#include "bridge/town/town.h"

namespace agora::bridge {

Regions::Regions(std::shared_ptr<const agents::Scenario> scenario,
                 uint64_t seed, Scheduler* scheduler)
    : scenario_(std::move(scenario)), seed_(seed), scheduler_(scheduler) {}

absl::Status Regions::AddEmbedded(double speed) {
  ASSIGN_OR_RETURN(const TownPlan plan, TownPlan::Create(scenario_));
  const std::string name = TownName(0);
  auto region = std::make_shared<TownRegion>(
      name, scenario_->title,
      std::make_unique<Town>(plan, RegionSeed(seed_, name)), speed, scheduler_);
  absl::MutexLock lock(&mutex_);
  regions_.emplace(name, region);
  scheduler_->Wake(region);
  return absl::OkStatus();
}

std::shared_ptr<Link> Regions::NewLink(Link::Wire* wire) {
  return std::make_shared<Link>(
      wire, scheduler_,
      [this](const v1::Hello& hello, std::shared_ptr<Link> link) {
        return Admit(hello, std::move(link));
      });
}

absl::StatusOr<Region*> Regions::Find(absl::string_view name) const {
  absl::ReaderMutexLock lock(&mutex_);
  if (!name.empty()) {
    const auto found = regions_.find(absl::AsciiStrToLower(name));
    if (found != regions_.end()) return found->second.get();
    return absl::NotFoundError(absl::StrCat(
        "region: none is named ", Quoted(name), "; known: ", Names()));
  }
  if (regions_.empty()) {
    return absl::FailedPreconditionError(
        "region: none has linked yet, and the service was started without "
        "--embedded");
  }
  if (regions_.size() > 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("region: expected one of ", Names()));
  }
  return regions_.begin()->second.get();
}

std::vector<Region*> Regions::All() const {
  absl::ReaderMutexLock lock(&mutex_);
  std::vector<Region*> all;
  for (const auto& [key, region] : regions_) all.push_back(region.get());
  return all;
}

absl::Status Regions::Admit(const v1::Hello& hello,
                            std::shared_ptr<Link> link) {
  ASSIGN_OR_RETURN(Region* const region, FindOrAdd(hello.region()));
  auto* const linked = dynamic_cast<LinkedRegion*>(region);
  if (linked == nullptr) {
    return absl::AlreadyExistsError(
        absl::StrCat("hello.region: ", Quoted(hello.region()),
                     " is the service's own embedded region"));
  }
  linked->Attach(hello, std::move(link));
  return absl::OkStatus();
}

absl::StatusOr<Region*> Regions::FindOrAdd(const std::string& name) {
  const std::string key = absl::AsciiStrToLower(name);
  absl::MutexLock lock(&mutex_);
  if (!regions_.contains(key)) {
    if (regions_.size() >= kMaxRegions) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "hello.region: the service already has ", kMaxRegions, " regions"));
    }
    regions_[key] = std::make_shared<LinkedRegion>(
        name, scenario_,
        agents::SimulationOptions{.seed = RegionSeed(seed_, key)}, scheduler_);
  }
  return regions_[key].get();
}

std::string Regions::Names() const {
  constexpr size_t kMostNames = 8;
  std::vector<std::string> names;
  for (const auto& [key, region] : regions_) {
    if (names.size() == kMostNames) {
      names.emplace_back("...");
      break;
    }
    names.push_back(Quoted(region->name()));
  }
  return names.empty() ? "none" : absl::StrJoin(names, ", ");
}

}  // namespace agora::bridge
