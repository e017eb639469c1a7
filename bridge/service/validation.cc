#include "bridge/service/validation.h"

#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "base/status_macros.h"

namespace agora::bridge {
namespace {

// Far beyond any region, yet small enough for every sum and grid index.
constexpr int kLargestNumber = 1'000'000;
constexpr size_t kLongestNameBytes = 256;
constexpr size_t kLongestDisplayNameBytes = 4096;
constexpr int kMaxSpots = agents::kMaxSpotsOfEntity;

// OpenSimulator's largest region.
constexpr int kLargestRegionMetres = 8192;
// An avatar crosses the edge before it leaves, and the parts of a linked object
// may lie this far from its root.
constexpr int kMarginMetres = 256;

absl::Status Expected(absl::string_view field, absl::string_view what) {
  return absl::InvalidArgumentError(absl::StrCat(field, ": expected ", what));
}

// Puts an error's field inside `parent`.
absl::Status In(absl::string_view parent, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(parent, ".", status.message())};
}

template <typename Items, typename Check>
absl::Status CheckEach(absl::string_view field, const Items& items,
                       Check check) {
  for (int i = 0; i < items.size(); ++i) {
    if (const absl::Status status = check(items[i]); !status.ok()) {
      return In(absl::StrCat(field, "[", i, "]"), status);
    }
  }
  return absl::OkStatus();
}

absl::Status CheckNumber(absl::string_view field, double value,
                         int low = -kLargestNumber, int high = kLargestNumber) {
  // NaN fails both comparisons.
  if (value >= low && value <= high) return absl::OkStatus();
  return Expected(field, absl::StrCat("a number from ", low, " to ", high,
                                      ", not ", value));
}

absl::Status CheckSize(const v1::Vector& size, int high = kLargestNumber) {
  RETURN_IF_ERROR(CheckNumber("x", size.x(), /*low=*/0, high));
  RETURN_IF_ERROR(CheckNumber("y", size.y(), /*low=*/0, high));
  return CheckNumber("z", size.z(), /*low=*/0);
}

absl::Status CheckSun(const v1::Sun& sun) {
  RETURN_IF_ERROR(CheckNumber("direction.x", sun.direction().x()));
  RETURN_IF_ERROR(CheckNumber("direction.y", sun.direction().y()));
  RETURN_IF_ERROR(CheckNumber("direction.z", sun.direction().z()));
  return CheckNumber("hour", sun.hour(), /*low=*/0, /*high=*/24);
}

// A region of no stated size may be as large as any.
int MetresOf(double extent) {
  return extent > 0 ? static_cast<int>(extent) : kLargestRegionMetres;
}

absl::Status CheckNear(const v1::Vector& point, const v1::Vector& region) {
  RETURN_IF_ERROR(CheckNumber("x", point.x(), -kMarginMetres,
                              MetresOf(region.x()) + kMarginMetres));
  RETURN_IF_ERROR(CheckNumber("y", point.y(), -kMarginMetres,
                              MetresOf(region.y()) + kMarginMetres));
  return CheckNumber("z", point.z());
}

template <typename Message>
absl::Status CheckPose(const Message& message, const v1::Vector& region) {
  RETURN_IF_ERROR(In("position", CheckNear(message.position(), region)));
  return CheckNumber("heading_radians", message.heading_radians());
}

absl::Status CheckName(absl::string_view field, absl::string_view name) {
  if (absl::StripAsciiWhitespace(name).empty() ||
      name.size() > kLongestNameBytes) {
    return Expected(field,
                    absl::StrCat("text of 1 to ", kLongestNameBytes, " bytes"));
  }
  return absl::OkStatus();
}

absl::Status CheckSpot(const v1::Spot& spot, const v1::Vector& region) {
  RETURN_IF_ERROR(CheckName("name", spot.name()));
  return CheckPose(spot, region);
}

absl::Status CheckEntity(const v1::Entity& entity, const v1::Vector& region) {
  RETURN_IF_ERROR(CheckName("id", entity.id()));
  if (entity.type() == v1::ENTITY_TYPE_UNSPECIFIED ||
      !v1::EntityType_IsValid(entity.type())) {
    return Expected("type", "an object, a visitor, an NPC or a location");
  }
  RETURN_IF_ERROR(CheckPose(entity, region));
  RETURN_IF_ERROR(In("size", CheckSize(entity.size())));
  if (entity.display_name().size() > kLongestDisplayNameBytes) {
    return Expected(
        "display_name",
        absl::StrCat("at most ", kLongestDisplayNameBytes, " bytes"));
  }
  if (entity.spots_size() > kMaxSpots) {
    return Expected("spots", absl::StrCat("at most ", kMaxSpots));
  }
  return CheckEach("spots", entity.spots(), [&](const v1::Spot& spot) {
    return CheckSpot(spot, region);
  });
}

absl::Status CheckSnapshot(const v1::Snapshot& snapshot,
                           const v1::Vector& region) {
  if (snapshot.entities_size() > kMaxEntities)
    return TooManyEntities("entities");
  return CheckEach("entities", snapshot.entities(), [&](const auto& entity) {
    return CheckEntity(entity, region);
  });
}

absl::Status CheckMoved(const v1::Moved& moved, const v1::Vector& region) {
  RETURN_IF_ERROR(CheckName("id", moved.id()));
  if (!moved.has_position()) return Expected("position", "a point");
  return CheckPose(moved, region);
}

absl::Status CheckChat(const v1::Chat& chat) {
  if (!v1::Volume_IsValid(chat.volume())) {
    return Expected("volume", "ordinary speech, a whisper or a shout");
  }
  return CheckName("speaker_id", chat.speaker_id());
}

absl::Status CheckResult(const v1::CommandResult& result) {
  if (result.outcome() == v1::OUTCOME_UNSPECIFIED ||
      !v1::Outcome_IsValid(result.outcome())) {
    return Expected("outcome", "done, failed, cancelled or timed out");
  }
  return absl::OkStatus();
}

absl::Status CheckObservation(const v1::Observation& seen,
                              const v1::Vector& region) {
  switch (seen.what_case()) {
    case v1::Observation::kSnapshot:
      return In("snapshot", CheckSnapshot(seen.snapshot(), region));
    case v1::Observation::kEntity:
      return In("entity", CheckEntity(seen.entity(), region));
    case v1::Observation::kMoved:
      return In("moved", CheckMoved(seen.moved(), region));
    case v1::Observation::kRemoved:
      return CheckName("removed.id", seen.removed().id());
    case v1::Observation::kChat:
      return In("chat", CheckChat(seen.chat()));
    case v1::Observation::kResult:
      return In("result", CheckResult(seen.result()));
    case v1::Observation::kSun:
      return In("sun", CheckSun(seen.sun()));
    case v1::Observation::kInstantMessage:
      return CheckName("instant_message.sender_id",
                       seen.instant_message().sender_id());
    case v1::Observation::kMissedLine:
      return CheckName("missed_line.speaker_id",
                       seen.missed_line().speaker_id());
    case v1::Observation::kTouched:
      return CheckName("touched.toucher_id", seen.touched().toucher_id());
    // A script's mistake is no reason to drop the link.
    case v1::Observation::kSignal:
      return absl::OkStatus();
    case v1::Observation::WHAT_NOT_SET:
      break;
  }
  return Expected("what", "an observation that this service knows");
}

}  // namespace

absl::Status Validate(const v1::Hello& hello) {
  if (hello.protocol_version() != kProtocolVersion) {
    return absl::FailedPreconditionError(
        absl::StrCat("hello.protocol_version: this service speaks version ",
                     kProtocolVersion, ", not ", hello.protocol_version()));
  }
  RETURN_IF_ERROR(In("hello.region_size",
                     CheckSize(hello.region_size(), kLargestRegionMetres)));
  if (!hello.region_id().empty()) {
    RETURN_IF_ERROR(CheckName("hello.region_id", hello.region_id()));
  }
  return CheckName("hello.region", hello.region());
}

absl::Status Validate(const v1::Report& report, const v1::Vector& region_size) {
  if (report.sequence() == 0 && !report.observations().empty()) {
    return Expected("report.sequence", "a number that starts at 1");
  }
  return CheckEach("report.observations", report.observations(),
                   [&](const v1::Observation& seen) {
                     return CheckObservation(seen, region_size);
                   });
}

absl::Status ValidatePosition(absl::string_view field, const v1::Vector& point,
                              const v1::Vector& region_size) {
  // The far edges belong to the next regions.
  const int east = MetresOf(region_size.x()) - 1;
  const int north = MetresOf(region_size.y()) - 1;
  RETURN_IF_ERROR(In(field, CheckNumber("x", point.x(), /*low=*/0, east)));
  RETURN_IF_ERROR(In(field, CheckNumber("y", point.y(), /*low=*/0, north)));
  return In(field, CheckNumber("z", point.z()));
}

absl::Status TooManyEntities(absl::string_view field) {
  return absl::ResourceExhaustedError(absl::StrCat(
      field, ": a region may have at most ", kMaxEntities, " entities"));
}

}  // namespace agora::bridge
