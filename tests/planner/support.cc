#include "tests/planner/support.h"

#include "absl/strings/str_join.h"
#include "planner/evaluate.h"
#include "planner/pdl/reader.h"
#include "planner/search.h"

namespace agora::planner {

absl::StatusOr<Domain> TryRead(absl::string_view text) {
  return ReadPdl({{"test.pdl", std::string(text)}});
}

Domain Read(absl::string_view text) { return TryRead(text).value(); }

Name NameOf(Domain& domain, absl::string_view text) {
  return EvaluateParts(ParseExpression(text, {}, {}, domain.symbols()).value(),
                       {}, Value(), domain.facts());
}

GroundTask TaskOf(Domain& domain, absl::string_view text) {
  const Name name = NameOf(domain, text);
  return {domain.Find(name[0]), Name(name.begin() + 1, name.end())};
}

std::string ActionsOf(const Plan& plan, const Domain& domain) {
  return absl::StrJoin(
      plan.Actions(), " ", [&](std::string* text, const GroundTask& action) {
        *text += ToString(action, domain.symbols(), domain.facts());
      });
}

std::string PlanFor(Domain& domain, absl::string_view task, uint64_t seed) {
  Search search(domain);
  search.Start(TaskOf(domain, task), domain.symbols().Intern("Kleon"), seed);
  const Outcome outcome = search.Run(domain.facts(), /*step_budget=*/1'000'000);
  if (outcome == Outcome::kFound) return ActionsOf(search.plan(), domain);
  if (outcome == Outcome::kOutOfBudget) return "out of budget";
  return "no plan: " + search.Explain(domain.facts());
}

std::string Damage(std::string text, Random& random) {
  for (size_t edits = 1 + random.Below(3); edits > 0; --edits) {
    const size_t place = random.Below(text.size());
    const char other = random.Below(8) == 0 ? static_cast<char>(random.Next())
                                            : text[random.Below(text.size())];
    text.replace(place, random.Below(2), random.Below(2), other);
  }
  return text;
}

}  // namespace agora::planner
