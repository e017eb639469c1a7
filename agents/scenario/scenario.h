// Everything that a builder wrote for one scenario (docs/scenarios.md).
//
// Once loaded it never changes, and all its agents and regions share it.

#ifndef AGORA_AGENTS_SCENARIO_SCENARIO_H_
#define AGORA_AGENTS_SCENARIO_SCENARIO_H_

#include <any>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/time/time.h"
#include "agents/scenario/calendar.h"
#include "agents/scenario/instruction.h"
#include "agents/scenario/lines.h"
#include "agents/scenario/vocabulary.h"
#include "agents/space/body_rules.h"
#include "agents/space/world_plan.h"
#include "base/geometry.h"
#include "base/source.h"
#include "planner/domain.h"
#include "planner/expression.h"
#include "planner/value.h"

namespace agora::agents {

using planner::Value;

struct Expectations;

// A number, or a PDL expression in a TOML text.
struct Formula {
  planner::Expression expression;
  SourceLocation where;
};

// How a reserve changes in a scenario hour: by `amount`, or, with a time
// constant, toward it.
struct FlowSpec {
  Formula amount;
  std::optional<double> time_constant_hours;
};

struct NeedSpec {
  Value name;
  // A lower level comes first, then the more intense need, then the lower
  // priority index.
  int level = 1;
  int priority = 1;
  Formula goal;
  // Said aloud when the goal fails.
  std::string complaint;

  Value reserve;
  Formula capacity;
  FlowSpec hourly;
  // The fields of Thresholds, for each body.
  Formula low;
  Formula high;
  Formula urgent;
  Formula critical;
  double swing = 0;
  Formula peak_hour;
};

// Something that a body does, and what that does to its reserves. Plans use an
// activity's name as a verb: these are the paper's internal actions.
struct Activity {
  Value name;
  // In MET: kcal per kg and hour.
  double effort = 1.3;
  std::string animation;
  // While it lasts: a key of Appearances::tools, a builder's sound, and what
  // the page shows over the figure.
  Value tool;
  std::string sound;
  std::string sign;
  double seconds = 1;
  // Both by the index of a need. `hourly` replaces the need's own flow while
  // the activity lasts, and `gives` is added at its end.
  std::map<int, FlowSpec> hourly;
  std::map<int, Formula> gives;
};

using Properties = absl::flat_hash_map<Value, Value>;

struct Role {
  Value name;
  std::optional<Formula> work;
  // Working hours, which may run over midnight.
  double from_hour = 0;
  double to_hour = 24;
  // Work comes after the needs of this level and before those of the next.
  int work_level = 1;
  // What to do when nothing else calls.
  std::optional<Formula> idle;
  Properties traits;
};

// Energy spent at rest in kcal a day (Mifflin, St Jeor et al., 1990).
double RestingEnergy(bool female, double age_years, double weight_kg,
                     double height_cm);

struct Character {
  Value name;
  std::string display_name;
  const Role* role = nullptr;
  // The thing or location at which it appears.
  Value start;
  // Comes before `start`. Only one who is added at run time has it.
  std::optional<Vec3> start_point;
  double metres_per_second = kUsualMetresPerSecond;
  // Its body, its role and its traits, as plans read them: `[SELF](age)`.
  Properties properties;
  // How full reserves are at first, by the index of a need. Others are drawn.
  std::map<int, double> first_fractions;
};

// A kind of portable object that agents make, carry and use up.
struct Good {
  Value name;
  std::string display_name;
  Vec3 size = {0.2, 0.2, 0.2};
};

// Rules for a kind of object that stays where it is.
struct Installation {
  bool Admits(Value role, Value spot) const {
    return only_for.empty() || absl::c_linear_search(only_for, role) ||
           (!kept_spots.empty() && !absl::c_linear_search(kept_spots, spot));
  }

  Value name;
  // If any, the roles that may use `kept_spots`, or all spots if that is empty.
  std::vector<Value> only_for;
  std::vector<Value> kept_spots;
};

// The one of `items` that has this name, or null.
template <typename Items>
auto* FindNamed(Items& items, Value name) {
  decltype(&items[0]) found = nullptr;
  for (auto& item : items) {
    if (item.name == name) found = &item;
  }
  return found;
}

// What the features have read from a scenario, each into a type of its own.
class FeatureSettings {
 public:
  template <typename Settings>
  Settings& Add() {
    return all_.emplace_back().emplace<Settings>();
  }

  // It must have been added.
  template <typename Settings>
  const Settings& Get() const {
    auto item = all_.begin();
    while (std::any_cast<Settings>(&*item) == nullptr) ++item;
    return *std::any_cast<Settings>(&*item);
  }

 private:
  std::list<std::any> all_;
};

// PDL in a feature's settings, which `agora check` follows like any other.
struct FeatureExpression {
  enum class Use : uint8_t { kRead, kCall, kRemember, kSpot, kThing };

  Use use;
  const planner::Expression* expression;
  SourceLocation where;
  // The same for all expressions that share their variables.
  const void* scope = nullptr;
  // Set if nothing else keeps the expression.
  std::shared_ptr<const planner::Expression> kept;
};

struct Scenario {
  Scenario() = default;
  // Its parts point at one another.
  Scenario(const Scenario&) = delete;
  Scenario& operator=(const Scenario&) = delete;

  const planner::SymbolTable& symbols() const { return domain.symbols(); }

  // --- For a feature that is switched on, while it is read ---

  // PDL for `agora check` to follow, which this keeps.
  void AddExpression(
      FeatureExpression::Use use,
      const std::shared_ptr<const planner::Expression>& expression,
      const SourceLocation& where) {
    feature_expressions.push_back(
        {use, expression.get(), where, expression.get(), expression});
  }
  // A fact that it will give to People::AddFact().
  void AddFact(absl::string_view name, size_t parameters) {
    words.facts[domain.symbols().Intern(name)] = {Fact::kOfFeature, parameters};
  }
  // The only symbols that make sense as such a fact's last parameter, or as its
  // value if it has no parameters.
  void LimitFact(absl::string_view name, std::vector<Value> symbols) {
    words.facts[domain.symbols().Find(name)].symbols = std::move(symbols);
  }
  // Returns the name for its MotiveSource.
  Value AddMotive(absl::string_view name) {
    return words.feature_motives.emplace_back(domain.symbols().Intern(name));
  }

  std::string title;
  absl::Duration day_length = absl::Hours(4);
  double start_hour = 8;
  // Whether a real region's sun sets the hour.
  bool follows_sun = true;
  Calendar calendar;

  planner::Domain domain;
  Vocabulary words;
  // The core's commands and the features'.
  std::vector<Form> forms;
  // What each command of the domain's scripts means.
  absl::flat_hash_map<const planner::Statement*, Instruction> instructions;

  std::vector<NeedSpec> needs;
  // The first three are standing, walking and carrying.
  std::vector<Activity> activities;
  // What to play in an animation's place, by its folded name.
  absl::flat_hash_map<std::string, std::string> animations;
  std::vector<Good> goods;
  std::vector<Installation> installations;
  std::vector<Role> roles;
  // In order of importance.
  std::vector<Character> cast;
  // What a character is when nothing is said of it, not even its name or role.
  Character extra;
  LineBook lines;
  // The names by which one feature's settings may refer to another's: of kinds
  // of news, and of scenes.
  std::vector<Value> deeds;
  std::vector<Value> scenes;

  FeatureSettings settings;
  std::vector<FeatureExpression> feature_expressions;

  std::optional<WorldPlan> world;
  // Null without an expectations.toml.
  std::shared_ptr<const Expectations> expectations;

  // Mistakes that do not stop the scenario, each as `file:line:column: text`.
  std::vector<std::string> warnings;
};

inline constexpr int kStanding = 0;
inline constexpr int kWalking = 1;
inline constexpr int kCarrying = 2;

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_SCENARIO_H_
