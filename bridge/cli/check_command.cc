#include "bridge/cli/check_command.h"

#include "agents/check/checks.h"
#include "agents/load_scenario.h"
#include "base/status_macros.h"
#include "bridge/share/share_folder.h"

namespace agora::bridge {

absl::Status RunCheck(const CheckOptions& options) {
  const std::filesystem::path library = LibraryOf(options.scenario);
  ASSIGN_OR_RETURN(
      agents::ScenarioDraft draft,
      agents::DraftScenario(OwnOrBundled(options.scenario.folder), library));
  const agents::Scenario& scenario = *draft.scenario;
  agents::CheckThoroughly(draft, library);
  PrintWarnings(scenario);
  RETURN_IF_ERROR(draft.mistakes.ToStatus());
  absl::PrintF("%s: no errors (characters: %d, warnings: %d)\n", scenario.title,
               scenario.cast.size(), scenario.warnings.size());
  return absl::OkStatus();
}

}  // namespace agora::bridge
