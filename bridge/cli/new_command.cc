#include "bridge/cli/new_command.h"

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/status_macros.h"
#include "base/unicode.h"
#include "bridge/share/share_folder.h"

namespace agora::bridge {

namespace fs = std::filesystem;

absl::Status RunNew(const NewOptions& options) {
  const fs::path shipped = ShareFolder() / "scenarios";
  ASSIGN_OR_RETURN(const std::vector<fs::path> paths, ListFolder(shipped));
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const fs::path& path : paths) {
    names.push_back(path.filename());
  }
  const std::string from = FoldCase(options.from);
  if (!absl::c_linear_search(names, from)) {
    return absl::NotFoundError(absl::StrCat("--from: expected one of ",
                                            absl::StrJoin(names, ", "),
                                            ", found `", options.from, "`"));
  }
  const fs::path folder = options.folder;
  std::error_code error;
  if (fs::exists(folder, error) &&
      !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    return absl::AlreadyExistsError(
        absl::StrCat(options.folder, ": expected a new or an empty folder"));
  }
  fs::create_directories(folder, error);
  if (!error) {
    fs::copy(shipped / from, folder, fs::copy_options::recursive, error);
  }
  if (error) {
    return absl::PermissionDeniedError(
        absl::StrCat(options.folder, ": cannot write: ", error.message()));
  }
  absl::PrintF("Wrote a scenario to %s. Try: agora simulate %s --days 1\n",
               options.folder, options.folder);
  return absl::OkStatus();
}

}  // namespace agora::bridge
