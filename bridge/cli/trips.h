// Puts into words how stand-in visitors did in a scenario's quests.

#ifndef AGORA_BRIDGE_CLI_TRIPS_H_
#define AGORA_BRIDGE_CLI_TRIPS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "bridge/authoring/stand_ins.h"

namespace agora::bridge {

// A row for each quest: how many finished it, and in how many minutes.
std::string TabulateTrips(absl::Span<const QuestTrip> trips);
// The same as a JSON list, in seconds.
std::string TripsAsJson(absl::Span<const QuestTrip> trips);

// An error with a line `file:line:column: ...` for each place where any stuck.
absl::Status UnfinishedTrips(absl::Span<const QuestTrip> trips);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_CLI_TRIPS_H_
