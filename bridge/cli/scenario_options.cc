#include "bridge/cli/scenario_options.h"

#include <filesystem>
#include <iostream>

#include "agents/scenario/load_scenario.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"
#include "bridge/share/share_folder.h"

namespace agora::bridge {

namespace fs = std::filesystem;

absl::StatusOr<std::shared_ptr<const agents::Scenario>> OpenScenario(
    const ScenarioOptions& options) {
  const fs::path library = options.library.empty() ? ShareFolder() / "library"
                                                   : fs::path(options.library);
  ASSIGN_OR_RETURN(auto scenario,
                   agents::LoadScenario(OwnOrBundled(options.folder), library));
  for (const std::string& warning : scenario->warnings) {
    std::cerr << warning << '\n';
  }
  return scenario;
}

}  // namespace agora::bridge
