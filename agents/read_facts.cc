#include "agents/read_facts.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/scenario/scenario.h"
#include "agents/scenario/toml_pdl.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

class FactReader {
 public:
  FactReader(Scenario& scenario, std::vector<planner::StatedFact>& stated)
      : scenario_(scenario), stated_(stated) {}

  // Each key on the way to a value is one more part of the fact's name.
  void Read(const TomlValue& entry) {
    name_.push_back(ReadKey(entry, scenario_));
    if (entry.is_table()) {
      for (const TomlValue& inner : entry.Entries()) Read(inner);
    } else if (entry.is_list()) {
      ReadList(entry);
    } else {
      State(ValueOf(entry), entry);
    }
    name_.pop_back();
  }

 private:
  // The value of each fact is its place in the list.
  void ReadList(const TomlValue& list) {
    std::vector<Value> seen;
    for (const TomlValue& item : list.Items()) {
      name_.push_back(ReadSymbol(item, scenario_));
      if (absl::c_linear_search(seen, name_.back())) {
        item.Fail(absl::StrCat("expected each name once in a list, found `",
                               item.Text(), "` again"));
      }
      seen.push_back(name_.back());
      State(Value::Number(static_cast<double>(seen.size())), item);
      name_.pop_back();
    }
  }

  Value ValueOf(const TomlValue& value) {
    if (value.is_text() && !planner::IsSymbol(value.Text())) {
      return scenario_.domain.symbols().InternText(value.Text());
    }
    return ReadConstant(value, scenario_);
  }

  void State(Value value, const TomlValue& place) {
    using planner::Expression;
    scenario_.domain.facts().Set(name_, value);
    std::vector<Expression> parts;
    parts.reserve(name_.size());
    for (const Value part : name_) parts.push_back(Expression::Constant(part));
    planner::StatedFact& fact = stated_.emplace_back();
    fact.assignment.name =
        Expression::Of(Expression::Kind::kName, std::move(parts));
    fact.assignment.value = Expression::Constant(value);
    fact.where = place.where();
  }

  Scenario& scenario_;
  std::vector<planner::StatedFact>& stated_;
  planner::Name name_;
};

}  // namespace

void ReadFacts(const TomlValue& table, Scenario& scenario,
               std::vector<planner::StatedFact>& stated) {
  FactReader reader(scenario, stated);
  for (const TomlValue& entry : table.Entries()) reader.Read(entry);
}

}  // namespace agora::agents
