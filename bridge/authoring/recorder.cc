#include "bridge/authoring/recorder.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/scenario/event_kinds.h"
#include "agents/scenario/scenario.h"
#include "bridge/map/frame_data.h"

namespace agora::bridge {
namespace {

// A curve has a point each quarter of an hour, unless that would be too many.
constexpr int kCurvePointsADay = 96;
constexpr int kMaxCurvePoints = 1'000;

constexpr absl::Duration kShortestHeatStep = absl::Seconds(1);
constexpr int kMaxHeatSteps = 30'000;

// Beyond so many agents, trade is shown between roles.
constexpr size_t kMaxParties = 30;

// Empty if the hearer has forgotten it already.
std::string WordsOfNews(const v1::Event& heard,
                        const agents::Inspector& inspector) {
  const v1::Agent hearer =
      inspector.GetAgent(heard.agent()).value_or(v1::Agent());
  for (const v1::News& news : hearer.news()) {
    if (news.about() == heard.about()) return news.text();
  }
  return "";
}

}  // namespace

Recorder::Recorder(const agents::Scenario* scenario,
                   const FastForwardOptions& run)
    : scenario_(scenario),
      length_(run.length),
      curve_step_(std::max(scenario->day_length / kCurvePointsADay,
                           run.length / kMaxCurvePoints)),
      heat_step_(std::max(kShortestHeatStep, run.length / kMaxHeatSteps)) {
  report_.set_title(scenario->title);
  report_.set_seed(absl::StrCat(run.seed));
  report_.set_region_count(run.towns);
  report_.set_seconds(absl::ToDoubleSeconds(run.length));
  report_.set_day_seconds(absl::ToDoubleSeconds(scenario->day_length));
  report_.set_start_hour(scenario->start_hour);
  report_.set_curve_seconds(absl::ToDoubleSeconds(curve_step_));
}

absl::Duration Recorder::NextLook() const {
  return std::min(next_curve_, next_heat_);
}

void Recorder::Look(EmbeddedRun& town, absl::Span<const v1::Event> events) {
  if (!lives_) Begin(town);
  for (const v1::Event& event : events) {
    lives_->Take(event);
    trade_.Take(event);
    TakeFailure(event, town.simulation().inspector());
    queues_.Take(event);
    stories_.Take(event, [&] {
      return WordsOfNews(event, town.simulation().inspector());
    });
    coverage_.Take(event);
  }
  if (town.now() >= next_curve_) {
    lives_->Sample(town.simulation());
    next_curve_ += curve_step_;
  }
  if (town.now() >= next_heat_) {
    CountHeads(town.body());
    next_heat_ += heat_step_;
  }
  if (town.now() == length_) End(town);
}

void Recorder::Begin(EmbeddedRun& town) {
  const Glimpse glimpse = Glimpse::Of(town);
  *report_.mutable_map() = DrawMap(glimpse.landscape, glimpse.entities);
  report_.set_agent_count(town.simulation().inspector().agent_count());
  const bool is_crowd = glimpse.agents.size() > kMaxParties;
  for (const v1::Entity& entity : glimpse.entities)
    names_.insert(entity.name());
  NameSet labels;
  for (const v1::Agent& agent : glimpse.agents) {
    names_.insert(agent.name());
    std::string label = agent.display_name();
    for (int number = 2; !labels.insert(label).second; ++number) {
      label = absl::StrCat(agent.display_name(), " ", number);
    }
    (*report_.mutable_labels())[agent.name()] = label;
    parties_[agent.name()] = is_crowd ? agent.role() : agent.name();
  }
  lives_.emplace(town.simulation(), &report_);
}

void Recorder::TakeFailure(const v1::Event& event,
                           const agents::Inspector& inspector) {
  if (event.decision_id() != 0) decisions_[event.agent()] = event.decision_id();
  v1::Decision cause;
  if (event.kind() == agents::events::kGoalFailed) {
    for (v1::Decision& decision : inspector.RecentDecisions(event.agent())
                                      .value_or(std::vector<v1::Decision>())) {
      if (decision.id() == decisions_[event.agent()])
        cause = std::move(decision);
    }
  }
  failures_.Take(event, cause);
}

void Recorder::CountHeads(const EmbeddedRegion& body) {
  for (const EmbeddedRegion::Pose& pose : body.Poses()) {
    Cell& cell = heat_[{static_cast<int>(std::floor(pose.position.x)),
                        static_cast<int>(std::floor(pose.position.y))}];
    ++(pose.is_walking ? cell.walking : cell.standing);
  }
}

void Recorder::End(EmbeddedRun& town) {
  lives_->Finish(town.simulation());
  trade_.Write(report_);
  failures_.Write(report_);
  queues_.Write(report_);
  stories_.Write(report_);
  coverage_.Write(scenario_->domain, report_);
  page::Heat& heat = *report_.mutable_heat();
  for (const auto& [place, cell] : heat_) {
    heat.add_xs(place.first);
    heat.add_ys(place.second);
    heat.add_walking(cell.walking);
    heat.add_standing(cell.standing);
  }
}

}  // namespace agora::bridge
