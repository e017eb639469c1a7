// Several files as one input. Each follows a line `==> NAME`.

#ifndef AGORA_TESTS_FUZZ_BUNDLE_H_
#define AGORA_TESTS_FUZZ_BUNDLE_H_

#include <filesystem>
#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace agora::fuzz {

// By relative path.
using Files = std::map<std::string, std::string>;

// All the files under `folder`, except those of over `most_bytes`.
Files FilesIn(const std::filesystem::path& folder, size_t most_bytes);

std::string Bundle(const Files& files);
Files Unbundle(absl::string_view bundle);

// Leaves out a file whose name would lead out of `folder`, or cannot be made.
void WriteFiles(const Files& files, const std::filesystem::path& folder);

}  // namespace agora::fuzz

#endif  // AGORA_TESTS_FUZZ_BUNDLE_H_
