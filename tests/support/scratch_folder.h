// A folder of files for one test.

#ifndef AGORA_TESTS_SUPPORT_SCRATCH_FOLDER_H_
#define AGORA_TESTS_SUPPORT_SCRATCH_FOLDER_H_

#include <filesystem>

#include "absl/strings/string_view.h"

namespace agora {

// Starts empty, and is deleted with the object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  // Writes a file, with the folders above it, and returns its whole path.
  std::filesystem::path Write(const std::filesystem::path& name,
                              absl::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace agora

#endif  // AGORA_TESTS_SUPPORT_SCRATCH_FOLDER_H_
