// `agora backup`, which copies a data folder's file, even while it is served.

#ifndef AGORA_BRIDGE_CLI_BACKUP_COMMAND_H_
#define AGORA_BRIDGE_CLI_BACKUP_COMMAND_H_

#include <string>

#include "absl/status/status.h"

namespace agora::bridge {

struct BackupOptions {
  std::string data;
  std::string file;
};

absl::Status RunBackup(const BackupOptions& options);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_BACKUP_COMMAND_H_
