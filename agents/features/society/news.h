// Where news comes from and who learns it: events that someone is near, lines
// that someone hears, the clock, and a director.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_NEWS_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_NEWS_H_

#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/features/society/memories.h"
#include "agents/world/timetable.h"
#include "agora/v1/director.pb.h"

namespace agora::agents {

class News : public Feature {
 public:
  static constexpr size_t kMaxTextBytes = 300;

  News(RegionState& town, Population& population, Memories& memories);

  void OnEvent(const v1::Event& event) override;
  void OnNotice(const Notice& notice) override;
  bool Handle(const input::Request& request) override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  struct Timer {
    const NewsKind& kind;
    Timetable timetable;
    // For news that has no hour, and comes once when the town is new.
    bool has_come = false;
  };

  // None unless the event fits the kind's pattern.
  std::optional<Happening> Match(const NewsKind& kind,
                                 const v1::Event& event) const;
  Happening Begin(const NewsKind& kind, uint64_t id) const;
  // Those whom it concerns learn of it, and those near `position`.
  void Happen(Happening what, Vec3 position);
  bool NameVisitor(Happening& what) const;
  void Overhear(const v1::Event& line);
  std::vector<const Person*> AwakeNear(Vec3 position, double metres) const;
  // Brings news from outside to its first knowers, of whom there is one or
  // more.
  uint64_t Bring(const NewsKind& kind, std::vector<const Person*> knowers,
                 std::string text = "");
  absl::StatusOr<v1::TellNewsResponse> Tell(const v1::TellNewsRequest& request);
  void TakeTurn();
  void BringToEachDistrict(const NewsKind& kind);

  RegionState& town_;
  Population& population_;
  const People& people_;
  Memories& memories_;
  const SocietyRules& rules_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  // By the major symbol of an event's name, in lower case.
  absl::flat_hash_map<std::string, std::vector<const NewsKind*>>
      kinds_by_major_;
  std::list<Timer> timers_;
  // Whom a director last spoke for, who need not be in the region.
  notice::VisitorMet last_met_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_NEWS_H_
