// What a body may send. Nothing reaches a simulation without passing here.

#ifndef AGORA_BRIDGE_SERVICE_VALIDATION_H_
#define AGORA_BRIDGE_SERVICE_VALIDATION_H_

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "agents/space/world_size.h"
#include "agora/v1/bridge.pb.h"

namespace agora::bridge {

inline constexpr uint32_t kProtocolVersion = 1;
using agents::kMaxEntities;

// An error is InvalidArgument, or FailedPrecondition for another protocol
// version. Its message starts with the path of the field, such as
// `report.observations[2].moved.position.x`.
absl::Status Validate(const v1::Hello& hello);
// `region_size` is that of the link's `Hello`. A snapshot of over kMaxEntities
// is ResourceExhausted.
absl::Status Validate(const v1::Report& report, const v1::Vector& region_size);

// That `field` is a point inside such a region.
absl::Status ValidatePosition(absl::string_view field, const v1::Vector& point,
                              const v1::Vector& region_size);

absl::Status TooManyEntities(absl::string_view field);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_SERVICE_VALIDATION_H_
