#include "bridge/authoring/trials.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "bridge/authoring/parallel_for.h"

namespace agora::bridge {
namespace {

constexpr int kLooksPerDay = 24 * agents::kLooksPerHour;

std::vector<agents::Verdict> RunTrial(const TownPlan& plan, uint64_t seed,
                                      int64_t looks,
                                      absl::FunctionRef<void()> on_look) {
  const agents::Scenario& scenario = *plan.scenario;
  EmbeddedRun town(plan, seed);
  agents::Simulation& simulation = town.simulation();
  const std::vector<v1::Agent> cast = simulation.inspector().ListAgents();
  std::vector<agents::Judge> judges;
  for (const agents::Expectation& expectation : scenario.expectations->all) {
    judges.emplace_back(expectation, cast, scenario.start_hour);
  }

  for (int64_t look = 1; look <= looks; ++look) {
    town.RunUntil(scenario.day_length * look / kLooksPerDay);
    const std::vector<v1::Event> events = simulation.TakeEvents();
    for (agents::Judge& judge : judges)
      judge.Look(events, simulation.inspector());
    on_look();
  }

  std::vector<agents::Verdict> verdicts;
  for (agents::Judge& judge : judges) {
    std::string& breach = verdicts.emplace_back(judge.Finish()).breach;
    if (!breach.empty()) absl::StrAppend(&breach, ", with --seed ", seed);
  }
  return verdicts;
}

}  // namespace

std::vector<agents::Verdict> RunTrials(const TownPlan& plan,
                                       const TrialOptions& options) {
  const int64_t looks = std::llround(options.days * kLooksPerDay);
  absl::Mutex mutex;
  double looks_done = 0;
  const auto on_look = [&] {
    if (!options.progress) return;
    const absl::MutexLock lock(&mutex);
    options.progress(++looks_done / static_cast<double>(looks * options.seeds));
  };

  std::vector<std::vector<agents::Verdict>> by_seed(options.seeds);
  ParallelFor(options.seeds, options.threads, [&](int i) {
    by_seed[i] = RunTrial(plan, options.seed + i, looks, on_look);
  });

  std::vector<agents::Verdict> all(plan.scenario->expectations->all.size());
  for (const std::vector<agents::Verdict>& verdicts : by_seed) {
    for (size_t i = 0; i < all.size(); ++i) {
      all[i].Merge(verdicts[i]);
      ++all[i].runs;
    }
  }
  return all;
}

}  // namespace agora::bridge
