// Shorthand for tests that write their domains and tasks as text.

#ifndef AGORA_TESTS_PLANNER_SUPPORT_H_
#define AGORA_TESTS_PLANNER_SUPPORT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/random.h"
#include "planner/domain.h"
#include "planner/plan.h"

namespace agora::planner {

// Reads `text` as the file test.pdl.
absl::StatusOr<Domain> TryRead(absl::string_view text);

// These abort on text that does not parse.
Domain Read(absl::string_view text);
Name NameOf(Domain& domain, absl::string_view text);
GroundTask TaskOf(Domain& domain, absl::string_view text);

// The plan's actions, separated by blanks.
std::string ActionsOf(const Plan& plan, const Domain& domain);

// Plans for Kleon, in the world of the domain's own facts. Gives the actions,
// "no plan: " and the explanation, or "out of budget".
std::string PlanFor(Domain& domain, absl::string_view task, uint64_t seed = 1);

// `text` with one to three bytes changed, dropped or repeated.
std::string Damage(std::string text, Random& random);

}  // namespace agora::planner

#endif  // AGORA_TESTS_PLANNER_SUPPORT_H_
