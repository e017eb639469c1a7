// A PDL condition in a TOML file, whose variables are known by their names, and
// the other ways in which a table says whom it is for.

#ifndef AGORA_AGENTS_SCENARIO_CONDITION_H_
#define AGORA_AGENTS_SCENARIO_CONDITION_H_

#include <memory>
#include <string>
#include <vector>

#include "base/toml_table.h"
#include "planner/expression.h"

namespace agora::agents {

using planner::Value;

struct Character;
struct Scenario;

struct Condition {
  bool is_given() const { return expression != nullptr; }

  // Null if none was written, which always holds.
  std::shared_ptr<const planner::Expression> expression;
  // By slot, folded and without brackets.
  std::vector<std::string> variables;
};

// `agora check` follows it. A mistake is recorded in the file.
Condition ReadWhen(const TomlValue& text, Scenario& scenario);

// Characters and roles. With none, it is everyone.
struct Selection {
  // The lower, the earlier it is named. Negative if it is not.
  int RankOf(const Character& character) const;
  bool Has(const Character& character) const { return RankOf(character) >= 0; }

  std::vector<Value> names;
};

// One name or a list.
Selection ReadSelection(const TomlValue& value, Scenario& scenario);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_CONDITION_H_
