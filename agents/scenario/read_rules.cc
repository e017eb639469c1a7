#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "agents/scenario/occasional.h"
#include "agents/scenario/settings.h"
#include "agents/scenario/spot_rules.h"
#include "agents/scenario/toml_pdl.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

Formula Constant(double number, const TomlValue& table) {
  return {planner::Expression::Constant(Value::Number(number)), table.where()};
}

FlowSpec ReadFlow(const TomlValue& value, Scenario& scenario) {
  if (!value.is_table()) return {ReadFormula(value, scenario)};
  return {ReadFormula(value["toward"], scenario),
          value["hours"].Number({.low = 0.001})};
}

void ReadComfortZone(const TomlValue& zone, NeedSpec& need,
                     Scenario& scenario) {
  const std::vector<TomlValue> ends = zone.Items();
  if (ends.size() != 2) {
    if (ends.size() > 2) zone.Numbers({});  // This names a decimal comma.
    zone.Expected("two fractions such as [0.5, 0.95]");
    return;
  }
  need.low = ReadFormula(ends[0], scenario);
  need.high = ReadFormula(ends[1], scenario);
}

void ReadNeed(const TomlValue& table, Scenario& scenario) {
  NeedSpec& need = ItemFor(table, scenario.needs, scenario);
  const bool is_new = need.reserve.is_none();
  const auto to_read = [&](const char* required_key) {
    return table[required_key].exists() || is_new;
  };
  const auto read_optional = [&](const char* key, Formula& formula) {
    if (table[key].exists()) formula = ReadFormula(table[key], scenario);
  };
  if (is_new) {
    need.capacity = Constant(1, table);
    need.urgent = need.critical = Constant(-1, table);
    need.peak_hour = Constant(0, table);
  }

  need.level = table["level"].IntegerOr(need.level, {1, 9});
  need.priority = table["priority"].IntegerOr(need.priority, {1, 99});
  need.complaint = table["complaint"].TextOr(need.complaint);
  if (to_read("goal")) need.goal = ReadGoal(table["goal"], scenario);
  if (to_read("reserve")) need.reserve = ReadSymbol(table["reserve"], scenario);
  if (to_read("hourly")) need.hourly = ReadFlow(table["hourly"], scenario);
  if (to_read("comfort")) ReadComfortZone(table["comfort"], need, scenario);
  read_optional("capacity", need.capacity);
  read_optional("urgent", need.urgent);
  read_optional("critical", need.critical);
  read_optional("peak_hour", need.peak_hour);
  need.swing = table["swing"].NumberOr(need.swing, {0, 0.5});

  for (const NeedSpec& other : scenario.needs) {
    if (other.name == need.reserve ||
        (&other != &need &&
         (other.reserve == need.reserve || other.reserve == need.name))) {
      table["reserve"].Expected("a name that no need or other reserve has");
    }
  }
}

void ReadActivity(const TomlValue& table, Scenario& scenario) {
  if (absl::c_any_of(scenario.forms, [&](const Form& form) {
        return absl::EqualsIgnoreCase(form.word, table.key());
      })) {
    table.Fail(absl::StrCat("expected a name of its own for the activity: `",
                            table.key(), "` is a command"));
  }
  Activity& activity = ItemFor(table, scenario.activities, scenario);
  activity.effort = table["effort"].NumberOr(activity.effort, {0, 25});
  activity.animation = table["animation"].TextOr(activity.animation);
  activity.seconds = table["seconds"].NumberOr(activity.seconds, {0, 86400});
  for (const TomlValue& entry : table["hourly"].Entries()) {
    activity.hourly[ReadReserveKey(entry, scenario)] =
        ReadFlow(entry, scenario);
  }
  for (const TomlValue& entry : table["gives"].Entries()) {
    activity.gives[ReadReserveKey(entry, scenario)] =
        ReadFormula(entry, scenario);
  }
}

void ReadGood(const TomlValue& table, Scenario& scenario) {
  Good& good = ItemFor(table, scenario.goods, scenario);
  good.display_name = table["display_name"].TextOr(
      good.display_name.empty() ? table.key() : good.display_name);
  if (const TomlValue size = table["size"]; size.exists()) {
    const std::vector<double> sides = size.Numbers({0.01, 10});
    if (sides.size() == 3) {
      good.size = {sides[0], sides[1], sides[2]};
    } else {
      size.Expected("three lengths in metres");
    }
  }
  planner::FactStore& facts = scenario.domain.facts();
  facts.Set({scenario.domain.symbols().Intern("Good"), good.name});
  for (const TomlValue& entry : table["properties"].Entries()) {
    facts.Set({good.name, ReadKey(entry, scenario)},
              ReadConstant(entry, scenario));
  }
}

void ReadSymbols(const TomlValue& list, std::vector<Value>& symbols,
                 Scenario& scenario) {
  if (list.exists()) symbols.clear();
  for (const TomlValue& item : list.Items()) {
    symbols.push_back(ReadSymbol(item, scenario));
  }
}

void ReadInstallation(const TomlValue& table, Scenario& scenario) {
  Installation& installation = ItemFor(table, scenario.installations, scenario);
  ReadSymbols(table["only_for"], installation.only_for, scenario);
  ReadSymbols(table["spots"], installation.kept_spots, scenario);
}

void ReadOccasional(const TomlValue& table, OccasionalKinds& kinds,
                    Scenario& scenario) {
  ReadKey(table, scenario);
  PlannedThing& example = kinds.examples.emplace_back();
  example.name = example.kind = table.key();
  for (const TomlValue& spot : table["spots"].Items()) {
    ReadSymbol(spot, scenario);
    example.spots.push_back({spot.Text()});
  }
}

void ReadAnimation(const TomlValue& entry, Scenario& scenario) {
  scenario.animations[FoldCase(entry.key())] = entry.Text();
}

}  // namespace

void ReadRules(absl::Span<const TomlValue> files, Scenario& scenario) {
  // Efforts from the 2024 Compendium of Physical Activities.
  planner::SymbolTable& symbols = scenario.domain.symbols();
  scenario.activities = {{.name = symbols.Intern("standing"), .effort = 1.3},
                         {.name = symbols.Intern("walking"), .effort = 2.8},
                         {.name = symbols.Intern("carrying"), .effort = 4.0}};

  const auto read_each = [&](const char* key, auto read) {
    for (const TomlValue& file : files) {
      for (const TomlValue& table : file[key].Entries()) read(table, scenario);
    }
  };
  read_each("needs", ReadNeed);
  read_each("activities", ReadActivity);
  read_each("animations", ReadAnimation);
  read_each("goods", ReadGood);
  read_each("installations", ReadInstallation);
  auto& spots = scenario.settings.Add<SpotRules>();
  read_each("spots", [&](const TomlValue& table, Scenario&) {
    ReadSpotRules(table, spots, scenario);
  });
  auto& occasional = scenario.settings.Add<OccasionalKinds>();
  read_each("occasional", [&](const TomlValue& table, Scenario&) {
    ReadOccasional(table, occasional, scenario);
  });
}

}  // namespace agora::agents
