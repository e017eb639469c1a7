// Quests: a guide for each visitor who has been offered one.

#include <map>
#include <string>
#include <utility>

#include "agents/features/quests/guide.h"
#include "agents/features/quests/read_quests.h"
#include "agents/mind/feature_spec.h"

namespace agora::agents {
namespace {

class Quests : public Feature {
 public:
  Quests(RegionState& town, const People& people)
      : town_(town),
        people_(people),
        book_(town.scenario->settings.Get<QuestBook>()) {}

  void Hear(VisitorLine& line) override {
    if (book_.quests.empty() || line.was_missed) return;
    const bool is_known = guides_.contains(line.visitor);
    QuestGuide& guide = GuideOf(line.visitor);
    guide.display_name = std::string(line.display_name);
    guide.Hear(line);
    if (guide.is_busy()) town_.Wake(place_);
    if (!is_known && !line.reply) guides_.erase(line.visitor);
  }

  void Observe(const v1::Observation& seen) override {
    if (guides_.empty()) return;
    if (seen.has_snapshot() ||
        (seen.has_entity() && town_.entities.FindVisitor(seen.entity().id()))) {
      town_.Wake(place_);
    }
    if (!seen.has_touched() || town_.clock.paused()) return;
    const Entity* visitor =
        town_.entities.FindVisitor(seen.touched().toucher_id());
    const Entity* thing = town_.entities.FindById(seen.touched().entity_id());
    if (visitor && thing && guides_.contains(visitor->name)) {
      GuideOf(visitor->name).Click(*thing);
    }
  }

  void OnNotice(const Notice& notice) override {
    if (const auto* change = std::get_if<notice::BagChanged>(&notice)) {
      if (guides_.contains(change->visitor)) {
        GuideOf(change->visitor).Note(*change);
      }
    } else if (const auto* played = std::get_if<notice::RolePlayed>(&notice)) {
      if (guides_.contains(played->visitor))
        GuideOf(played->visitor).Note(*played);
    } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
      std::erase_if(guides_, [&](const auto& entry) {
        return forget->Covers(entry.first);
      });
    }
  }

  void Describe(Value visitor,
                google::protobuf::Message& answer) const override {
    if (auto* list = dynamic_cast<v1::ListProgressResponse*>(&answer)) {
      for (const auto& [name, guide] : guides_) {
        if (guide.attempts().empty()) continue;
        v1::VisitorProgress& row = *list->add_visitors();
        row.set_name(town_.names.Spell(name));
        row.set_visitor(guide.display_name);
      }
    } else if (auto* row = dynamic_cast<v1::VisitorProgress*>(&answer)) {
      if (guides_.contains(visitor)) guides_.at(visitor).Describe(*row);
    }
  }

  void Save(SavedRegion& saved) const override {
    for (const auto& [visitor, guide] : guides_) {
      double rank = 0;
      for (const Attempt& attempt : guide.attempts()) {
        Record record = attempt.ToRecord(town_.names);
        record.fields["display_name"] = guide.display_name;
        record.fields["rank"] = rank++;
        saved.records[{.kind = "quest",
                       .visitor = town_.names.Spell(visitor),
                       .name = attempt.quest->name}] = std::move(record);
      }
    }
  }

  bool Restore(const RecordKey& key, const Record& record) override {
    if (key.kind != "quest") return false;
    const auto quest = absl::c_find_if(book_.quests, [&](const Quest& one) {
      return one.symbol == town_.scenario->symbols().Find(key.name);
    });
    if (quest == book_.quests.end()) return false;
    QuestGuide& guide = GuideOf(town_.names.Find(key.visitor));
    guide.display_name = record.Get<std::string>("display_name");
    // Only which comes first matters.
    guide.attempts().insert(record.Get<double>("rank") == 0
                                ? guide.attempts().begin()
                                : guide.attempts().end(),
                            Attempt::FromRecord(*quest, record, town_.names));
    return true;
  }

 private:
  // At a walk, a visitor cannot pass a place between two looks.
  static constexpr absl::Duration kLook = absl::Milliseconds(500);

  QuestGuide& GuideOf(Value visitor) {
    return guides_.try_emplace(visitor, town_, people_, visitor).first->second;
  }

  // Goes on only while someone who is here has a quest to do.
  void Look() {
    const absl::Duration now = town_.clock.now();
    const absl::Duration passed =
        std::min(now - std::exchange(last_look_, now), kLook);
    for (auto& [name, guide] : guides_) {
      if (!guide.is_busy()) continue;
      if (const Entity* visitor = town_.entities.Find(name)) {
        guide.Watch(visitor->position, passed);
        town_.agenda.WakeBy(place_, now + kLook);
      } else {
        guide.Leave();
      }
    }
  }

  RegionState& town_;
  const People& people_;
  const QuestBook& book_;
  const int place_ = town_.agenda.Add([this] { Look(); });
  absl::Duration last_look_;
  // By visitor.
  std::map<Value, QuestGuide> guides_;
};

}  // namespace

FeatureSpec QuestsFeature() {
  return {.read = ReadQuests,
          .add =
              [](RegionState& town, Population& population,
                 const SimulationOptions&) {
                town.features.Add<Quests>(town, population.people());
              },
          .files = {"quests"}};
}

}  // namespace agora::agents
