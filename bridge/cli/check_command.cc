#include "bridge/cli/check_command.h"

#include "absl/strings/str_format.h"
#include "agents/scenario/scenario.h"
#include "base/status_macros.h"

namespace agora::bridge {

absl::Status RunCheck(const CheckOptions& options) {
  ASSIGN_OR_RETURN(const auto scenario, OpenScenario(options.scenario));
  absl::PrintF("%s: no errors (characters: %d, warnings: %d)\n",
               scenario->title, scenario->cast.size(),
               scenario->warnings.size());
  return absl::OkStatus();
}

}  // namespace agora::bridge
