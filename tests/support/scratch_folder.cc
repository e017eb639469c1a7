#include "tests/support/scratch_folder.h"

#include <cstdlib>
#include <fstream>
#include <string>
#include <system_error>

namespace agora {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "agora-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) std::abort();
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::Write(const std::filesystem::path& name,
                                           absl::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

}  // namespace agora
