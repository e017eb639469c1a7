#include "bridge/cli/simulate_command.h"

#include <sys/resource.h>

#include <fstream>
#include <optional>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "agents/scenario/quest.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/authoring/fast_forward.h"
#include "bridge/authoring/stand_ins.h"
#include "bridge/authoring/trials.h"
#include "bridge/cli/progress.h"
#include "bridge/cli/report_file.h"
#include "bridge/cli/trips.h"
#include "bridge/cli/verdicts.h"
#include "bridge/embedded/embedded_run.h"

namespace agora::bridge {
namespace {

// The regions are all alive at once. These take about 2 GB.
constexpr int64_t kMostAgentsInAll = 200'000;
constexpr int64_t kMostObjectsInAll = 2'000'000;

absl::Status CheckCrowd(const agents::Scenario& scenario,
                        const SimulateOptions& options) {
  const int64_t cast = std::ssize(scenario.cast);
  const int64_t each = options.population > 0 ? options.population : cast;
  const int64_t agents = each * options.regions;
  const int64_t objects =
      (scenario.world ? std::ssize(scenario.world->objects) : 0) *
      ((each + cast - 1) / cast) * options.regions;
  if (agents <= kMostAgentsInAll && objects <= kMostObjectsInAll) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("--regions, --population: expected at most ",
                   kMostAgentsInAll, " agents and ", kMostObjectsInAll,
                   " objects in all, not ", agents, " and ", objects));
}

// One line of the summary.
struct Figure {
  const char* key;
  const char* label;
  double value;
  int decimals = 0;
};

// The cost is that of the whole process, with loading and the mesh.
std::vector<Figure> Summarize(const FastForwardOptions& run,
                              const Totals& totals) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double cpu_seconds =
      absl::ToDoubleSeconds(absl::DurationFromTimeval(usage.ru_utime) +
                            absl::DurationFromTimeval(usage.ru_stime));
  const double body_seconds = absl::ToDoubleSeconds(run.length);
  const auto real = [](int64_t count) { return static_cast<double>(count); };
  const double agent_seconds = real(totals.agents) * body_seconds;
  return {
      {"regions", "regions", real(run.towns)},
      {"agents", "agents in all regions", real(totals.agents)},
      {"body_seconds", "body seconds lived by each", body_seconds, 3},
      {"agent_seconds", "agent-seconds lived by all", agent_seconds, 3},
      {"events", "events", real(totals.events)},
      {"goals_done", "goals done", real(totals.goals_done)},
      {"goals_failed", "goals failed", real(totals.goals_failed)},
      {"goals_interrupted", "goals interrupted",
       real(totals.goals_interrupted)},
      {"cpu_seconds", "CPU seconds", cpu_seconds, 3},
      {"agent_seconds_per_cpu_second", "agent-seconds per CPU second",
       agent_seconds / cpu_seconds},
      {"goals_per_cpu_second", "goals done per CPU second",
       real(totals.goals_done) / cpu_seconds},
      {"peak_memory_bytes", "peak memory in bytes",
       real(usage.ru_maxrss) * 1024},
  };
}

void PrintTable(const std::vector<Figure>& figures,
                const std::vector<QuestTrip>& trips) {
  for (const Figure& figure : figures) {
    absl::PrintF("%-30s%16.*f\n", figure.label, figure.decimals, figure.value);
  }
  if (!trips.empty()) absl::PrintF("\n%s", TabulateTrips(trips));
}

void PrintSummaryJson(const std::vector<Figure>& figures,
                      const std::vector<QuestTrip>& trips) {
  const char* before = "{";
  for (const Figure& figure : figures) {
    absl::PrintF(R"(%s"%s":%.*f)", before, figure.key, figure.decimals,
                 figure.value);
    before = ",";
  }
  if (!trips.empty()) absl::PrintF(R"(,"quests":%s)", TripsAsJson(trips));
  absl::PrintF("}\n");
}

absl::StatusOr<Totals> RunWithProgress(const TownPlan& plan,
                                       FastForwardOptions run) {
  Progress progress("simulating");
  run.progress = [&](double share) { progress.Show(share); };
  return FastForward(plan, run);
}

// No verdicts if the expectations are not to be tried.
std::vector<agents::Verdict> TryExpectations(const TownPlan& plan,
                                             const SimulateOptions& options,
                                             int threads) {
  if (plan.scenario->expectations == nullptr) return {};
  const agents::Expectations& expectations = *plan.scenario->expectations;
  const bool is_crowd =
      options.population > 0 || options.regions > 1 || options.visitors > 0;
  const int seeds = options.seeds.value_or(is_crowd ? 0 : expectations.seeds);
  if (seeds == 0) return {};

  std::optional<Progress> progress("trying the expectations");
  std::vector<agents::Verdict> verdicts =
      RunTrials(plan, {options.days, options.seed, seeds, threads,
                       [&](double share) { progress->Show(share); }});
  progress.reset();
  if (!options.json) {
    absl::PrintF("\nExpectations, over %d seed(s):\n%s", seeds,
                 Tabulate(expectations, verdicts));
  }
  return verdicts;
}

absl::StatusOr<absl::Duration> LengthOf(const agents::Scenario& scenario,
                                        const SimulateOptions& options) {
  const size_t quests =
      scenario.settings.Get<agents::QuestBook>().quests.size();
  if (options.visitors > 0 && quests == 0) {
    return absl::FailedPreconditionError(
        "--visitors: the scenario has no file in quests/");
  }
  if (options.days > 0) return scenario.day_length * options.days;
  if (quests > 0 && options.visitors > 0) return absl::Hours(quests);
  return absl::InvalidArgumentError(
      "--days is required, unless --visitors is given");
}

}  // namespace

absl::Status RunSimulate(const SimulateOptions& options) {
  RETURN_IF_ERROR(CheckApart(options.report, options.events));
  ASSIGN_OR_RETURN(const auto scenario, OpenScenario(options.scenario));
  RETURN_IF_ERROR(CheckCrowd(*scenario, options));
  ASSIGN_OR_RETURN(const TownPlan plan,
                   TownPlan::Create(scenario, options.population));
  ASSIGN_OR_RETURN(const absl::Duration length, LengthOf(*scenario, options));
  FastForwardOptions run{
      .length = length,
      .seed = options.seed,
      .towns = options.regions,
      .threads = options.threads > 0
                     ? options.threads
                     : static_cast<int>(std::thread::hardware_concurrency()),
  };

  ASSIGN_OR_RETURN(const auto report,
                   ReportFile::Open(options.report, scenario.get(), run));
  StandIns stand_ins(*scenario, options.visitors, run.watcher);
  if (options.visitors > 0) run.watcher = &stand_ins;
  // Opened last, so that a mistake above leaves an older run's file alone.
  std::ofstream events;
  if (!options.events.empty()) {
    events.open(options.events, std::ios::binary);
    if (!events) return CannotWrite(options.events);
    run.events = &events;
  }
  const absl::StatusOr<Totals> totals = RunWithProgress(plan, run);
  if (!totals.ok()) return CannotWrite(options.events);

  const std::vector<QuestTrip> trips = stand_ins.Trips();
  (options.json ? PrintSummaryJson : PrintTable)(Summarize(run, *totals),
                                                 trips);
  const std::vector<agents::Verdict> verdicts =
      TryExpectations(plan, options, run.threads);
  if (report != nullptr) RETURN_IF_ERROR(report->Write(verdicts));
  RETURN_IF_ERROR(UnfinishedTrips(trips));
  if (verdicts.empty()) return absl::OkStatus();
  return Breaches(*scenario->expectations, verdicts);
}

}  // namespace agora::bridge
