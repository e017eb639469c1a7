// Measures one expectation while a town lives. Its memory does not grow with
// the days.
//
//   Judge judge(expectation, simulation.ListAgents(), scenario.start_hour);
//   // Each tenth of a scenario hour:
//   judge.Look(simulation.TakeEvents(), simulation);
//   // At the end:
//   const Verdict verdict = judge.Finish();

#ifndef AGORA_AGENTS_CHECK_JUDGE_H_
#define AGORA_AGENTS_CHECK_JUDGE_H_

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "agents/scenario/expectations.h"
#include "agora/v1/agent.pb.h"

namespace agora::agents {

class Inspector;

inline constexpr int kLooksPerHour = 10;

struct Verdict {
  // False if the run was too short to tell.
  bool is_given() const { return low <= high; }

  // Adds the verdict of another run.
  void Merge(const Verdict& other);

  // The extremes of what was measured.
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  // The first, such as "Nikias had 0 from day 2, 8:00". Empty if it held.
  std::string breach;
  // How many runs it was merged from.
  int runs = 0;
};

// How many significant digits, and at least four, show on which side of the
// expectation's bounds `value` is.
int DigitsFor(double value, const Expectation& expectation);

class Judge {
 public:
  // Borrows `expectation`. The run begins at `start_hour` of day 1.
  Judge(const Expectation& expectation, absl::Span<const v1::Agent> agents,
        double start_hour);

  // Call kLooksPerHour times a scenario hour, with the events since the last.
  void Look(absl::Span<const v1::Event> events, const Inspector& inspector);

  Verdict Finish();

 private:
  // One agent, or several who are measured together.
  struct Party {
    double Value() const { return out_of > 0 ? amount / out_of : amount; }

    std::vector<std::string> agents;
    // Named by `more_than`.
    bool is_rival = false;
    double amount = 0;
    double out_of = 0;
    int unbroken_looks = 0;
    // Hashes of its events in this period and in the one before.
    size_t sequence = 0;
    size_t last_sequence = 0;
  };

  void Enlist(absl::Span<const v1::Agent> agents, absl::string_view who,
              bool is_rival);
  void Note(const v1::Event& event);
  void LookAt(Party& party, const Inspector& inspector) const;
  void ClosePeriod();
  void CountRepeats();
  void CompareWithRivals();
  void Record(double value, bool is_kept, absl::string_view what);

  const Expectation& expectation_;
  const double start_hour_;
  std::vector<Party> parties_;
  absl::flat_hash_map<std::string, size_t> party_of_agent_;
  int64_t looks_ = 0;
  int64_t period_start_ = 0;
  Verdict verdict_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_CHECK_JUDGE_H_
