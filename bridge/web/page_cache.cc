#include "bridge/web/page_cache.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "agents/space/messages.h"
#include "base/status_macros.h"
#include "bridge/http/gzip.h"
#include "bridge/map/page_files.h"
#include "bridge/service/embedded_host.h"
#include "bridge/service/marking_review.h"
#include "bridge/web/page_actions.h"

namespace agora::bridge {
namespace {

// Pages get at most this share of a region's time.
constexpr double kShareOfRegion = 0.05;

// Lets the minds know what was done by hand, even while the region is paused.
void PassOn(EmbeddedRun& town) {
  town.body().EndFrame();
  town.RunUntil(town.now());
}

void AddProgress(EmbeddedRun& town, page::Handling& request) {
  v1::ListProgressResponse all;
  town.simulation().inspector().Describe(all);
  for (v1::VisitorProgress& one : *all.mutable_visitors()) {
    // No two who are here have one name.
    if (one.here() && one.visitor() == request.visitor()) {
      *request.mutable_progress() = std::move(one);
    }
  }
}

}  // namespace

Answer::Answer(const google::protobuf::Message& message)
    : json(PageJson(message)), gzipped(Gzip(json)) {}

struct PageCache::Setting {
  Landscape landscape;
  std::vector<v1::Entity> entities;
  // `entities`, to compare them.
  std::string bytes;
  // Differs from those of an earlier run of the service, too.
  std::string version = absl::StrCat(absl::GetCurrentTimeNanos());

  absl::once_flag map_drawn;
  Shared map;
  absl::once_flag mesh_drawn;
  Shared mesh;
};

PageCache::PageCache(Region* region, Scheduler* clock)
    : region_(region),
      clock_(clock),
      run_(absl::StrCat(absl::GetCurrentTimeNanos())) {}

PageCache::Shared PageCache::Frame(const std::string& visitor,
                                   bool may_direct) {
  absl::MutexLock lock(&mutex_);
  if (const auto found = visitors_.find(visitor); found != visitors_.end()) {
    found->second = clock_->Now();
  }
  Refresh();
  return may_direct ? frame_.answer : readers_frame_;
}

PageCache::Shared PageCache::VisitorsFrame() {
  absl::MutexLock lock(&mutex_);
  Refresh();
  if (visitors_frame_ != nullptr) return visitors_frame_;
  page::Frame frame = readers_message_;
  frame.mutable_region()->clear_scenario_error();
  frame.clear_warnings();
  for (page::Person& person : *frame.mutable_people()) {
    person.clear_goal();
    person.clear_motive();
    person.clear_path();
  }
  return visitors_frame_ = std::make_shared<Answer>(frame);
}

PageCache::Shared PageCache::Map() {
  const std::shared_ptr<Setting> setting = CurrentSetting();
  absl::call_once(setting->map_drawn, [&] {
    setting->map = std::make_shared<Answer>(
        DrawMap(setting->landscape, setting->entities));
  });
  return setting->map;
}

PageCache::Shared PageCache::Mesh() {
  const std::shared_ptr<Setting> setting = CurrentSetting();
  absl::call_once(setting->mesh_drawn, [&] {
    setting->mesh = std::make_shared<Answer>(DrawMesh(setting->landscape));
  });
  return setting->mesh;
}

PageCache::Shared PageCache::Marking() {
  const std::shared_ptr<Setting> setting = CurrentSetting();
  const auto lower = [&](v1::Vector* point) {
    point->set_z(
        AboveGround(setting->landscape, agents::FromMessage(*point)).z);
  };
  absl::MutexLock lock(&marking_mutex_);
  if (const absl::Duration start = clock_->Now(); start >= marking_.expiry) {
    v1::ReviewMarkingResponse review = ReviewMarking(*region_);
    for (v1::ReviewedSpot& reviewed : *review.mutable_spots()) {
      v1::Spot& spot = *reviewed.mutable_spot();
      lower(spot.mutable_position());
      if (spot.has_perch()) lower(spot.mutable_perch()->mutable_position());
    }
    marking_.answer = std::make_shared<Answer>(review);
    marking_.expiry = start + std::max(kMarkingLife, (clock_->Now() - start) /
                                                         kShareOfRegion);
  }
  return marking_.answer;
}

absl::StatusOr<PageCache::Shared> PageCache::Agent(const std::string& name) {
  absl::MutexLock lock(&mutex_);
  const absl::Duration now = clock_->Now();
  std::erase_if(agents_,
                [&](const auto& entry) { return entry.second.expiry <= now; });
  if (!agents_.contains(name)) {
    const auto get = [&](const agents::Simulation& simulation) {
      return simulation.inspector().GetAgent(name);
    };
    ASSIGN_OR_RETURN(const v1::Agent agent, region_->Inspect(get));
    agents_[name] = {now + kAgentLife, std::make_shared<Answer>(agent)};
  }
  return agents_[name].answer;
}

absl::Status PageCache::Handle(Deed deed, page::Handling& request) {
  auto* const embedded = dynamic_cast<EmbeddedHost*>(region_);
  if (embedded == nullptr) {
    return absl::FailedPreconditionError(
        "region: only the embedded one can be handled from the page");
  }
  absl::MutexLock lock(&mutex_);
  // What was said before goes above the visitor's line, and any reply below.
  if (deed == page_actions::Say) speech_.Listen(*region_, clock_->Now());
  RETURN_IF_ERROR(embedded->Handle([&](EmbeddedRun& town) {
    absl::Status status = deed(town.body(), request);
    PassOn(town);
    if (status.ok() && deed == page_actions::Say) {
      request.set_private_reply(*town.body().TakeToldTo(request.id()));
      request.set_unheard(request.private_reply().empty() &&
                          town.simulation().inspector().paused());
    }
    if (status.ok() && deed == page_actions::Look) {
      request.set_private_reply(*town.body().TakeToldTo(request.id()));
      AddProgress(town, request);
    }
    return status;
  }));
  if (deed == page_actions::Enter || deed == page_actions::Look) {
    visitors_[request.visitor()] = clock_->Now();
  }
  if (deed == page_actions::Leave) visitors_.erase(request.visitor());
  // A line that is answered in private is for no one else to see.
  if (deed == page_actions::Say && request.private_reply().empty() &&
      !request.unheard()) {
    speech_.AddVisitorsLine(request.visitor(), request.text(), clock_->Now());
  }
  return absl::OkStatus();
}

void PageCache::Refresh() {
  const absl::Duration now = clock_->Now();
  if (now < frame_.expiry && forgettings_ == region_->forgettings()) return;
  v1::Region region = region_->Describe();
  Glimpse glimpse = Look();
  page::Frame frame = DrawFrame(glimpse);
  *frame.mutable_region() = std::move(region);
  frame.set_run(run_);
  speech_.Fill(*region_, now, frame);
  UpdateSetting(std::move(glimpse));
  frame.set_map_version(setting_->version);
  frame_.answer = readers_frame_ = std::make_shared<Answer>(frame);
  forgettings_ = frame.forgettings();

  auto& speech = *frame.mutable_speech();
  const auto typed = std::remove_if(speech.begin(), speech.end(),
                                    std::mem_fn(&page::Speech::typed));
  if (typed != speech.end()) {
    speech.erase(typed, speech.end());
    readers_frame_ = std::make_shared<Answer>(frame);
  }
  readers_message_ = std::move(frame);
  visitors_frame_ = nullptr;
}

Glimpse PageCache::Look() {
  const auto timed = [&](auto& subject) {
    const absl::Duration start = clock_->Now();
    Glimpse glimpse = Glimpse::Of(subject);
    frame_.expiry =
        start + std::max(kFrameLife, (clock_->Now() - start) / kShareOfRegion);
    return glimpse;
  };
  auto* const embedded = dynamic_cast<EmbeddedHost*>(region_);
  if (embedded == nullptr) return region_->Inspect(timed);
  return embedded->Handle([&](EmbeddedRun& town) {
    if (DismissSilentVisitors(town.body())) PassOn(town);
    return timed(town);
  });
}

bool PageCache::DismissSilentVisitors(EmbeddedRegion& body) {
  const auto dismissed = [&](const auto& entry) {
    if (clock_->Now() - entry.second < kVisitorLife) return false;
    page::Handling request;
    request.set_visitor(entry.first);
    // A fresh visit may have sent them away already.
    page_actions::Leave(body, request).IgnoreError();
    return true;
  };
  return std::erase_if(visitors_, dismissed) > 0;
}

void PageCache::UpdateSetting(Glimpse glimpse) {
  std::erase_if(glimpse.entities,
                [](const v1::Entity& entity) { return !StandsStill(entity); });
  std::string bytes;
  for (const v1::Entity& entity : glimpse.entities) {
    entity.AppendToString(&bytes);
  }
  if (setting_ != nullptr && setting_->landscape == glimpse.landscape &&
      setting_->bytes == bytes) {
    return;
  }
  setting_ = std::make_shared<Setting>();
  setting_->landscape = std::move(glimpse.landscape);
  setting_->entities = std::move(glimpse.entities);
  setting_->bytes = std::move(bytes);
}

std::shared_ptr<PageCache::Setting> PageCache::CurrentSetting() {
  absl::MutexLock lock(&mutex_);
  Refresh();
  return setting_;
}

}  // namespace agora::bridge
