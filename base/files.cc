#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace agora {
namespace {

namespace fs = std::filesystem;

absl::Status CannotRead(const fs::path& path, std::error_code error) {
  return absl::NotFoundError(
      absl::StrCat(path.string(), ": cannot read it: ", error.message()));
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const fs::path& path,
                                     size_t most_mebibytes) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) return CannotRead(path, error);
  if (size > most_mebibytes * kMebibyte) {
    return absl::ResourceExhaustedError(
        absl::StrCat(path.string(), ": expected a file of at most ",
                     most_mebibytes, " MiB"));
  }
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (file.read(bytes.data(), static_cast<std::streamsize>(size))) return bytes;
  return CannotRead(path, {errno, std::generic_category()});
}

bool IsPresent(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() != fs::file_type::not_found;
}

bool IsFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

absl::StatusOr<std::vector<fs::path>> ListFolder(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  // The dot takes the right to enter, without which the names are of no use.
  for (fs::directory_iterator entry(folder / ".", error), end;
       !error && entry != end; entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (!name.native().starts_with('.')) paths.push_back(folder / name);
  }
  if (error) return CannotRead(folder, error);
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace agora
