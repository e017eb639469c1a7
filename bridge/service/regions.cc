#include "bridge/service/regions.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/embedded/embedded_run.h"
#include "bridge/embedded/region_seed.h"
#include "bridge/model/models.h"
#include "bridge/service/embedded_host.h"
#include "bridge/service/linked_region.h"
#include "bridge/service/log.h"

namespace agora::bridge {
namespace {

void LogTown(const std::string& region, bool resumes) {
  LogInfo(absl::StrCat("the town of region ", Quoted(region),
                       resumes ? " resumes" : " is new"),
          {{"region", region}});
}

// `other`, which may be null, has the same `field` as a region that dials in.
absl::Status CheckIsAway(Region* other, absl::string_view field) {
  if (other == nullptr || !other->Describe().linked()) return absl::OkStatus();
  return absl::AlreadyExistsError(
      absl::StrCat("hello.region: the linked region ", Quoted(other->name()),
                   " has the same ", field));
}

}  // namespace

Regions::Regions(std::shared_ptr<const agents::Scenario> scenario,
                 uint64_t seed, Scheduler* scheduler)
    : Regions(ScenarioCatalog(std::move(scenario)), seed, scheduler) {}

Regions::Regions(ScenarioCatalog catalog, uint64_t seed, Scheduler* scheduler,
                 Models* models)
    : seed_(seed),
      scheduler_(scheduler),
      models_(models),
      patience_(models == nullptr ? agents::Patience() : models->patience()),
      catalog_(std::move(catalog)) {}

void Regions::Restore(const agents::SavedRegions& saved) {
  absl::MutexLock lock(&mutex_);
  for (const auto& [key, town] : saved) {
    const RegionIdentity identity = RegionIdentity::Read(key, town);
    const std::shared_ptr<Region> region = NewLinked(identity);
    region->Resume(ProductionFor(identity).scenario, town);
    Shelve(region, identity.name);
    if (const absl::Status fit = region->CheckFits(); !fit.ok()) {
      LogError(fit.message(), {{"region", identity.name}});
    }
  }
}

absl::Status Regions::AddEmbedded(double speed) {
  const std::string name = TownName(0);
  ASSIGN_OR_RETURN(TownPlan plan, TownPlan::Create(ScenarioFor(name)));
  plan.logs_decisions = true;
  plan.is_saved = true;
  plan.patience = patience_;
  const uint64_t seed = RegionSeed(seed_, name);
  absl::MutexLock lock(&mutex_);
  std::unique_ptr<EmbeddedRun> town;
  RegionIdentity identity = {Unused(&RegionIdentity::key, name), name};
  if (const auto found = dormant_.find(name); found != dormant_.end()) {
    const absl::Status fit = found->second->CheckFits();
    if (!fit.ok()) return dormant_.size() > 1 ? absl::OkStatus() : fit;
    identity = found->second->identity();
    const auto dormant = dormant_.extract(found);
    agents::SavedRegion saved =
        dormant.mapped()->Inspect([](const agents::Simulation& simulation) {
          return simulation.inspector().Save();
        });
    ASSIGN_OR_RETURN(town, EmbeddedRun::Resume(plan, seed, std::move(saved)));
    embedded_resumes_ = true;
  } else {
    town = std::make_unique<EmbeddedRun>(plan, seed);
  }
  auto region = std::make_shared<EmbeddedHost>(name, std::move(town), speed,
                                               scheduler_, &save_queue_);
  region->SetIdentity(std::move(identity));
  region->SetModels(models_);
  regions_.emplace(name, region);
  scheduler_->Wake(region);
  return absl::OkStatus();
}

void Regions::LogEmbedded() const {
  absl::ReaderMutexLock lock(&mutex_);
  if (regions_.contains(TownName(0))) LogTown(TownName(0), embedded_resumes_);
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
  // The embedded region gives way to a real one.
  Region* only = nullptr;
  for (const auto& [key, region] : regions_) {
    if (dynamic_cast<EmbeddedHost*>(region.get()) != nullptr) continue;
    if (std::exchange(only, region.get()) != nullptr) {
      return absl::InvalidArgumentError(
          absl::StrCat("region: expected one of ", Names()));
    }
  }
  return only != nullptr ? only : regions_.begin()->second.get();
}

std::vector<Region*> Regions::All() const {
  absl::ReaderMutexLock lock(&mutex_);
  std::vector<Region*> all;
  for (const auto& [key, region] : regions_) all.push_back(region.get());
  return all;
}

std::vector<Region*> Regions::AllWithDormant() const {
  absl::ReaderMutexLock lock(&mutex_);
  std::vector<Region*> all;
  for (const auto* regions : {&regions_, &dormant_}) {
    for (const auto& [key, region] : *regions) all.push_back(region.get());
  }
  return all;
}

std::shared_ptr<const agents::Scenario> Regions::ScenarioFor(
    absl::string_view name) const {
  const size_t index = ProductionOf(name);
  absl::ReaderMutexLock lock(&mutex_);
  return catalog_.productions()[index].scenario;
}

std::vector<Production> Regions::productions() const {
  absl::ReaderMutexLock lock(&mutex_);
  return catalog_.productions();
}

size_t Regions::ProductionOf(absl::string_view name) const {
  absl::ReaderMutexLock lock(&mutex_);
  const std::shared_ptr<Region> region = With(&RegionIdentity::name, name);
  return catalog_.IndexFor(region ? region->identity()
                                  : RegionIdentity{std::string(name)});
}

bool Regions::IsEmbeddedRunning(size_t production) const {
  const absl::StatusOr<Region*> region = Find(TownName(0));
  return region.ok() && dynamic_cast<EmbeddedHost*>(*region) != nullptr &&
         ProductionOf(TownName(0)) == production;
}

std::vector<Region*> Regions::SetProduction(size_t index,
                                            Production production) {
  {
    absl::MutexLock lock(&mutex_);
    catalog_.productions()[index] = std::move(production);
  }
  std::vector<Region*> running = AllWithDormant();
  absl::ReaderMutexLock lock(&mutex_);
  const ScenarioCatalog& catalog = catalog_;
  std::erase_if(running, [&](const Region* region) {
    return catalog.IndexFor(region->identity()) != index;
  });
  return running;
}

absl::Status Regions::Admit(const v1::Hello& hello,
                            std::shared_ptr<Link> link) {
  ASSIGN_OR_RETURN(LinkedRegion* const region, FindOrAdd(hello));
  region->Attach(hello, std::move(link));
  return absl::OkStatus();
}

absl::StatusOr<LinkedRegion*> Regions::FindOrAdd(const v1::Hello& hello) {
  const std::string& name = hello.region();
  const std::string folded = absl::AsciiStrToLower(name);
  const std::string uuid = absl::AsciiStrToLower(hello.region_id());
  absl::MutexLock lock(&mutex_);
  const std::shared_ptr<Region> namesake = With(&RegionIdentity::name, name);
  if (dynamic_cast<EmbeddedHost*>(namesake.get()) != nullptr) {
    return absl::AlreadyExistsError(
        absl::StrCat("hello.region: ", Quoted(name),
                     " is the service's own embedded region"));
  }
  std::shared_ptr<Region> region = With(&RegionIdentity::uuid, uuid);
  if (!region && namesake &&
      (uuid.empty() || namesake->identity().uuid.empty())) {
    region = namesake;
  }
  if (region != namesake) {
    RETURN_IF_ERROR(CheckIsAway(region.get(), "UUID"));
    RETURN_IF_ERROR(CheckIsAway(namesake.get(), "name"));
  }
  if ((!regions_.contains(folded) && regions_.size() >= kMaxRegions) ||
      (!region && dormant_.size() >= 2 * kMaxRegions)) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "hello.region: the service already has ", kMaxRegions, " regions"));
  }

  if (namesake && namesake != region) {
    const std::string aside = Unused(&RegionIdentity::name, name);
    Shelve(namesake, aside);
    LogWarning(absl::StrCat("region ", Quoted(name), " has another UUID than ",
                            "before. The earlier one's town is kept as ",
                            Quoted(aside)),
               {{"region", name}});
  }
  const bool resumes = region != nullptr;
  if (!resumes)
    region = NewLinked({Unused(&RegionIdentity::key, name), name, uuid});
  const Production& before = ProductionFor(region->identity());
  if (region != namesake) Shelve(region, name);
  RegionIdentity identity = region->identity();
  if (!uuid.empty()) identity.uuid = uuid;
  identity.listed_as = catalog_.ListingOf(identity);
  region->SetIdentity(identity);
  const Production& production = ProductionFor(identity);
  // A reload may have mended the scenario of one that is set aside.
  if (&production != &before || !region->CheckFits().ok()) {
    region->SetScenarioError(production.error);
    region->Resume(production.scenario,
                   region->Inspect([&](const agents::Simulation& simulation) {
                     return region->ToStore(simulation.inspector().Save());
                   }));
  }
  RETURN_IF_ERROR(region->CheckFits());
  dormant_.erase(folded);
  if (regions_.emplace(folded, region).second) LogTown(name, resumes);
  return static_cast<LinkedRegion*>(region.get());
}

void Regions::Shelve(std::shared_ptr<Region> region, const std::string& name) {
  const auto is_it = [&](const auto& entry) { return entry.second == region; };
  std::erase_if(regions_, is_it);
  std::erase_if(dormant_, is_it);
  RegionIdentity identity = region->identity();
  identity.name = Unused(&RegionIdentity::name, name);
  region->SetIdentity(identity);
  dormant_[absl::AsciiStrToLower(identity.name)] = std::move(region);
}

std::shared_ptr<Region> Regions::With(std::string RegionIdentity::* field,
                                      absl::string_view value) const {
  if (value.empty()) return nullptr;
  for (const auto* regions : {&regions_, &dormant_}) {
    if (field == &RegionIdentity::name) {
      const auto found = regions->find(absl::AsciiStrToLower(value));
      if (found != regions->end()) return found->second;
      continue;
    }
    for (const auto& [name, region] : *regions) {
      if (absl::EqualsIgnoreCase(region->identity().*field, value))
        return region;
    }
  }
  return nullptr;
}

std::string Regions::Unused(std::string RegionIdentity::* field,
                            const std::string& wanted) const {
  std::string name = wanted;
  for (int number = 2; With(field, name) != nullptr; ++number) {
    name = absl::StrCat(wanted, " (", number, ")");
  }
  return name;
}

std::shared_ptr<Region> Regions::NewLinked(RegionIdentity identity) {
  const uint64_t seed = RegionSeed(seed_, absl::AsciiStrToLower(identity.key));
  const Production& production = ProductionFor(identity);
  identity.listed_as = catalog_.ListingOf(identity);
  auto region = std::make_shared<LinkedRegion>(
      identity.key, production.scenario,
      agents::SimulationOptions{.seed = seed,
                                .logs_decisions = true,
                                .body_outlives = true,
                                .patience = patience_},
      scheduler_, &save_queue_);
  region->SetScenarioError(production.error);
  region->SetIdentity(std::move(identity));
  region->SetModels(models_);
  return region;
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
