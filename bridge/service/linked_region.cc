#include "bridge/service/linked_region.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/scenario/scenario.h"
#include "bridge/service/log.h"

namespace agora::bridge {
namespace {

// A newer body may declare more than this service can use.
std::vector<v1::Capability> KnownCapabilities(const v1::Hello& hello) {
  std::vector<v1::Capability> known;
  for (const int capability : hello.capabilities()) {
    if (v1::Capability_IsValid(capability)) {
      known.push_back(static_cast<v1::Capability>(capability));
    }
  }
  return known;
}

}  // namespace

LinkedRegion::LinkedRegion(
    std::string name, const std::shared_ptr<const agents::Scenario>& scenario,
    agents::SimulationOptions options, Scheduler* scheduler, SaveQueue* saves)
    : Region(std::move(name), scenario->title, scheduler),
      saves_(saves),
      simulation_(scenario, options) {}

void LinkedRegion::Attach(const v1::Hello& hello, std::shared_ptr<Link> link) {
  absl::MutexLock lock(&mutex_);
  if (link_ != nullptr) {
    link_->End(absl::AbortedError("a new link has replaced this one"));
  }
  CatchUpOutOfTurn();

  body_ = hello.body();
  link_ = std::move(link);
  simulation_.Link(KnownCapabilities(hello));
  link_->Accept(scenario_title(), weak_from_this());
  meter().SetLinked(true);
  LogInfo(
      absl::StrCat("region ", Quoted(name()), " is linked to ", Quoted(body_)),
      {{"region", name()}, {"body", body_}});
}

void LinkedRegion::DescribeBody(v1::Region& region) const {
  region.set_body(body_);
  region.set_linked(link_ != nullptr);
  if (link_ != nullptr) link_->Describe(region);
}

absl::Duration LinkedRegion::Step(absl::Duration now) {
  if (link_ == nullptr) return kNever;
  // Read first, so that a report that came before the end is not missed.
  const std::optional<absl::Status> ending = link_->ending();

  if (clock_) simulation_.AdvanceTo(clock_->BodyTimeAt(now));
  if (const std::optional<v1::Report> report = link_->TakeReport()) {
    if (!clock_) clock_.emplace(now, simulation_.now());
    for (const v1::Observation& seen : report->observations()) {
      simulation_.Observe(seen);
    }
    simulation_.AdvanceTo(simulation_.now());
  }
  link_->Send(simulation_.TakeCommands());
  if (simulation_.TakeSaveRequest() && !saves_->Add({.regions = {this}})) {
    simulation_.OnTradesSaved(simulation_.UnsavedTrades());
  }

  if (ending) {
    simulation_.Unlink();
    link_.reset();
    clock_.reset();
    meter().SetLinked(false);
    LogInfo(absl::StrCat("region ", Quoted(name()), " is away: ",
                         ending->ok() ? "its body left" : ending->message()),
            {{"region", name()}});
  }
  return clock_ ? clock_->When(simulation_.NextWake()) : kNever;
}

}  // namespace agora::bridge
