#include "tests/fuzz/bundle.h"

#include <fstream>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files.h"

namespace agora::fuzz {

namespace fs = std::filesystem;

Files FilesIn(const fs::path& folder, size_t most_bytes) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file() || entry.file_size() > most_bytes) continue;
    files[entry.path().lexically_relative(folder)] = ReadFile(entry).value();
  }
  return files;
}

std::string Bundle(const Files& files) {
  std::string bundle;
  for (const auto& [name, text] : files) {
    absl::StrAppend(&bundle, "==> ", name, "\n", text);
  }
  return bundle;
}

Files Unbundle(absl::string_view bundle) {
  Files files;
  for (const absl::string_view file :
       absl::StrSplit(bundle, "==> ", absl::SkipEmpty())) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(file, absl::MaxSplits('\n', 1));
    files.insert(parts);
  }
  return files;
}

void WriteFiles(const Files& files, const fs::path& folder) {
  for (const auto& [name, text] : files) {
    if (name.starts_with('/') || absl::StrContains(name, "..")) continue;
    std::error_code ignored;
    fs::create_directories((folder / name).parent_path(), ignored);
    std::ofstream(folder / name, std::ios::binary) << text;
  }
}

}  // namespace agora::fuzz
