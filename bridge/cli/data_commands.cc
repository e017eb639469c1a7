#include "bridge/cli/data_commands.h"

#include <filesystem>
#include <system_error>

#include "base/status_macros.h"
#include "bridge/store/store.h"

namespace agora::bridge {

absl::Status RunBackup(const BackupOptions& options) {
  return Store::Backup(options.data, options.file);
}

absl::Status RunDropRegion(const DropRegionOptions& options) {
  // Opening a store would make one.
  const std::filesystem::path folder = options.data;
  if (std::error_code ignored;
      !std::filesystem::exists(folder / Store::kFileName, ignored)) {
    return absl::NotFoundError(options.data + ": nothing is saved there");
  }
  ASSIGN_OR_RETURN(const auto store, Store::Open(folder));
  return store->Drop(options.region);
}

}  // namespace agora::bridge
