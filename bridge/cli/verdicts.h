// Puts the verdicts on a scenario's expectations into words.

#ifndef AGORA_BRIDGE_CLI_VERDICTS_H_
#define AGORA_BRIDGE_CLI_VERDICTS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "agents/check/judge.h"

namespace agora::bridge {

// `share`, `times`, `hours` or nothing.
std::string UnitOf(const agents::Expectation& expected);

// These take one verdict for each expectation.

// A line for each, with what was measured.
std::string Tabulate(const agents::Expectations& expectations,
                     absl::Span<const agents::Verdict> verdicts);

// An error with a line `file:line:column: ...` for each that was broken.
absl::Status Breaches(const agents::Expectations& expectations,
                      absl::Span<const agents::Verdict> verdicts);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_VERDICTS_H_
