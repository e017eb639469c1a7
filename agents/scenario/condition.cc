#include "agents/scenario/condition.h"

#include <algorithm>
#include <utility>

#include "agents/scenario/scenario.h"
#include "agents/scenario/toml_pdl.h"
#include "base/unicode.h"
#include "planner/pdl/reader.h"
#include "planner/walk.h"

namespace agora::agents {

Condition ReadWhen(const TomlValue& text, Scenario& scenario) {
  if (!text.exists()) return {};
  SourceLocation where = text.where();
  ++where.column;  // Past the quote.
  absl::StatusOr<planner::Expression> parsed = planner::ParseExpression(
      text.Text(), where, {}, scenario.domain.symbols());
  if (!parsed.ok()) {
    text.Fail(parsed.status());
    return {};
  }
  Condition condition = {
      std::make_shared<const planner::Expression>(*std::move(parsed))};
  std::vector<std::string>& variables = condition.variables;
  planner::ForEachPart(*condition.expression, [&](const auto& part) {
    if (!part.is_variable()) return;
    variables.resize(std::max<size_t>(variables.size(), part.slot + 1));
    variables[part.slot] = FoldCase(scenario.symbols().Spelling(part.value));
  });
  scenario.AddExpression(FeatureExpression::Use::kRead, condition.expression,
                         where);
  return condition;
}

int Selection::RankOf(const Character& character) const {
  for (int rank = 0; std::cmp_less(rank, names.size()); ++rank) {
    if (names[rank] == character.name || names[rank] == character.role->name) {
      return rank;
    }
  }
  return names.empty() ? 0 : -1;
}

Selection ReadSelection(const TomlValue& value, Scenario& scenario) {
  Selection selection;
  for (const TomlValue& text : OneOrMany(value)) {
    const Value name = ReadSymbol(text, scenario);
    if (FindNamed(scenario.cast, name) == nullptr &&
        FindNamed(scenario.roles, name) == nullptr) {
      std::vector<std::string> known = NamesOf(scenario.cast, scenario);
      absl::c_move(NamesOf(scenario.roles, scenario),
                   std::back_inserter(known));
      text.Expected("a character or a role", known);
    }
    selection.names.push_back(name);
  }
  return selection;
}

}  // namespace agora::agents
