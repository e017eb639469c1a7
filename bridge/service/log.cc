#include "bridge/service/log.h"

#include <memory>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "spdlog/logger.h"
#include "spdlog/sinks/stdout_sinks.h"

namespace agora::bridge {
namespace {

void Log(spdlog::level::level_enum level, absl::string_view message) {
  // Never destroyed, since gRPC's threads may log while the process exits.
  static auto* const logger = new spdlog::logger(
      /*name=*/"", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->log(level, spdlog::string_view_t(message.data(), message.size()));
}

}  // namespace

void LogInfo(absl::string_view message) { Log(spdlog::level::info, message); }

void LogWarning(absl::string_view message) {
  Log(spdlog::level::warn, message);
}

std::string Quoted(absl::string_view text) {
  return absl::StrCat("\"", absl::Utf8SafeCEscape(text), "\"");
}

}  // namespace agora::bridge
