#include "agents/check/checks.h"

namespace agora::agents {

void CheckThoroughly(ScenarioDraft& draft,
                     const std::filesystem::path& library) {
  const Outline outline = Outline::Of(draft);
  Findings findings(library, &draft.mistakes);
  CheckNames(draft, outline, findings);
  CheckFacts(*draft.scenario, outline, findings);
  CheckVariables(*draft.scenario, findings);
  // Without a ground plan, only a real region knows what there is.
  if (!draft.scenario->world) return;
  CheckGoals(draft, outline, findings);
  CheckSpots(*draft.scenario, findings);
}

}  // namespace agora::agents
