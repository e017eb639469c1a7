#include "agents/features/scenes/scene.h"

#include <functional>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/scenario/quest.h"
#include "agents/scenario/toml_pdl.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

constexpr int kMaxPlayers = 40;

class SceneReader {
 public:
  SceneReader(Scenario& scenario, Scene& scene)
      : scenario_(scenario), scene_(scene) {}

  void Read(const TomlValue& table) {
    scene_ = {.name = scene_.name,
              .title = table["title"].TextOr(table.key()),
              .schedule = ReadSchedule(table, scenario_),
              .place = ReadPlace(table["place"]),
              .meanwhile = ReadActivity(table["meanwhile"])};
    for (const TomlValue& entry : table["roles"].Entries()) {
      scene_.parts.push_back(ReadPart(entry));
    }
    for (const TomlValue& step : table["steps"].Items()) {
      scene_.steps.push_back(ReadStep(step));
    }
    if (absl::c_none_of(scene_.parts, [](const Scene::Part& part) {
          return part.at_least > 0;
        })) {
      table["roles"].Fail("expected `roles`, with one that an agent must fill");
    }
    if (scene_.steps.empty())
      table["steps"].Fail("expected `steps`, with at least one");
    CheckCast(table["roles"]);
    scenario_.scenes.push_back(scene_.name);
  }

 private:
  Value ReadPlace(const TomlValue& text) {
    const Value place = ReadSymbol(text, scenario_);
    if (!text.is_text()) return place;
    scenario_.AddExpression(FeatureExpression::Use::kThing,
                            std::make_shared<const planner::Expression>(
                                planner::Expression::Constant(place)),
                            text.where());
    return place;
  }

  // None if it is left out.
  template <typename Item>
  Value ReadNameOf(const TomlValue& text, const std::vector<Item>& items,
                   absl::string_view what) {
    if (!text.exists()) return {};
    const Value name = ReadSymbol(text, scenario_);
    if (FindNamed(items, name) == nullptr)
      text.Expected(what, NamesOf(items, scenario_));
    return name;
  }

  Value ReadActivity(const TomlValue& text) {
    return ReadNameOf(text, scenario_.activities,
                      "one of the scenario's activities");
  }

  Scene::Part ReadPart(const TomlValue& entry) {
    Scene::Part part = {.name = FoldCase(entry.key()),
                        .symbol = ReadKey(entry, scenario_)};
    const TomlValue who = entry.is_table() ? entry["who"] : entry;
    if (who.is_text() &&
        ReadSymbol(who, scenario_) == scenario_.words.visitor) {
      part.is_for_visitors = true;
      part.count = part.at_least = 0;
      return part;
    }
    part.who = ReadSelection(who, scenario_);
    if (!entry.is_table()) return part;
    part.when = ReadWhen(entry["when"], scenario_);
    part.count = entry["count"].IntegerOr(1, {1, kMaxPlayers});
    part.at_least = entry["at_least"].IntegerOr(1, {0, 1.0 * part.count});
    part.carries = ReadNameOf(entry["carries"], scenario_.goods,
                              "one of the scenario's goods");
    return part;
  }

  std::vector<std::string> PartNames() const {
    std::vector<std::string> names;
    names.reserve(scene_.parts.size());
    for (const Scene::Part& part : scene_.parts) names.push_back(part.name);
    return names;
  }

  int ReadPartName(const TomlValue& text) const {
    const std::vector<std::string> names = PartNames();
    const auto found = absl::c_find(names, FoldCase(text.Text()));
    if (found != names.end()) return static_cast<int>(found - names.begin());
    text.Expected("one of the scene's roles", names);
    return 0;
  }

  void ReadSpeech(const TomlValue& table, Scene::Step& step) {
    const bool shouts = table["shout"].exists();
    if (table["say"].exists() && shouts)
      table["shout"].Fail("expected `say` or `shout`, not both");
    step.say = ReadLines(table[shouts ? "shout" : "say"], scenario_);
    if (shouts) step.volume = v1::VOLUME_SHOUT;
    std::vector<std::string> blanks = PartNames();
    absl::c_copy(scene_.schedule.when.variables, std::back_inserter(blanks));
    if (step.to) blanks.emplace_back("other");
    scenario_.lines.NoteUse(step.say, std::move(blanks));
  }

  bool IsAnythingCarriedIn(const Scene::Step& step) const {
    for (int part = 0; std::cmp_less(part, scene_.parts.size()); ++part) {
      if (step.Involves(part) && !scene_.parts[part].carries.is_none())
        return true;
    }
    return false;
  }

  // Finds one more player for the part, if need be by recasting others. `parts`
  // has that of each character.
  bool AddPlayer(const Scene::Part& part,
                 std::vector<const Scene::Part*>& parts,
                 std::vector<bool>& asked) const {
    for (size_t i = 0; i < parts.size(); ++i) {
      const Character& character = scenario_.cast[i];
      if (asked[i] || (character.role != nullptr && !part.who.Has(character)))
        continue;
      asked[i] = true;
      if (parts[i] != nullptr && !AddPlayer(*parts[i], parts, asked)) continue;
      parts[i] = &part;
      return true;
    }
    return false;
  }

  // Only a warning, since agents may be added while the town runs.
  void CheckCast(const TomlValue& roles) const {
    std::vector<const Scene::Part*> parts(scenario_.cast.size());
    for (const Scene::Part& part : scene_.parts) {
      for (int players = 0; players < part.at_least; ++players) {
        std::vector<bool> asked(parts.size());
        if (AddPlayer(part, parts, asked)) continue;
        scenario_.warnings.push_back(
            absl::StrCat(roles[part.name].where().ToString(),
                         ": the cast has too few who can play `", part.name,
                         "` beside the scene's other roles"));
        return;
      }
    }
  }

  Scene::Step ReadStep(const TomlValue& table) {
    Scene::Step step;
    for (const TomlValue& text : OneOrMany(table["who"])) {
      step.who.push_back(ReadPartName(text));
      if (!scene_.parts.empty() &&
          scene_.parts[step.who.back()].is_for_visitors) {
        text.Fail("expected a role of agents: visitors do as they please");
      }
    }
    if (table["to"].exists()) step.to = ReadPartName(table["to"]);
    step.when = ReadWhen(table["when"], scenario_);
    if (table["walk_to"].exists()) step.walk_to = ReadPlace(table["walk_to"]);
    ReadSpeech(table, step);
    step.act = ReadActivity(table["act"]);
    if (table["seconds"].exists())
      step.seconds = table["seconds"].Number({0, 120});
    if (table["put_on"].exists()) {
      step.put_on = ReadPlace(table["put_on"]);
      if (!IsAnythingCarriedIn(step))
        table["put_on"].Fail(
            "expected a role that `carries` something to put there");
    }
    if (table["do"].exists()) {
      step.task = ReadGoal(table["do"], scenario_);
      scenario_.AddExpression(
          FeatureExpression::Use::kCall,
          std::make_shared<const planner::Expression>(step.task->expression),
          step.task->where);
    }
    step.deed = ReadDeed(table["deed"], scenario_);
    return step;
  }

  Scenario& scenario_;
  Scene& scene_;
};

}  // namespace

void ReadScenes(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  auto& rules = scenario.settings.Add<SceneRules>();
  for (const TomlValue& file : loading.files) {
    for (const TomlValue& table : file["scenes"].Entries()) {
      SceneReader(scenario, ItemFor(table, rules.all, scenario)).Read(table);
    }
  }
  std::vector<Value>& open = scenario.settings.Add<ScenesForVisitors>().names;
  for (const Scene& scene : rules.all) {
    if (absl::c_any_of(scene.parts, std::mem_fn(&Scene::Part::is_for_visitors)))
      open.push_back(scene.name);
  }
  if (rules.all.empty()) return;
  rules.motive = scenario.AddMotive("scene");
  scenario.AddFact("Playing", /*parameters=*/1);
  scenario.LimitFact("Playing", scenario.scenes);
}

}  // namespace agora::agents
