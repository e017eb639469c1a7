#include <cmath>
#include <iterator>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/scenario/settings.h"
#include "agents/scenario/toml_pdl.h"
#include "base/mistakes.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

bool IsOtherProperty(Value name, const Scenario& scenario) {
  for (const char* built_in :
       {"role", "sex", "age", "weight", "height", "resting_energy", "activity",
        "effort", "motive"}) {
    if (name == scenario.symbols().Find(built_in)) return true;
  }
  if (absl::c_linear_search(scenario.words.feature_properties, name))
    return true;
  return absl::c_any_of(scenario.needs, [&](const NeedSpec& need) {
    return name == need.name || name == need.reserve;
  });
}

// Only a trait that [traits] declares may be set, which catches misspellings.
void ReadTraits(const TomlValue& table, const Properties& declared,
                Properties& traits, Scenario& scenario) {
  for (const TomlValue& entry : table.Entries()) {
    const Value trait = ReadKey(entry, scenario);
    if (!declared.contains(trait)) {
      std::vector<std::string> known;
      for (const auto& [name, usual] : declared) {
        known.emplace_back(scenario.symbols().Spelling(name));
      }
      absl::c_sort(known);
      entry.Fail(
          absl::StrCat("expected a trait that [traits] declares, found `",
                       entry.key(), "`", DidYouMean(entry.key(), known)));
    }
    traits[trait] = ReadConstant(entry, scenario);
  }
}

void ReadRole(const TomlValue& table, const Properties& declared,
              Scenario& scenario) {
  Role& role = ItemFor(table, scenario.roles, scenario);
  if (table["work"].exists()) role.work = ReadGoal(table["work"], scenario);
  if (table["idle"].exists()) role.idle = ReadGoal(table["idle"], scenario);
  if (const TomlValue hours = table["hours"]; hours.exists()) {
    const std::vector<double> ends = hours.Numbers({0, 24});
    if (ends.size() == 2 && ends[0] != ends[1]) {
      role.from_hour = ends[0];
      role.to_hour = ends[1];
    } else {
      hours.Expected("two different hours such as [8, 17]");
    }
  }
  role.work_level = table["work_level"].IntegerOr(role.work_level, {0, 9});
  ReadTraits(table["traits"], declared, role.traits, scenario);
}

struct Build {
  bool female = false;
  double age = 30;
  double weight = female ? 57 : 70;
  double height = female ? 158 : 170;
};

// One who is still growing has these rough shares of an adult's measures.
Build UsualBuild(bool female, double age) {
  struct Stage {
    double age;
    double weight;
    double height;
  };
  constexpr Stage kStages[] = {{1, 0.15, 0.45},  {3, 0.22, 0.58},
                               {6, 0.32, 0.70},  {10, 0.50, 0.83},
                               {14, 0.78, 0.96}, {18, 1, 1}};
  Build build = {female, age};
  for (size_t i = 1; i < std::size(kStages); ++i) {
    const Stage& from = kStages[i - 1];
    const Stage& to = kStages[i];
    if (age < from.age || age >= to.age) continue;
    const double part = (age - from.age) / (to.age - from.age);
    build.weight *= std::lerp(from.weight, to.weight, part);
    build.height *= std::lerp(from.height, to.height, part);
  }
  return build;
}

Build ReadBuild(const TomlValue& table) {
  const bool female = table["sex"].Choice({"female", "male"}) == 0;
  const Build usual =
      UsualBuild(female, table["age"].NumberOr(Build().age, {1, 120}));
  return {usual.female, usual.age,
          table["weight"].NumberOr(usual.weight, {5, 300}),
          table["height"].NumberOr(usual.height, {50, 250})};
}

void SetBuild(const Build& build, Properties& properties, Scenario& scenario) {
  planner::SymbolTable& symbols = scenario.domain.symbols();
  const auto [female, age, weight, height] = build;
  properties[symbols.Intern("sex")] =
      symbols.Intern(female ? "female" : "male");
  properties[symbols.Intern("age")] = Value::Number(age);
  properties[symbols.Intern("weight")] = Value::Number(weight);
  properties[symbols.Intern("height")] = Value::Number(height);
  properties[symbols.Intern("resting_energy")] =
      Value::Number(RestingEnergy(female, age, weight, height));
}

// Null after a mistake.
const Role* FindRole(const TomlValue& name, Scenario& scenario) {
  const Role* role = FindNamed(scenario.roles, ReadSymbol(name, scenario));
  if (role == nullptr) {
    name.Expected("one of the scenario's roles",
                  NamesOf(scenario.roles, scenario));
  }
  return role;
}

void ReadCharacter(const TomlValue& table, const Properties& declared,
                   Value usual_start, Scenario& scenario) {
  if (FindNamed(scenario.cast, ReadKey(table, scenario)) != nullptr) {
    table.Fail(
        absl::StrCat("expected a new name: letter case is ignored, and "
                     "the cast already has `",
                     table.key(), "`"));
  }
  Character& character = ItemFor(table, scenario.cast, scenario);
  character.display_name = table["display_name"].TextOr(table.key());
  character.metres_per_second =
      table["pace"].NumberOr(character.metres_per_second, {0.6, 5});
  character.start = table["start"].exists()
                        ? ReadSymbol(table["start"], scenario)
                        : usual_start;
  character.role = FindRole(table["role"], scenario);
  const Role role = character.role == nullptr ? Role() : *character.role;

  Properties& properties = character.properties;
  properties = role.traits;
  properties.insert(declared.begin(), declared.end());
  ReadTraits(table["traits"], declared, properties, scenario);
  SetBuild(ReadBuild(table), properties, scenario);
  properties[scenario.domain.symbols().Intern("role")] = role.name;
  for (const TomlValue& entry : table["reserves"].Entries()) {
    character.first_fractions[ReadReserveKey(entry, scenario)] =
        entry.Number({0, 1});
  }
}

void CheckRolesOfInstallations(const TomlValue& file, Scenario& scenario) {
  for (const TomlValue& table : file["installations"].Entries()) {
    for (const TomlValue& role : table["only_for"].Items()) {
      FindRole(role, scenario);
    }
  }
}

}  // namespace

double RestingEnergy(bool female, double age_years, double weight_kg,
                     double height_cm) {
  return (10 * weight_kg) + (6.25 * height_cm) - (5 * age_years) +
         (female ? -161 : 5);
}

void ReadCast(absl::Span<const TomlValue> files, Scenario& scenario) {
  Properties declared;
  for (const TomlValue& file : files) {
    for (const TomlValue& entry : file["traits"].Entries()) {
      const Value trait = ReadKey(entry, scenario);
      if (IsOtherProperty(trait, scenario)) {
        entry.Fail(
            absl::StrCat("expected a name of its own for the trait: `[SELF](",
                         entry.key(), ")` already means something"));
      }
      declared[trait] = ReadConstant(entry, scenario);
    }
  }
  for (const TomlValue& file : files) {
    for (const TomlValue& table : file["roles"].Entries()) {
      ReadRole(table, declared, scenario);
    }
  }
  for (const TomlValue& file : files) CheckRolesOfInstallations(file, scenario);

  const TomlValue& own = files.back();
  const Value start =
      own["start"].exists() ? ReadSymbol(own["start"], scenario) : Value();
  for (const TomlValue& table : own["cast"].Entries()) {
    ReadCharacter(table, declared, start, scenario);
  }
  scenario.extra = {.start = start, .properties = declared};
  SetBuild({}, scenario.extra.properties, scenario);
  if (scenario.cast.empty()) {
    own["cast"].Expected("at least one character, as [cast.NAME]");
  }
}

}  // namespace agora::agents
