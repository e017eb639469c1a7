// Measures the Agora's social life, and fails if it misses a target.
//
//   society_benchmark DAYS SEEDS

#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "tests/scenarios/liveliness.h"
#include "tests/scenarios/trial.h"

int main(int argc, char** argv) {
  int days = 0;
  int seeds = 0;
  if (argc != 3 || !absl::SimpleAtoi(argv[1], &days) ||
      !absl::SimpleAtoi(argv[2], &seeds) || days < 2 || seeds < 1) {
    absl::FPrintF(
        stderr, "usage: society_benchmark DAYS SEEDS, with at least 2 days\n");
    return 2;
  }
  const auto plan = agora::scenarios::PlanOf("agora");
  if (!plan.ok()) {
    absl::FPrintF(stderr, "%s\n", plan.status().message());
    return 2;
  }
  agora::scenarios::Liveliness figures;
  for (int seed = 1; seed <= seeds; ++seed) {
    figures.Merge(agora::scenarios::MeasureLiveliness(*plan, days, seed));
  }
  absl::PrintF("%d days, %d seed(s)\n%s", days, seeds, figures.ToString());
  const std::vector<std::string> misses = figures.Misses();
  for (const std::string& miss : misses) absl::PrintF("MISSED: %s\n", miss);
  return misses.empty() ? 0 : 1;
}
