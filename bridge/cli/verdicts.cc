#include "bridge/cli/verdicts.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/mistakes.h"

namespace agora::bridge {

std::string UnitOf(const agents::Expectation& expected) {
  using enum agents::Expectation::Measure;
  if (expected.out_of_condition || !expected.out_of_events.kind.empty()) {
    return "share";
  }
  if (expected.measure == kRepeats) return "";
  return expected.measure == kCount ? "times" : "hours";
}

std::string Tabulate(const agents::Expectations& expectations,
                     absl::Span<const agents::Verdict> verdicts) {
  std::string table;
  int untried = 0;
  for (size_t i = 0; i < verdicts.size(); ++i) {
    const agents::Verdict& verdict = verdicts[i];
    if (!verdict.is_given()) {
      ++untried;
      continue;
    }
    const agents::Expectation& expected = expectations.all[i];
    const auto figure = [&](double value) {
      return absl::StrFormat("%.*g", agents::DigitsFor(value, expected), value);
    };
    absl::StrAppendFormat(
        &table, "%-8s%s: %s%s%s\n", verdict.breach.empty() ? "kept" : "BROKEN",
        expected.sentence, figure(verdict.low),
        verdict.high > verdict.low ? " to " + figure(verdict.high) : "",
        UnitOf(expected) == "hours" ? " h" : "");
  }
  if (untried > 0)
    absl::StrAppend(&table, untried, " more need a longer run\n");
  return table;
}

absl::Status Breaches(const agents::Expectations& expectations,
                      absl::Span<const agents::Verdict> verdicts) {
  Mistakes breaches;
  for (size_t i = 0; i < verdicts.size(); ++i) {
    if (verdicts[i].breach.empty()) continue;
    const agents::Expectation& expected = expectations.all[i];
    breaches.Add(expected.where, absl::StrCat("expected \"", expected.sentence,
                                              "\", but ", verdicts[i].breach));
  }
  return breaches.ToStatus();
}

}  // namespace agora::bridge
