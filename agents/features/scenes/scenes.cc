// Starts a scenario's scenes, at their times or when someone asks, and keeps
// track of who is in which.

#include <list>
#include <map>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "agents/features/scenes/playing.h"
#include "agents/person/requests.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/script/call.h"
#include "agents/world/timetable.h"
#include "agora/v1/director.pb.h"
#include "agora/v1/inspector.pb.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

// Players are called this long before a scene's time. One that cannot be cast
// is tried again until this long after it.
constexpr absl::Duration kCallAhead = absl::Seconds(50);
constexpr absl::Duration kLastCall = absl::Seconds(60);
constexpr absl::Duration kDirectorsGlance = absl::Seconds(5);

// By agent.
using Castings = std::map<Value, std::shared_ptr<Casting>>;

class SceneMotive : public MotiveSource {
 public:
  SceneMotive(Value name, const Castings& castings, int director)
      : MotiveSource({.name = name,
                      .priority = 22,
                      .interrupts = true,
                      .beats = "gives way to a scene"}),
        castings_(castings),
        director_(director) {}

  absl::Duration WhenDue(const Actor& actor) const override {
    const auto found = castings_.find(actor.person.name);
    if (found == castings_.end()) return absl::InfiniteDuration();
    const auto& [performance, prop] = *found->second;
    const bool is_wanted =
        performance && performance->Find(actor.person.name) != nullptr;
    // A prop can wait until the agent has done what called it away.
    return is_wanted || (!prop.is_none() && actor.person.motive.is_none())
               ? actor.now()
               : absl::InfiniteDuration();
  }

  std::vector<planner::GroundTask> Tasks(
      const Actor& /*actor*/) const override {
    return {};
  }

  Routine Pursue(Mind& mind, planner::GroundTask /*task*/) override {
    return Play(mind, castings_.at(mind.actor().person.name), director_);
  }

  std::string GoalName(const Actor& actor,
                       const planner::GroundTask& /*task*/) const override {
    const auto found = castings_.find(actor.person.name);
    if (found == castings_.end() || found->second->performance == nullptr)
      return "Play()";
    return actor.town.Spell("Play", {found->second->performance->scene().name});
  }

 private:
  const Castings& castings_;
  const int director_;
};

class Scenes : public Feature {
 public:
  Scenes(RegionState& town, Population& population)
      : town_(town),
        population_(population),
        rules_(town.scenario->settings.Get<SceneRules>()) {
    if (rules_.all.empty()) return;
    for (const Scene& scene : rules_.all) {
      timetables_.try_emplace(&scene, scene.schedule, town.scenario->calendar,
                              town.clock,
                              Timetable::Window{.early = kCallAhead});
    }
    population.AddSource(
        std::make_unique<SceneMotive>(rules_.motive, castings_, place_));
    population.people().AddFact(
        "Playing", [this](const Person& self, planner::NameView name,
                          planner::FactVisitor visit) {
          for (const auto& one : performances_) {
            if (one->district() != self.district || one->is_over()) continue;
            visit({name[0], one->scene().name}, Value::Truth(true));
          }
        });
    town.Wake(place_);
  }

  // Calls the players of one district, whether or not the scene's `when` holds.
  absl::Status StartNow(absl::string_view name, int district) {
    if (name.empty()) return Missing("scene");
    const Scene* scene = FindNamed(rules_.all, town_.names.Find(name));
    if (scene == nullptr) {
      const std::vector<std::string> known =
          NamesOf(rules_.all, *town_.scenario);
      return absl::NotFoundError(
          absl::StrCat("scene: the scenario has no such scene",
                       DidYouMean(name.substr(0, 100), known)));
    }
    absl::Status status =
        Start({scene, district, town_.clock.now()}, /*is_ordered=*/true);
    if (status.ok()) return status;
    return absl::FailedPreconditionError(
        absl::StrCat("scene: ", status.message()));
  }

  bool Handle(const input::Request& request) override {
    const auto* start = request.As<v1::StartSceneRequest>();
    if (start == nullptr) return false;
    town_.outbox.Respond(request.caller,
                         StartNow(start->scene(), /*district=*/1));
    return true;
  }

  void OnNotice(const Notice& notice) override {
    if (std::holds_alternative<notice::ClockSet>(notice)) {
      town_.Wake(place_);
    } else if (const auto* wanted = std::get_if<notice::SceneWanted>(&notice)) {
      StartNow(town_.names.Spell(wanted->scene), wanted->district)
          .IgnoreError();
    } else if (const auto* removed =
                   std::get_if<notice::AgentRemoved>(&notice)) {
      for (const auto& one : performances_) one->Drop(removed->agent);
      castings_.erase(removed->agent);
      town_.Wake(place_);
    } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
      for (const auto& one : performances_) one->Forget(*forget);
    } else if (std::holds_alternative<notice::FreshVisit>(notice)) {
      for (const auto& one : performances_) one->Cancel("a fresh visit starts");
      for (auto& [scene, timetable] : timetables_) timetable.Reset();
      calls_.clear();
      town_.Wake(place_);
    }
  }

  void Describe(Value /*agent*/,
                google::protobuf::Message& answer) const override {
    auto* region = dynamic_cast<v1::Region*>(&answer);
    if (region == nullptr) return;
    for (const Scene& scene : rules_.all) {
      v1::Scene& described = *region->add_scenes();
      described.set_name(town_.names.Spell(scene.name));
      described.set_title(scene.title);
      for (const int minute : scene.schedule.minutes)
        described.add_hours(minute / 60.0);
      described.set_state(v1::Scene::STATE_WAITING);
      const Performance* running = Find(&scene, /*district=*/1);
      if (running == nullptr) continue;
      described.set_state(running->step() == Performance::kGathering
                              ? v1::Scene::STATE_GATHERING
                              : v1::Scene::STATE_PLAYING);
      for (const Performance::Player& player : running->players()) {
        described.add_players(town_.names.Spell(player.agent));
      }
    }
  }

  void Save(SavedRegion& saved) const override {
    const Names& names = town_.names;
    for (const auto& [scene, timetable] : timetables_) {
      timetable.Save({.kind = "scene_times", .name = names.Spell(scene->name)},
                     saved.records);
    }
    for (const auto& one : performances_) {
      if (!one->is_over()) one->Save(saved.records);
    }
    for (const auto& [agent, casting] : castings_) {
      if (casting->prop.is_none() ||
          !population_.people().Find(agent)->is_saved())
        continue;
      saved.records[{.kind = "scene_prop", .agent = names.Spell(agent)}]
          .fields["thing"] = names.Spell(casting->prop);
    }
  }

  // What belongs to a scene that the scenario no longer has is dropped.
  bool Restore(const RecordKey& key, const Record& record) override {
    if (!key.kind.starts_with("scene")) return false;
    const std::pair<std::string, std::string> name =
        absl::StrSplit(key.name, ' ');
    const Scene* scene = FindNamed(rules_.all, town_.names.Find(name.first));
    int district = 0;
    if (key.kind == "scene_prop") {
      CastingOf(town_.names.Find(key.agent)).prop =
          town_.names.Learn(record.Get<std::string>("thing"));
    } else if (key.kind == "scene_times") {
      if (scene != nullptr) timetables_.at(scene).Restore(record);
    } else if (!absl::SimpleAtoi(name.second, &district) || district < 1) {
      return false;
    } else if (key.kind == "scene") {
      Resume(scene, name.first, district, record);
    } else if (Performance* running = Find(scene, district)) {
      running->RestoreGuest(town_.names.Find(key.visitor), record);
    }
    return true;
  }

 private:
  struct Summons {
    const Scene* scene;
    int district;
    absl::Duration due;
  };

  Performance* Find(const Scene* scene, int district) const {
    for (const auto& one : performances_) {
      if (&one->scene() == scene && one->district() == district &&
          !one->is_over()) {
        return one.get();
      }
    }
    return nullptr;
  }

  Casting& CastingOf(Value agent) {
    std::shared_ptr<Casting>& casting = castings_[agent];
    if (casting == nullptr) casting = std::make_shared<Casting>();
    return *casting;
  }

  auto IsFree() const {
    return [this](Value agent) { return !castings_.contains(agent); };
  }

  // Unavailable if it may be worth trying again.
  absl::Status Start(const Summons& call, bool is_ordered) {
    if (Find(call.scene, call.district) != nullptr) {
      return absl::AlreadyExistsError("it is being played already");
    }
    auto performance = std::make_shared<Performance>(
        town_, population_, *call.scene, call.district, call.due);
    RETURN_IF_ERROR(performance->Cast(IsFree()));
    if (!performance->MeetsCondition() && !is_ordered) return absl::OkStatus();
    performances_.push_back(std::move(performance));
    CallPlayers(performances_.back());
    town_.Wake(place_);
    return absl::OkStatus();
  }

  void Resume(const Scene* scene, const std::string& name, int district,
              const Record& record) {
    if (scene != nullptr) {
      auto performance = std::make_shared<Performance>(
          town_, population_, *scene, district,
          absl::Seconds(record.Get<double>("due")));
      if (performance->Restore(record)) {
        performances_.push_back(std::move(performance));
        return CallPlayers(performances_.back());
      }
    }
    town_.Emit(Value(), events::kSceneCancelled, town_.Spell(name, {}))
        .set_reason("it was rewritten while it was being played");
  }

  void CallPlayers(const std::shared_ptr<Performance>& performance) {
    for (const Performance::Player& player : performance->players()) {
      if (castings_.contains(player.agent)) continue;
      CastingOf(player.agent).performance = performance;
      town_.Wake(population_.people().Find(player.agent)->index);
    }
  }

  // Lets go of those who have left their scene and put their prop away.
  void ReleasePlayers() {
    std::erase_if(castings_, [&](const auto& entry) {
      const auto& [performance, prop] = *entry.second;
      return prop.is_none() &&
             (!performance || performance->Find(entry.first) == nullptr) &&
             population_.people().Find(entry.first)->motive != rules_.motive;
    });
  }

  // Returns whether the call is settled, one way or the other.
  bool Answer(const Summons& call) {
    const absl::Status status = Start(call, /*is_ordered=*/false);
    if (absl::IsUnavailable(status) && town_.clock.now() < call.due + kLastCall)
      return false;
    if (!status.ok() && !absl::IsAlreadyExists(status)) {
      town_
          .Emit(Value(), events::kSceneCancelled,
                town_.Spell(town_.names.Spell(call.scene->name), {}))
          .set_reason(std::string(status.message()));
    }
    return true;
  }

  void TakeTurn() {
    ReleasePlayers();
    for (auto& [scene, timetable] : timetables_) {
      if (const std::optional<absl::Duration> due = timetable.Take()) {
        for (int district = 1; district <= population_.whole_districts();
             ++district) {
          calls_.push_back({scene, district, *due});
        }
      }
      town_.agenda.WakeBy(place_, timetable.NextTurn());
    }
    std::erase_if(calls_, [&](const Summons& call) { return Answer(call); });
    for (const auto& performance : performances_) {
      performance->Direct(IsFree());
      if (performance->is_over()) continue;
      CallPlayers(performance);
      if (performance->due() > town_.clock.now())
        town_.agenda.WakeBy(place_, performance->due());
    }
    std::erase_if(performances_,
                  [](const auto& one) { return one->is_over(); });
    if (castings_.empty() && calls_.empty() && performances_.empty()) return;
    town_.agenda.WakeBy(place_, town_.clock.now() + kDirectorsGlance);
  }

  RegionState& town_;
  Population& population_;
  const SceneRules& rules_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  // In the scenario's order, since the scenes are in one vector.
  std::map<const Scene*, Timetable> timetables_;
  // Those whose time has come, and which could not yet be cast.
  std::vector<Summons> calls_;
  // A feature that hears of one's end may start another.
  std::list<std::shared_ptr<Performance>> performances_;
  Castings castings_;
};

Routine StartScene(Call& call) {
  co_return call.town.features.Get<Scenes>().StartNow(
      call.town.names.Spell(call[0]), call.actor.person.district);
}

}  // namespace

FeatureSpec ScenesFeature() {
  return {.forms = {{StartScene, "startScene", "NAME"}},
          .read = ReadScenes,
          .add = [](RegionState& town, Population& population,
                    const SimulationOptions&) {
            town.features.Add<Scenes>(town, population);
          }};
}

}  // namespace agora::agents
