#include "bridge/authoring/fast_forward.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "agents/scenario/event_kinds.h"
#include "bridge/authoring/parallel_for.h"
#include "bridge/embedded/region_seed.h"
#include "google/protobuf/util/json_util.h"

namespace agora::bridge {
namespace {

// How far a town gets ahead of the others. Only one lap's events are ever held,
// but with few agents a short lap would be less work than starting threads.
absl::Duration LapFor(int64_t agents) {
  return std::max(absl::Minutes(1), absl::Minutes(250) / agents);
}

struct EventLine {
  double time;
  std::string json;
};

// A town, and what it has done.
struct Runner {
  std::string name;
  std::unique_ptr<EmbeddedRun> town;
  TownWatcher* watcher = nullptr;
  Totals totals;
  std::vector<EventLine> lines;
};

EventLine ToLine(const v1::Event& event) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  EventLine line{.time = event.time()};
  // Only a type that the library does not know can fail.
  google::protobuf::util::MessageToJsonString(event, &line.json, options);
  return line;
}

void RunUntil(Runner& runner, absl::Duration time, bool keep_events) {
  runner.town->RunUntil(time);
  std::vector<v1::Event> events = runner.town->simulation().TakeEvents();
  if (runner.watcher != nullptr) runner.watcher->Look(*runner.town, events);
  for (v1::Event& event : events) {
    ++runner.totals.events;
    if (event.kind() == agents::events::kGoalDone) ++runner.totals.goals_done;
    if (event.kind() == agents::events::kGoalFailed)
      ++runner.totals.goals_failed;
    if (event.kind() == agents::events::kGoalInterrupted)
      ++runner.totals.goals_interrupted;
    if (keep_events) {
      event.set_region(runner.name);
      // A watcher is to make no difference to what is written.
      event.clear_decision_id();
      runner.lines.push_back(ToLine(event));
    }
  }
}

void RunLap(Runner& runner, absl::Duration end, bool keep_events) {
  while (runner.watcher != nullptr && runner.watcher->NextLook() < end) {
    RunUntil(runner, runner.watcher->NextLook(), keep_events);
  }
  RunUntil(runner, end, keep_events);
}

void WriteLap(std::vector<Runner>& runners, std::ostream& out) {
  std::vector<EventLine> lines;
  for (Runner& runner : runners) {
    std::move(runner.lines.begin(), runner.lines.end(),
              std::back_inserter(lines));
    runner.lines.clear();
  }
  std::stable_sort(
      lines.begin(), lines.end(),
      [](const EventLine& a, const EventLine& b) { return a.time < b.time; });
  for (const EventLine& line : lines) out << line.json << '\n';
}

Totals Sum(const std::vector<Runner>& runners) {
  Totals sum;
  for (const Runner& runner : runners) {
    sum.agents += runner.town->simulation().inspector().agent_count();
    sum.events += runner.totals.events;
    sum.goals_done += runner.totals.goals_done;
    sum.goals_failed += runner.totals.goals_failed;
    sum.goals_interrupted += runner.totals.goals_interrupted;
  }
  return sum;
}

}  // namespace

absl::StatusOr<Totals> FastForward(const TownPlan& plan,
                                   const FastForwardOptions& options) {
  std::vector<Runner> runners(options.towns);
  ParallelFor(options.towns, options.threads, [&](int i) {
    Runner& runner = runners[i];
    runner.name = TownName(i);
    if (i == 0) runner.watcher = options.watcher;
    TownPlan own = plan;
    own.logs_decisions |= runner.watcher != nullptr;
    runner.town = std::make_unique<EmbeddedRun>(
        own, RegionSeed(options.seed, runner.name));
  });

  const absl::Duration lap = LapFor(Sum(runners).agents);
  const bool keep_events = options.events != nullptr;
  for (absl::Duration time; time < options.length;) {
    time = std::min(time + lap, options.length);
    ParallelFor(options.towns, options.threads,
                [&](int i) { RunLap(runners[i], time, keep_events); });
    if (options.progress) {
      options.progress(absl::FDivDuration(time, options.length));
    }
    if (!keep_events) continue;
    WriteLap(runners, *options.events);
    if (!options.events->flush()) {
      return absl::DataLossError("cannot write the events");
    }
  }
  return Sum(runners);
}

}  // namespace agora::bridge
