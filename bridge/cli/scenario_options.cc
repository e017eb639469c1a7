#include "bridge/cli/scenario_options.h"

#include <filesystem>
#include <iostream>
#include <system_error>

#include "agents/scenario/load_scenario.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"

namespace agora::bridge {
namespace {

namespace fs = std::filesystem;

// The program is PREFIX/bin/agora or CHECKOUT/build/agora.
fs::path BundledLibrary() {
  std::error_code ignored;
  const fs::path root =
      fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  const fs::path installed = root / "share/agora/library";
  return fs::is_directory(installed, ignored) ? installed : root / "library";
}

}  // namespace

absl::StatusOr<std::shared_ptr<const agents::Scenario>> OpenScenario(
    const ScenarioOptions& options) {
  const fs::path library =
      options.library.empty() ? BundledLibrary() : fs::path(options.library);
  ASSIGN_OR_RETURN(auto scenario,
                   agents::LoadScenario(options.folder, library));
  for (const std::string& warning : scenario->warnings) {
    std::cerr << warning << '\n';
  }
  return scenario;
}

}  // namespace agora::bridge
