#include "bridge/authoring/lives.h"

#include <cmath>

#include "absl/strings/match.h"
#include "agents/scenario/event_kinds.h"

namespace agora::bridge {
namespace {

// Further digits would double the size of a report, and not show.
float Rounded(double fraction) {
  return static_cast<float>(std::round(fraction * 100) / 100);
}

}  // namespace

Lives::Lives(const agents::Simulation& simulation, page::Report* report)
    : report_(report) {
  report->set_timeline_seconds(report->seconds());
  for (const v1::Agent& agent : simulation.inspector().ListAgents()) {
    if (report->lives_size() == kMaxLives) break;
    page::Life* const life = report->add_lives();
    life->set_name(agent.name());
    life->set_label(report->labels().at(agent.name()));
    life->set_role(agent.role());
    life->set_first_money(agent.money());
    *life->mutable_first_ties() =
        simulation.inspector().GetAgent(agent.name())->ties();
    life->mutable_timeline();
    subjects_[agent.name()] = {.life = life};
  }
}

void Lives::Take(const v1::Event& event) {
  if (!absl::StartsWith(event.kind(), "goal_")) return;
  const bool starts = event.kind() == agents::events::kGoalStarted;
  if (starts) report_->set_goal_count(report_->goal_count() + 1);
  const auto found = subjects_.find(event.agent());
  if (found == subjects_.end()) return;
  Subject& subject = found->second;
  EndGoal(subject, event.time(), event.kind());
  if (!starts) return;
  // The reason is such as `work`, or `thirst is pressing at 0.60`.
  subject.goal = {.start = event.time(),
                  .name = event.name(),
                  .motive = event.reason().substr(0, event.reason().find(' '))};
}

void Lives::EndGoal(Subject& subject, double time, const std::string& outcome) {
  if (!subject.goal) return;
  const Goal& goal = *subject.goal;
  (*subject.life->mutable_seconds())[goal.motive] += time - goal.start;
  if (++timeline_goals_ == kMaxTimelineGoals) {
    report_->set_timeline_seconds(time);
  }
  if (goal.start < report_->timeline_seconds()) {
    page::Timeline& timeline = *subject.life->mutable_timeline();
    timeline.add_starts(static_cast<float>(goal.start));
    timeline.add_ends(static_cast<float>(time));
    timeline.add_goals(WordFor(goal.name));
    timeline.add_motives(WordFor(goal.motive));
    timeline.add_outcomes(WordFor(outcome));
  }
  subject.goal.reset();
}

uint32_t Lives::WordFor(const std::string& text) {
  const auto [entry, is_new] = words_.emplace(text, report_->words_size());
  if (is_new) report_->add_words(text);
  return entry->second;
}

void Lives::Sample(const agents::Simulation& simulation) {
  for (page::Life& life : *report_->mutable_lives()) {
    const absl::StatusOr<v1::Agent> agent =
        simulation.inspector().GetAgent(life.name());
    for (int i = 0; agent.ok() && i < agent->needs_size(); ++i) {
      const v1::Need& need = agent->needs(i);
      if (i == life.curves_size()) life.add_curves()->set_need(need.name());
      page::Curve& curve = *life.mutable_curves(i);
      curve.add_fractions(Rounded(1 - need.intensity()));
      curve.add_lows(Rounded(need.comfort_low()));
      curve.add_highs(Rounded(need.comfort_high()));
    }
  }
}

void Lives::Finish(const agents::Simulation& simulation) {
  for (const v1::Agent& agent : simulation.inspector().ListAgents()) {
    const auto found = subjects_.find(agent.name());
    if (found == subjects_.end()) continue;
    EndGoal(found->second, report_->seconds(), "");
    found->second.life->set_last_money(agent.money());
    *found->second.life->mutable_last_ties() =
        simulation.inspector().GetAgent(agent.name())->ties();
  }
}

}  // namespace agora::bridge
