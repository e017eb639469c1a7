#include "absl/strings/str_cat.h"
#include "agents/check/checks.h"
#include "planner/walk.h"

namespace agora::agents {

void CheckCommas(const Scenario& scenario, const Outline& outline,
                 Findings& findings) {
  for (const Outline::Reading& reading : outline.readings) {
    planner::ForEachPart(
        *reading.expression, [&](const planner::Expression& part) {
          if (!part.among_commas) return;
          findings.Doubt(
              reading.place.where, "or",
              absl::StrCat(
                  "this `or` reaches only to the nearest commas: write `(",
                  ToString(part, scenario.symbols()),
                  ")` if you mean that, or else `and` for those commas"));
        });
  }
}

}  // namespace agora::agents
