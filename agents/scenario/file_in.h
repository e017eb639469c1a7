// Finds a scenario's file on Linux as its author's Windows would.

#ifndef AGORA_AGENTS_SCENARIO_FILE_IN_H_
#define AGORA_AGENTS_SCENARIO_FILE_IN_H_

#include <filesystem>
#include <string>
#include <system_error>

#include "absl/strings/match.h"

namespace agora::agents {

// `folder / name`, unless only a file in another letter case exists.
inline std::filesystem::path FileIn(const std::filesystem::path& folder,
                                    const std::string& name) {
  std::error_code missing;
  if (std::filesystem::exists(folder / name, missing)) return folder / name;
  for (const auto& entry :
       std::filesystem::directory_iterator(folder, missing)) {
    if (absl::EqualsIgnoreCase(entry.path().filename().string(), name))
      return entry;
  }
  return folder / name;
}

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_FILE_IN_H_
