#include "bridge/cli/motions_command.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/motions/animation_file.h"
#include "agents/motions/own_motions.h"
#include "base/status_macros.h"

namespace agora::bridge {
namespace {

absl::StatusOr<std::vector<agents::Motion>> MotionsOf(const std::string& path) {
  if (path.empty()) return agents::OwnMotions();
  ASSIGN_OR_RETURN(const TomlFile file, TomlFile::Read(path));
  return agents::ReadMotions(file);
}

}  // namespace

absl::Status RunMotions(const MotionsOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<agents::Motion> motions,
                   MotionsOf(options.from));
  if (motions.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat(options.from, " has no motion"));
  }
  const std::filesystem::path folder = options.folder;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    return absl::FailedPreconditionError(
        absl::StrCat("cannot make ", options.folder, ": ", error.message()));
  }
  for (const agents::Motion& motion : motions) {
    const std::filesystem::path path = folder / (motion.name + ".anim");
    std::ofstream file(path, std::ios::binary);
    if (!(file << AnimationFile(motion)).flush()) {
      return absl::FailedPreconditionError(
          absl::StrCat("cannot write ", path.string(), ": ",
                       std::generic_category().message(errno)));
    }
  }
  std::cout << "Wrote " << motions.size()
            << (motions.size() == 1 ? " animation" : " animations") << " to "
            << options.folder
            << ". In a viewer, choose Build > Upload > Bulk, and keep their "
               "names.\n";
  return absl::OkStatus();
}

}  // namespace agora::bridge
