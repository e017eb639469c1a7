#include "agents/mind/why.h"

#include <cmath>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "agents/mind/decision_log.h"
#include "agents/mind/describe.h"

namespace agora::agents {
namespace {

std::string WhyNotCalling(const Motives::Standing& rival, absl::Duration now) {
  if (rival.has_failed) {
    return absl::StrCat("failed, and is put off for ",
                        absl::ToInt64Seconds(rival.due - now), " s more");
  }
  return rival.motive.is_need() ? "is in its comfort zone"
                                : rival.motive.source->traits().waits;
}

// As Motives ranks two needs.
std::string WhyLesserNeed(const Actor& actor, const Motive& rival,
                          const Motive& winner) {
  const std::vector<NeedSpec>& specs = actor.town.scenario->needs;
  const auto intensity = [&](const Motive& motive) {
    return actor.person.body.needs()[motive.index].IntensityAt(
        actor.town.clock.moment());
  };
  if (specs[rival.index].level > specs[winner.index].level) {
    return absl::StrCat("is of level ", specs[rival.index].level,
                        ", which comes after level ",
                        specs[winner.index].level);
  }
  if (rival.severity < winner.severity) return "is less severe";
  if (intensity(rival) < intensity(winner)) return "is less intense";
  return "has a later priority";
}

std::string WhyLost(const Actor& actor, const Motive& rival,
                    const Motive& winner) {
  if (!rival.is_need() &&
      rival.source->traits().name == actor.town.scenario->words.idle) {
    return "is for when nothing else calls";
  }
  if (!winner.is_need()) return winner.source->traits().beats;
  if (rival.is_need()) return WhyLesserNeed(actor, rival, winner);
  return winner.severity >= Severity::kUrgent
             ? "gives way to an urgent need"
             : "comes after the needs of that level";
}

void AddRivals(const Mind& mind, const Motive& winner, v1::Decision& decision) {
  const Actor& actor = mind.actor();
  for (const Motives::Standing& standing : mind.motives().Standings()) {
    const Motive& motive = standing.motive;
    if (mind.NameOf(motive) == mind.NameOf(winner)) continue;
    v1::Rival& rival = *decision.add_rivals();
    rival.set_motive(actor.town.names.Spell(mind.NameOf(motive)));
    if (motive.is_need()) {
      rival.set_state(StateOf(motive.severity));
      rival.set_intensity(actor.person.body.needs()[motive.index].IntensityAt(
          actor.town.clock.moment()));
    }
    rival.set_calling(standing.due <= actor.now());
    rival.set_why_not(rival.calling() ? WhyLost(actor, motive, winner)
                                      : WhyNotCalling(standing, actor.now()));
  }
}

// A line of a trace, followed by those of its subtasks.
using Branch = absl::Span<const planner::Trace::Line>;

// The branches that `lines` consist of, by task.
std::vector<std::vector<Branch>> BranchesByTask(Branch lines) {
  std::vector<std::vector<Branch>> tasks;
  while (!lines.empty()) {
    size_t size = 1;
    while (size < lines.size() && lines[size].depth > lines[0].depth) ++size;
    auto task = absl::c_find_if(tasks, [&](const std::vector<Branch>& tried) {
      return tried[0][0].task == lines[0].task;
    });
    if (task == tasks.end()) task = tasks.emplace(tasks.end());
    task->push_back(lines.first(size));
    lines.remove_prefix(size);
  }
  return tasks;
}

// `last` is the method at which the search stopped.
std::string WhyUntried(const planner::Method& method,
                       const planner::Method& last) {
  return absl::StrCat(
      "is not tried, since ", last.name,
      method.weight && last.weight ? " was drawn first" : " comes first");
}

// Unless the trace `is_whole`, a method that it lacks may have been tried.
void AddAttempts(const RegionState& town, Branch lines, bool is_whole,
                 v1::Decision& decision) {
  for (const std::vector<Branch>& tried : BranchesByTask(lines)) {
    const planner::Trace::Line& last = tried.back()[0];
    for (const planner::Method& method : last.task.definition->methods) {
      const auto branch = absl::c_find_if(
          tried, [&](Branch each) { return each[0].method == &method; });
      if (branch == tried.end() && !is_whole) continue;
      v1::Attempt& attempt = *decision.add_attempts();
      attempt.set_task(town.Spell(last.task));
      attempt.set_depth(static_cast<int>(last.depth));
      attempt.set_method(method.name);
      attempt.set_source(method.location.FileAndLine());
      if (branch == tried.end()) {
        attempt.set_ruled_out_by(WhyUntried(method, *last.method));
        continue;
      }
      attempt.set_ruled_out_by(branch->front().ruled_out_by);
      attempt.set_chosen(attempt.ruled_out_by().empty());
      AddAttempts(town, branch->subspan(1), is_whole, decision);
    }
  }
}

}  // namespace

v1::Decision DecisionAt(const Clock& clock) {
  v1::Decision decision;
  decision.set_time(absl::ToDoubleSeconds(clock.now()));
  decision.set_day(static_cast<int>(std::floor(clock.days())) + 1);
  decision.set_hour(clock.hour());
  return decision;
}

v1::Decision DecisionFor(const Mind& mind, const Motive& winner,
                         const v1::Event& started,
                         const std::string& interrupted) {
  const RegionState& town = mind.actor().town;
  v1::Decision decision = DecisionAt(town.clock);
  decision.set_motive(town.names.Spell(mind.NameOf(winner)));
  decision.set_goal(started.name());
  decision.set_reason(started.reason());
  decision.set_interrupted(interrupted);
  AddRivals(mind, winner, decision);
  return decision;
}

void SetAttempts(const Actor& actor, const planner::Trace& trace,
                 v1::Decision& decision) {
  decision.clear_attempts();
  AddAttempts(
      actor.town,
      trace.Tell(actor.town.scenario->symbols(), actor.person.name, actor.view),
      /*is_whole=*/trace.left_out() == 0, decision);
  decision.set_attempts_left_out(trace.left_out());
}

}  // namespace agora::agents
