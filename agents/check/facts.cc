#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "agents/check/catalogue.h"
#include "agents/check/checks.h"
#include "base/unicode.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

using planner::Expression;

// A memory is a triple, and a director or a message may bring any.
constexpr size_t kMemoryParameters = 2;

class FactCheck {
 public:
  FactCheck(const Scenario& scenario, const Outline& outline)
      : scenario_(scenario) {
    scenario.domain.facts().ForEach([&](planner::NameView name, Value) {
      AddFact(name[0], name.size() - 1);
      if (name.size() == 2) properties_.insert(name[1]);
    });
    for (const Outline::Writing& fact : outline.writings) {
      const std::vector<Expression>& parts = fact.name->operands;
      if (parts[0].is_symbol()) AddFact(parts[0].value, parts.size() - 1);
      if (parts.size() == 2) properties_.insert(parts[1].value);
    }
    for (const auto& [symbol, computed] : scenario.words.facts) {
      AddFact(symbol, computed.parameters);
    }
    const Vocabulary& words = scenario.words;
    properties_.insert({words.activity, words.effort, words.motive});
    properties_.insert(words.feature_properties.begin(),
                       words.feature_properties.end());
    for (const NeedSpec& need : scenario.needs) {
      properties_.insert({need.name, need.reserve});
    }
    for (const Character& character : scenario.cast) {
      for (const auto& [key, value] : character.properties) {
        properties_.insert(key);
      }
    }
  }

  void Check(const Expression& name, const SourceLocation& where,
             Findings& findings) const {
    const std::vector<Expression>& parts = name.operands;
    const bool has_key = parts.size() == 2 && parts[1].is_symbol();
    if (has_key && !parts[0].is_symbol()) {
      CheckProperty(parts[1].value, where, findings);
    } else if (parts[0].is_symbol() &&
               !(has_key && IsOwner(parts[0].value, parts[1].value))) {
      CheckFact(parts[0].value, parts.size() - 1, where, findings);
    }
  }

 private:
  void AddFact(Value symbol, size_t parameters) {
    facts_[symbol].insert(parameters);
  }

  std::string Spell(Value symbol) const {
    return std::string(scenario_.symbols().Spelling(symbol));
  }

  // Whether `symbol(key)` reads a property of a character or an object.
  bool IsOwner(Value symbol, Value key) const {
    const auto has_the_name = [&](const PlannedThing& thing) {
      return scenario_.symbols().Find(thing.name) == symbol;
    };
    return properties_.contains(key) &&
           (FindNamed(scenario_.cast, symbol) != nullptr || !scenario_.world ||
            absl::c_any_of(scenario_.world->objects, has_the_name));
  }

  void CheckProperty(Value key, const SourceLocation& where,
                     Findings& findings) const {
    if (properties_.contains(key)) return;
    std::vector<std::string> known;
    known.reserve(properties_.size());
    for (const Value property : properties_) known.push_back(Spell(property));
    absl::c_sort(known);
    findings.Add(where, Spell(key),
                 absl::StrCat("nothing has the property `", Spell(key), "`",
                              DidYouMean(Spell(key), known)));
  }

  void CheckFact(Value symbol, size_t parameters, const SourceLocation& where,
                 Findings& findings) const {
    const std::string name = Spell(symbol);
    if (const auto found = facts_.find(symbol); found != facts_.end()) {
      if (found->second.contains(parameters) ||
          scenario_.words.facts.contains(symbol)) {
        return;
      }
      findings.Add(
          where, name,
          absl::StrCat("expected ", *found->second.begin(),
                       " parameter(s) for `", name, "`, found ", parameters));
      return;
    }
    std::vector<std::string> known;
    known.reserve(facts_.size());
    for (const auto& [fact, counts] : facts_) known.push_back(Spell(fact));
    absl::c_sort(known);
    const std::string suggestion = DidYouMean(name, known);
    if (parameters == kMemoryParameters && suggestion.empty()) return;
    findings.Add(
        where, name,
        absl::StrCat("nothing gives the fact `", name, "`", suggestion));
  }

  const Scenario& scenario_;
  // With the numbers of parameters that each is given.
  absl::flat_hash_map<Value, std::set<size_t>> facts_;
  absl::flat_hash_set<Value> properties_;
};

// The library reads a good's `price`, and no finding is made there. So `prise`
// has to be caught where it is written.
void CheckGoods(const TomlValue& goods, const std::set<std::string>& read,
                Findings& findings) {
  const std::vector<std::string> known(read.begin(), read.end());
  for (const TomlValue& good : goods.Entries()) {
    for (const TomlValue& property : good["properties"].Entries()) {
      const std::string key = property.key();
      const std::string suggestion = DidYouMean(key, known);
      if (read.contains(FoldCase(key)) || suggestion.empty()) continue;
      findings.Add(
          property.where(), key,
          absl::StrCat("nothing reads the property `", key, "`", suggestion));
    }
  }
}

// The same goes for `Hant` or `quay.stroy` in the table [facts].
void CheckTableOfFacts(const ScenarioDraft& draft,
                       const std::map<std::string, std::string>& facts,
                       const std::set<std::string>& keys, Findings& findings) {
  std::vector<std::string> known(keys.begin(), keys.end());
  for (const auto& [folded, name] : facts) known.push_back(name);
  for (const auto& [assignment, where] : draft.facts) {
    if (!absl::EndsWithIgnoreCase(where.file, ".toml")) continue;
    std::vector<std::string> parts;
    for (const Expression& part : assignment.name.operands) {
      parts.emplace_back(draft.scenario->symbols().Spelling(part.value));
    }
    parts.resize(parts.size() == 2 ? 2 : 1);
    if (facts.contains(FoldCase(parts[0])) ||
        keys.contains(FoldCase(parts.back()))) {
      continue;
    }
    for (const std::string& part : parts) {
      const std::string suggestion = DidYouMean(part, known);
      if (suggestion.empty()) continue;
      findings.Add(where, part,
                   absl::StrCat("nothing reads `", part, "`", suggestion));
      break;
    }
  }
}

// And for `bel.story`, where nothing else mentions a `bel`.
void CheckOwners(const ScenarioDraft& draft, const Outline& outline,
                 const std::set<std::string>& keys, Findings& findings) {
  absl::flat_hash_set<Value> mentioned;
  const auto note = [&](const Expression& part) {
    mentioned.insert(part.value);
  };
  for (const Outline::Reading& reading : outline.readings) {
    planner::ForEachPart(*reading.expression, note);
  }
  for (const Outline::Writing& fact : outline.writings) {
    absl::c_for_each(absl::MakeSpan(fact.name->operands).subspan(1), note);
    if (fact.value != nullptr) note(*fact.value);
  }
  const Catalogue catalogue(*draft.scenario);
  Catalogue::Sorts owners;
  owners.set(Catalogue::kThing).set(Catalogue::kKind).set(Catalogue::kGood);
  owners.set(Catalogue::kRole);
  const planner::SymbolTable& symbols = draft.scenario->symbols();
  for (const auto& [assignment, where] : draft.facts) {
    const std::vector<Expression>& parts = assignment.name.operands;
    if (!absl::EndsWithIgnoreCase(where.file, ".toml") || parts.size() != 2 ||
        mentioned.contains(parts[0].value) ||
        !keys.contains(FoldCase(symbols.Spelling(parts[1].value)))) {
      continue;
    }
    const std::string owner(symbols.Spelling(parts[0].value));
    if (const auto objection = catalogue.Objection(owner, owners)) {
      findings.Add(where, owner, *objection);
    }
  }
}

}  // namespace

void CheckFacts(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings) {
  const FactCheck check(*draft.scenario, outline);
  std::set<std::string> keys;
  // Those that are read, by their names in one letter case.
  std::map<std::string, std::string> facts;
  for (const Outline::Reading& reading : outline.readings) {
    planner::ForEachPart(*reading.expression, [&](const Expression& part) {
      if (!part.is_name() || part.literal) return;
      check.Check(part, reading.place.where, findings);
      if (part.operands[0].is_symbol()) {
        const absl::string_view name =
            draft.scenario->symbols().Spelling(part.operands[0].value);
        facts.emplace(FoldCase(name), name);
      }
      if (part.operands.size() == 2 && part.operands[1].is_symbol()) {
        keys.insert(FoldCase(
            draft.scenario->symbols().Spelling(part.operands[1].value)));
      }
    });
  }
  CheckGoods(draft.settings.root()["goods"], keys, findings);
  CheckTableOfFacts(draft, facts, keys, findings);
  CheckOwners(draft, outline, keys, findings);
}

}  // namespace agora::agents
