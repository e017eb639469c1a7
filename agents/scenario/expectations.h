// What a designer expects of a town: its expectations.toml
// (docs/checking.md).

#ifndef AGORA_AGENTS_SCENARIO_EXPECTATIONS_H_
#define AGORA_AGENTS_SCENARIO_EXPECTATIONS_H_

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "agents/scenario/scenario.h"
#include "base/source.h"
#include "base/toml_table.h"

namespace agora::agents {

// Events of one kind and, if it has parts, of one form. The default fits none.
struct EventPattern {
  bool Fits(absl::string_view event_kind, absl::string_view event_name) const;

  std::string kind;
  // The major symbol and the parameters. An empty one stands for anything, and
  // `jug` also for `jug-17`.
  std::vector<std::string> parts;
  // By part, the variable that was written for an empty one.
  std::vector<std::string> variables;
};

// "KIND", "Form(...)" or "KIND Form(...)". A mistake is recorded in the file.
EventPattern ReadEventPattern(const TomlValue& value, Scenario& scenario);

struct Expectation {
  enum class Measure : uint8_t {
    kCount,    // Of `events`.
    kHours,    // In which `condition` holds.
    kStretch,  // The longest time for which it holds with none of `events`.
    kRepeats,  // 1 if `events` come as they did for another, or last period.
  };

  std::string sentence;
  SourceLocation where;

  // A role or a character; empty for everyone.
  std::string who;
  // Whether they are measured as one, or each alone.
  bool together = false;

  Measure measure = Measure::kCount;
  EventPattern events;
  std::optional<Formula> condition;
  // If one is set, the measure is a share of this.
  EventPattern out_of_events;
  std::optional<Formula> out_of_condition;

  // 0 for the whole run.
  double period_hours = 0;
  // A shorter run says nothing about it.
  double needs_days = 0;

  double at_least = std::numeric_limits<double>::lowest();
  double at_most = std::numeric_limits<double>::max();
  // As `who`. If not empty, those of `who` must have the greater mean.
  std::string more_than;
};

struct Expectations {
  int seeds = 3;
  std::vector<Expectation> all;
};

// Sets `scenario.expectations` if there is such a file, once the cast is there.
// The error has a line for each mistake.
absl::Status LoadExpectations(const std::filesystem::path& path,
                              Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_EXPECTATIONS_H_
