// The service's log, on standard error. Thread-safe.

#ifndef AGORA_BRIDGE_SERVICE_LOG_H_
#define AGORA_BRIDGE_SERVICE_LOG_H_

#include <string>

#include "absl/strings/string_view.h"

namespace agora::bridge {

void LogInfo(absl::string_view message);
void LogWarning(absl::string_view message);

// Someone else's text in quotes, escaped so that it cannot pass for a line of
// the log.
std::string Quoted(absl::string_view text);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_LOG_H_
