#include "bridge/cli/trips.h"

#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/mistakes.h"

namespace agora::bridge {
namespace {

struct QuestTimes {
  // By nearest rank. 0 if no one finished.
  double Percentile(double share) const {
    if (seconds.empty()) return 0;
    const double rank = std::ceil(share * static_cast<double>(seconds.size()));
    return seconds[static_cast<size_t>(rank) - 1];
  }

  int visitors = 0;
  // Of those who finished, the quickest first.
  std::vector<double> seconds;
};

std::map<std::string, QuestTimes> TimesByQuest(
    absl::Span<const QuestTrip> trips) {
  std::map<std::string, QuestTimes> all;
  for (const QuestTrip& trip : trips) {
    QuestTimes& times = all[trip.quest];
    ++times.visitors;
    if (trip.is_finished) {
      times.seconds.push_back(absl::ToDoubleSeconds(trip.time));
    }
  }
  for (auto& [quest, times] : all) absl::c_sort(times.seconds);
  return all;
}

}  // namespace

std::string TabulateTrips(absl::Span<const QuestTrip> trips) {
  std::string table =
      absl::StrFormat("%-20s%10s%17s%17s%9s\n", "quest", "finished",
                      "minutes: median", "95th percentile", "longest");
  for (const auto& [quest, times] : TimesByQuest(trips)) {
    absl::StrAppendFormat(
        &table, "%-20s%10s", quest,
        absl::StrCat(times.seconds.size(), " of ", times.visitors));
    if (!times.seconds.empty()) {
      absl::StrAppendFormat(
          &table, "%17.1f%17.1f%9.1f", times.Percentile(0.5) / 60,
          times.Percentile(0.95) / 60, times.Percentile(1) / 60);
    }
    table += '\n';
  }
  return table;
}

std::string TripsAsJson(absl::Span<const QuestTrip> trips) {
  std::vector<std::string> rows;
  // A quest's name has no character that JSON would escape.
  for (const auto& [quest, times] : TimesByQuest(trips)) {
    rows.push_back(absl::StrFormat(
        R"({"quest":"%s","visitors":%d,"finished":%d,"median_seconds":%.0f,)"
        R"("p95_seconds":%.0f,"longest_seconds":%.0f})",
        quest, times.visitors, times.seconds.size(), times.Percentile(0.5),
        times.Percentile(0.95), times.Percentile(1)));
  }
  return absl::StrCat("[", absl::StrJoin(rows, ","), "]");
}

absl::Status UnfinishedTrips(absl::Span<const QuestTrip> trips) {
  std::map<std::pair<std::string, int>, std::pair<const QuestTrip*, int>>
      places;
  for (const QuestTrip& trip : trips) {
    if (trip.is_finished) continue;
    auto& [example, count] = places[{trip.quest, trip.where.line}];
    example = &trip;
    ++count;
  }
  Mistakes troubles;
  for (const auto& [place, stuck] : places) {
    troubles.Add(stuck.first->where,
                 absl::StrCat(stuck.second, " stand-in(s) did not finish `",
                              place.first, "`: ", stuck.first->trouble));
  }
  return troubles.ToStatus();
}

}  // namespace agora::bridge
