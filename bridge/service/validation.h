// What a body may send. Nothing reaches a simulation without passing here.

#ifndef AGORA_BRIDGE_SERVICE_VALIDATION_H_
#define AGORA_BRIDGE_SERVICE_VALIDATION_H_

#include <cstdint>

#include "absl/status/status.h"
#include "agora/v1/bridge.pb.h"

namespace agora::bridge {

inline constexpr uint32_t kProtocolVersion = 1;

// An error is InvalidArgument, or FailedPrecondition for another protocol
// version. Its message starts with the path of the field, such as
// `report.observations[2].moved.position.x`.
absl::Status Validate(const v1::Hello& hello);
absl::Status Validate(const v1::Report& report);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_VALIDATION_H_
