#include "agents/scenario/toml_pdl.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/mistakes.h"
#include "planner/name.h"
#include "planner/pdl/reader.h"
#include "planner/pdl/uses.h"

namespace agora::agents {
namespace {

Value Intern(const std::string& text, const TomlValue& place,
             Scenario& scenario) {
  if (!planner::IsSymbol(text)) {
    place.Fail(
        absl::StrCat("expected a symbol (a letter, then letters, "
                     "digits, `_` or `-`), found `",
                     text, "`"));
  }
  return scenario.domain.symbols().Intern(text);
}

}  // namespace

Value ReadSymbol(const TomlValue& text, Scenario& scenario) {
  return Intern(text.Text(), text, scenario);
}

Value ReadKey(const TomlValue& entry, Scenario& scenario) {
  const Value key = Intern(entry.key(), entry, scenario);
  if (key.is_truth()) entry.Fail("expected a name other than True and False");
  return key;
}

Value ReadConstant(const TomlValue& value, Scenario& scenario) {
  if (value.is_number()) return Value::Number(value.Number());
  if (value.is_bool()) return Value::Truth(value.BoolOr(false));
  return ReadSymbol(value, scenario);
}

Formula ReadFormula(const TomlValue& value, Scenario& scenario) {
  Formula formula = {.where = value.where()};
  if (!value.is_text()) {
    formula.expression =
        planner::Expression::Constant(Value::Number(value.Number()));
    return formula;
  }
  ++formula.where.column;  // Past the quote.
  auto parsed = planner::ParseExpression(value.Text(), formula.where, {"it"},
                                         scenario.domain.symbols());
  if (parsed.ok()) {
    formula.expression = *std::move(parsed);
  } else {
    value.Fail(parsed.status());
  }
  return formula;
}

Formula ReadGoal(const TomlValue& text, Scenario& scenario) {
  Formula goal = text.is_text() ? ReadFormula(text, scenario) : Formula();
  if (!goal.expression.is_name()) {
    text.Expected("a task such as \"Quench()\"");
    return goal;
  }
  const auto& parts = goal.expression.operands;
  const absl::Status use = planner::CheckUse(
      scenario.domain, parts[0].value, parts.size() - 1, planner::Use::kAsTask);
  if (!use.ok()) text.Fail(use.message());
  return goal;
}

Value ReadDeed(const TomlValue& text, Scenario& scenario) {
  if (!text.exists()) return {};
  const Value name = ReadSymbol(text, scenario);
  if (absl::c_linear_search(scenario.deeds, name)) return name;
  std::vector<std::string> known;
  known.reserve(scenario.deeds.size());
  for (const Value deed : scenario.deeds) {
    known.emplace_back(scenario.symbols().Spelling(deed));
  }
  text.Expected("one of [news]", known);
  return name;
}

std::vector<TomlValue> OneOrMany(const TomlValue& value) {
  if (!value.exists() || value.is_list()) return value.Items();
  return {value};
}

int ReadReserveKey(const TomlValue& entry, Scenario& scenario) {
  const Value reserve = ReadKey(entry, scenario);
  std::vector<std::string> known;
  for (const NeedSpec& need : scenario.needs) {
    if (need.reserve == reserve) return static_cast<int>(known.size());
    known.emplace_back(scenario.symbols().Spelling(need.reserve));
  }
  entry.Fail(absl::StrCat("expected a reserve (", absl::StrJoin(known, ", "),
                          "), found `", entry.key(), "`",
                          DidYouMean(entry.key(), known)));
  return 0;
}

}  // namespace agora::agents
