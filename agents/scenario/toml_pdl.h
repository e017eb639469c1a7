// PDL's symbols and formulas, as they are written in a TOML file. A mistake is
// recorded in that file.

#ifndef AGORA_AGENTS_SCENARIO_TOML_PDL_H_
#define AGORA_AGENTS_SCENARIO_TOML_PDL_H_

#include <string>
#include <vector>

#include "agents/scenario/scenario.h"
#include "base/toml_table.h"

namespace agora::agents {

// The symbol that a text holds, or that a key is.
Value ReadSymbol(const TomlValue& text, Scenario& scenario);
Value ReadKey(const TomlValue& entry, Scenario& scenario);

// A number, a truth or a symbol.
Value ReadConstant(const TomlValue& value, Scenario& scenario);

// A number, or an expression in a text, which may use [SELF] and [it].
Formula ReadFormula(const TomlValue& value, Scenario& scenario);

// A task with its arguments, such as "Quench()".
Formula ReadGoal(const TomlValue& text, Scenario& scenario);

// The index of the need whose reserve is the entry's key.
int ReadReserveKey(const TomlValue& entry, Scenario& scenario);

// One of the scenario's kinds of news; none if the text is left out.
Value ReadDeed(const TomlValue& text, Scenario& scenario);

// The items of a list, or else the value itself unless it is missing.
std::vector<TomlValue> OneOrMany(const TomlValue& value);

// For suggestions.
template <typename Item>
std::vector<std::string> NamesOf(const std::vector<Item>& items,
                                 const Scenario& scenario) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) {
    names.emplace_back(scenario.symbols().Spelling(item.name));
  }
  return names;
}

// The item that the table's key names, which is added if it is new.
template <typename Item>
Item& ItemFor(const TomlValue& table, std::vector<Item>& items,
              Scenario& scenario) {
  const Value name = ReadKey(table, scenario);
  if (Item* known = FindNamed(items, name)) return *known;
  items.emplace_back().name = name;
  return items.back();
}

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_TOML_PDL_H_
