// The service's log, on standard error. Thread-safe.
//
//   LogInfo(absl::StrCat("region ", Quoted(name), " is away"),
//           {{"region", name}});
//
// Tokens, and the names and words of visitors, must never be logged.

#ifndef AGORA_BRIDGE_SERVICE_LOG_H_
#define AGORA_BRIDGE_SERVICE_LOG_H_

#include <initializer_list>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"

namespace agora::bridge {

struct LogOptions {
  // `text`, or `json` for one object a line.
  std::string format = "text";
  // The least that is logged: `debug`, `info`, `warning` or `error`.
  std::string level = "info";
};

// Call it before other threads exist. From then on the complaints of gRPC and
// Protocol Buffers go to this log too.
void ConfigureLog(const LogOptions& options);

// What a program would pick out of the message. Only JSON shows them.
using LogFields =
    std::initializer_list<std::pair<const char*, absl::string_view>>;

void LogDebug(absl::string_view message, LogFields fields = {});
void LogInfo(absl::string_view message, LogFields fields = {});
void LogWarning(absl::string_view message, LogFields fields = {});
void LogError(absl::string_view message, LogFields fields = {});

// Someone else's text in quotes, escaped so that it cannot pass for a line of
// the log.
std::string Quoted(absl::string_view text);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_LOG_H_
