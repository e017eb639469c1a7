// What agents notice of visitors and for how long they know them, and what a
// teacher sees of them.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "agents/features/visitors/teachers_notes.h"
#include "agents/features/visitors/visitor_retention.h"
#include "agents/mind/feature_spec.h"
#include "agents/scenario/file_in.h"
#include "agora/v1/progress.pb.h"
#include "base/files.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

// Tells the agents what visitors touch.
class Touches : public Feature {
 public:
  Touches(RegionState& town, People& people) : town_(town), people_(people) {}

  // Sends every agent the message `touched(visitor, object)`, if a plan of the
  // scenario could be waiting for it.
  void Observe(const v1::Observation& seen) override {
    if (!seen.has_touched() || town_.clock.paused()) return;
    const Value touched = town_.scenario->symbols().Find("touched");
    const Entity* visitor =
        town_.entities.FindVisitor(seen.touched().toucher_id());
    const Entity* thing = town_.entities.FindById(seen.touched().entity_id());
    if (touched.is_none() || visitor == nullptr || thing == nullptr ||
        thing->is_avatar()) {
      return;
    }
    town_.features.Notify(
        notice::VisitorMet{visitor->name, visitor->display_name});
    for (Person& person : people_.all()) {
      Deliver({touched, visitor->name, thing->name}, person);
    }
    people_.WakeAll();
  }

 private:
  // Leaves most of an inbox to the messages of other agents.
  static constexpr int kMaxInInbox = 8;

  void Deliver(const Triple& touch, Person& person) const {
    std::vector<Message>& inbox = person.inbox;
    const auto is_touch = [&](const Message& message) {
      return message.triple[0] == touch[0];
    };
    std::erase_if(inbox,
                  [&](const Message& old) { return old.triple == touch; });
    if (absl::c_count_if(inbox, is_touch) >= kMaxInInbox) {
      inbox.erase(absl::c_find_if(inbox, is_touch));
    }
    person.Deliver({touch[1], touch, town_.clock.now()});
  }

  RegionState& town_;
  People& people_;
};

// The features before it have each listed the visitors whom they know. It adds
// those who are here, and has every feature fill in one row for each.
class ProgressList : public Feature {
 public:
  explicit ProgressList(const RegionState& town) : town_(town) {}

  void Describe(Value /*agent*/,
                google::protobuf::Message& answer) const override {
    auto* list = dynamic_cast<v1::ListProgressResponse*>(&answer);
    if (list == nullptr) return;
    std::map<Value, std::string> names;
    for (const v1::VisitorProgress& row : list->visitors()) {
      std::string& name = names[town_.names.Find(row.name())];
      if (name.empty()) name = row.visitor();
    }
    for (const Entity* visitor : town_.entities.visitors()) {
      names[visitor->name] = visitor->display_name;
    }
    std::multimap<std::string, Value> in_order;
    for (const auto& [visitor, name] : names) {
      in_order.emplace(FoldCase(name), visitor);
    }

    list->clear_visitors();
    for (const auto& [folded, visitor] : in_order) {
      v1::VisitorProgress& row = *list->add_visitors();
      row.set_visitor(names[visitor]);
      row.set_name(town_.names.Spell(visitor));
      row.set_here(town_.entities.is_current() &&
                   town_.entities.Find(visitor) != nullptr);
      for (const auto& feature : town_.features.all()) {
        feature->Describe(visitor, row);
      }
    }
  }

 private:
  const RegionState& town_;
};

void ReadVisitorLanguage(const Loading& loading) {
  const std::filesystem::path path = FileIn(loading.folder, "visitors.toml");
  const TomlFile none = *TomlFile::Parse("", path.string());
  const absl::StatusOr<TomlFile> file =
      IsPresent(path) ? TomlFile::Read(path) : none;
  loading.scenario.settings.Add<VisitorLanguage>().Read(
      file.value_or(none).root());
  loading.mistakes.Add(file.ok() ? file->Finish() : file.status());
}

}  // namespace

FeatureSpec VisitorsFeature() {
  return {.read = ReadVisitorLanguage,
          .add =
              [](RegionState& town, Population& population,
                 const SimulationOptions&) {
                town.features.Add<Touches>(town, population.people());
                town.features.Add<TeachersNotes>(town);
                town.features.Add<ProgressList>(town);
                town.features.Add<VisitorRetention>(town);
              },
          .files = {"visitors.toml"}};
}

}  // namespace agora::agents
