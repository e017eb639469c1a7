#include "agents/check/checks.h"

#include "base/status_macros.h"

namespace agora::agents {
namespace {

// All but CheckSpots(), whose navigation mesh takes seconds.
void CheckText(const ScenarioDraft& draft, Findings& findings) {
  const Outline outline = Outline::Of(draft);
  CheckQuests(draft, findings);
  CheckNames(draft, outline, findings);
  CheckFacts(draft, outline, findings);
  CheckCommas(*draft.scenario, outline, findings);
  CheckVariables(*draft.scenario, findings);
  // Without a ground plan, only a real region knows what there is.
  if (draft.scenario->world) CheckGoals(draft, outline, findings);
}

}  // namespace

void CheckThoroughly(ScenarioDraft& draft,
                     const std::filesystem::path& library) {
  draft.mistakes.Add(draft.lost_files.ToStatus());
  Mistakes doubts;
  Findings findings(library, &draft.mistakes, &doubts);
  CheckText(draft, findings);
  if (draft.scenario->world) CheckSpots(*draft.scenario, findings);
  draft.Warn(doubts);
}

absl::StatusOr<std::shared_ptr<const Scenario>> LoadAndCheck(
    const std::filesystem::path& folder, const std::filesystem::path& library,
    LostFiles lost_files) {
  ASSIGN_OR_RETURN(ScenarioDraft draft, DraftScenario(folder, library));
  if (lost_files == LostFiles::kFail)
    draft.mistakes.Add(draft.lost_files.ToStatus());
  RETURN_IF_ERROR(draft.mistakes.ToStatus());
  Mistakes warnings = draft.lost_files;
  Findings findings(library, &warnings, &warnings);
  CheckText(draft, findings);
  draft.Warn(warnings);
  return draft.scenario;
}

}  // namespace agora::agents
