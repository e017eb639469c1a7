#include "bridge/cli/backup_command.h"

#include "bridge/store/store.h"

namespace agora::bridge {

absl::Status RunBackup(const BackupOptions& options) {
  return Store::Backup(options.data, options.file);
}

}  // namespace agora::bridge
