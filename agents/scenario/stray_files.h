// Finds what lies in a scenario's folder, looks like content and is not loaded,
// such as the `talk.toml.txt` that Windows makes.

#ifndef AGORA_AGENTS_SCENARIO_STRAY_FILES_H_
#define AGORA_AGENTS_SCENARIO_STRAY_FILES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/types/span.h"

namespace agora::agents {

// True for what people and their programs leave beside the content, such as a
// backup or a README.
bool IsIncidental(const std::filesystem::path& path);

// A line for each, with what to do. `known` names the files and folders that
// are loaded, other than PDL. The `library` may lie in the folder too.
std::vector<std::string> FindStrayFiles(const std::filesystem::path& folder,
                                        const std::filesystem::path& library,
                                        absl::Span<const std::string> known);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_STRAY_FILES_H_
