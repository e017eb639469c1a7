#include "base/source.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include "absl/strings/str_cat.h"

namespace agora {

std::string SourceLocation::ToString() const {
  return absl::StrCat(file, ":", line, ":", column);
}

std::string SourceLocation::FileAndLine() const {
  return absl::StrCat(std::filesystem::path(file).filename().string(), ":",
                      line);
}

absl::Status ErrorAt(const SourceLocation& where, absl::string_view message) {
  return absl::InvalidArgumentError(
      absl::StrCat(where.ToString(), ": ", message));
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (!error) {
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (file.read(bytes.data(), static_cast<std::streamsize>(size))) {
      return bytes;
    }
    error.assign(errno, std::generic_category());
  }
  return absl::NotFoundError(
      absl::StrCat(path.string(), ": cannot read it: ", error.message()));
}

}  // namespace agora
