#include "bridge/cli/scenario_options.h"

#include <filesystem>
#include <iostream>

#include "agents/scenario/load_scenario.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/share/share_folder.h"

namespace agora::bridge {

std::filesystem::path LibraryOf(const ScenarioOptions& options) {
  if (options.library.empty()) return ShareFolder() / "library";
  return options.library;
}

void PrintWarnings(const agents::Scenario& scenario) {
  for (const std::string& warning : scenario.warnings) {
    std::cerr << warning << '\n';
  }
}

absl::StatusOr<std::shared_ptr<const agents::Scenario>> OpenScenario(
    const ScenarioOptions& options) {
  ASSIGN_OR_RETURN(
      auto scenario,
      agents::LoadScenario(OwnOrBundled(options.folder), LibraryOf(options)));
  PrintWarnings(*scenario);
  return scenario;
}

}  // namespace agora::bridge
