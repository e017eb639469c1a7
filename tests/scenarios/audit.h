// Checks a town's promises (docs/agora.md) while it runs.
//
//   const Terms terms = AgoraTerms();
//   Audit audit(terms);
//   for (int lap = 1; lap <= days * kLapsPerDay; ++lap) {
//     audit.Read(RunLap(town, *plan.scenario, lap));  // From trial.h.
//   }
//   const Report report = audit.Finish();
//
// Its memory does not grow with the days. A promise about a day is checked at
// the end of each full day. Not thread-safe, but audits share only their terms.

#ifndef AGORA_TESTS_SCENARIOS_AUDIT_H_
#define AGORA_TESTS_SCENARIOS_AUDIT_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "tests/scenarios/diary.h"
#include "tests/scenarios/lap.h"
#include "tests/scenarios/ledger.h"
#include "tests/scenarios/report.h"
#include "tests/scenarios/terms.h"

namespace agora::scenarios {

class Audit {
 public:
  // `terms` must outlive the audit.
  explicit Audit(const Terms& terms);

  // Takes every lap, in order.
  void Read(const Lap& lap);

  // Adds the promises about the run as a whole.
  Report Finish() const;

 private:
  // How often a character of a Contrast, in all districts, has done its goal.
  struct Tally {
    bool Is(const v1::Agent& agent) const;

    absl::string_view goal;
    absl::string_view character;
    int agents = 0;
    int times = 0;
  };

  void Open(const Lap& lap);
  void Note(const v1::Event& event, const Lap& lap);
  void CompareDays(const Lap& lap);
  void CheckBehaviours(Report& report) const;
  void CheckContrasts(Report& report) const;

  const Terms& terms_;
  Report report_;
  Ledger ledger_;
  int laps_ = 0;
  // An agent's place in `Lap::agents` and in `diaries_`.
  absl::flat_hash_map<std::string, size_t> places_;
  std::vector<Diary> diaries_;
  // For each behaviour, the last lap in which it happened, or 0.
  std::vector<int> last_seen_;
  // Two for each contrast: `more`, then `less`.
  std::vector<Tally> tallies_;
};

}  // namespace agora::scenarios

#endif  // AGORA_TESTS_SCENARIOS_AUDIT_H_
