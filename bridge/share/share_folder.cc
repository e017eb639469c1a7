#include "bridge/share/share_folder.h"

#include <system_error>

namespace agora::bridge {

namespace fs = std::filesystem;

fs::path ShareFolder() {
  std::error_code ignored;
  const fs::path root =
      fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  const fs::path installed = root / "share/agora";
  return fs::is_directory(installed, ignored) ? installed : root;
}

fs::path OwnOrBundled(const fs::path& path) {
  std::error_code ignored;
  if (path.empty() || fs::exists(path, ignored)) return path;
  const fs::path bundled = ShareFolder() / path;
  return fs::exists(bundled, ignored) ? bundled : path;
}

}  // namespace agora::bridge
