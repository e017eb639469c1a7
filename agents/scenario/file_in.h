// Finds a scenario's file on Linux as its author's Windows would.

#ifndef AGORA_AGENTS_SCENARIO_FILE_IN_H_
#define AGORA_AGENTS_SCENARIO_FILE_IN_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "base/files.h"

namespace agora::agents {

// As ListFolder(), but empty for a folder that is missing or closed. The loader
// reports the latter.
inline std::vector<std::filesystem::path> Contents(
    const std::filesystem::path& folder) {
  return ListFolder(folder).value_or(std::vector<std::filesystem::path>());
}

// `folder / name`, unless only a file in another letter case exists.
inline std::filesystem::path FileIn(const std::filesystem::path& folder,
                                    const std::string& name) {
  if (IsPresent(folder / name)) return folder / name;
  for (const std::filesystem::path& path : Contents(folder)) {
    if (absl::EqualsIgnoreCase(path.filename().string(), name)) return path;
  }
  return folder / name;
}

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_FILE_IN_H_
