// Reading files and folders. Nothing here throws, whatever is on the disk.

#ifndef AGORA_BASE_FILES_H_
#define AGORA_BASE_FILES_H_

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace agora {

inline constexpr size_t kMebibyte = 1 << 20;

// The bytes of a file. NotFound with its path and the system's reason, or
// ResourceExhausted if it is too large.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                     size_t most_mebibytes = 512);

// Whether an optional file should be read. A broken link is there, and so is
// whatever cannot be looked at: reading them says what is wrong.
bool IsPresent(const std::filesystem::path& path);

// Whether it is a folder or a link to one, as far as can be told.
bool IsFolder(const std::filesystem::path& path);

// What is in a folder, by name, less hidden files such as an editor's. NotFound
// with the system's reason if it cannot be listed or entered.
absl::StatusOr<std::vector<std::filesystem::path>> ListFolder(
    const std::filesystem::path& folder);

}  // namespace agora

#endif  // AGORA_BASE_FILES_H_
