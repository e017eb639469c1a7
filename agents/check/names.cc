// A name is often written far from its use: `post = "stall"` in a role reaches
// `walkTo` through a condition and two calls. So this follows where values
// flow, and asks of each name that it be what is wanted further down.

#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/node_hash_map.h"
#include "agents/check/catalogue.h"
#include "agents/check/checks.h"
#include "agents/scenario/expectations.h"
#include "planner/name.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

using planner::Expression;
using Sort = Catalogue::Sort;

constexpr std::pair<absl::string_view, Sort> kOperandSorts[] = {
    {"THING", Sort::kThing},      {"AGENT", Sort::kThing},
    {"SPOT", Sort::kSpot},        {"GOOD", Sort::kGood},
    {"PART", Sort::kBodyPart},    {"NAME", Sort::kAnimation},
    {"ACTIVITY", Sort::kActivity}};

std::vector<Sort> ParameterSorts(Fact fact) {
  switch (fact) {
    case Fact::kType:
      return {Sort::kThing, Sort::kType};
    case Fact::kKind:
    case Fact::kCount:
      return {Sort::kThing, Sort::kKind};
    case Fact::kRole:
      return {Sort::kThing, Sort::kRole};
    case Fact::kDoing:
      return {Sort::kThing, Sort::kTask};
    case Fact::kCanUse:
    case Fact::kVacancies:
      return {Sort::kThing, Sort::kSpot};
    case Fact::kHolds:
    case Fact::kOn:
    case Fact::kAt:
    case Fact::kDistance:
      return {Sort::kThing, Sort::kThing};
    case Fact::kFree:
    case Fact::kAvoids:
      return {Sort::kThing};
    default:
      return {};
  }
}

// Something that holds values: a variable, a parameter of a fact, a property.
struct Holder {
  // What its values are used as, here or wherever they flow.
  Catalogue::Sorts sorts;
  std::vector<Holder*> sources;
  // Whether it stands for the uses of one sort, where a flow ends.
  bool is_use = false;
};

void Want(Holder& holder, Catalogue::Sorts sorts) {
  for (std::vector<Holder*> pending = {&holder}; !pending.empty();) {
    Holder& next = *pending.back();
    pending.pop_back();
    if ((next.sorts | sorts) == next.sorts) continue;
    next.sorts |= sorts;
    pending.insert(pending.end(), next.sources.begin(), next.sources.end());
  }
}

class NameCheck {
 public:
  using Place = Outline::Place;

  explicit NameCheck(const Scenario& scenario) : scenario_(scenario) {
    for (Holder& use : uses_) use.is_use = true;
  }

  void Follow(const Outline& outline) {
    for (const auto& [expression, place] : outline.readings) {
      Visit(*expression, place);
    }
    for (const Outline::Writing& fact : outline.writings) {
      Visit(*fact.name, fact.place);
      if (fact.value != nullptr && IsProperty(*fact.name)) {
        Flow(*fact.value, Property(fact.name->operands[1].value), fact.place);
      }
    }
    for (const auto& [argument, callee, index, place] : outline.arguments) {
      Flow(*argument, holders_[{callee, Value(), index}], place);
    }
    for (const auto& [operand, placeholder, place] : outline.operands) {
      for (const auto& [name, sort] : kOperandSorts) {
        if (name == placeholder) Flow(*operand, Use(sort), place);
      }
    }
  }

  void Follow(const TomlValue& settings) {
    Mention(settings["start"], Use(Sort::kThing));
    MentionEach(settings["traits"]);
    for (const TomlValue& role : settings["roles"].Entries()) {
      MentionEach(role["traits"]);
    }
    for (const TomlValue& character : settings["cast"].Entries()) {
      Mention(character["start"], Use(Sort::kThing));
      MentionEach(character["traits"]);
    }
    for (const TomlValue& good : settings["goods"].Entries()) {
      MentionEach(good["properties"]);
    }
    for (const TomlValue& activity : settings["activities"].Entries()) {
      Mention(activity["animation"], Use(Sort::kAnimation));
    }
    for (const TomlValue& rules : settings["installations"].Entries()) {
      names_.push_back({rules.key(), &Use(Sort::kKind), rules.where()});
      for (const TomlValue& spot : rules["spots"].Items()) {
        Mention(spot, Use(Sort::kSpot));
      }
    }
  }

  // A word that the scenario has nowhere else can only name part of its world.
  void Follow(const EventPattern& pattern, const SourceLocation& where) {
    for (size_t i = 1; i < pattern.parts.size(); ++i) {
      const std::string& part = pattern.parts[i];
      if (planner::IsSymbol(part) && scenario_.symbols().Find(part).is_none()) {
        names_.push_back({part, &in_event_, where});
      }
    }
  }

  void Report(Findings& findings) {
    for (uint8_t sort = 0; sort < Sort::kSortCount; ++sort) {
      Want(Use(static_cast<Sort>(sort)), Catalogue::Sorts().set(sort));
    }
    const Catalogue catalogue(scenario_);
    for (const auto& [name, holder, where, is_argument] : names_) {
      if (findings.full()) return;
      // Such as `nothing`, which a plan may ask for before it uses the value.
      if (is_argument && asked_for_.contains(name)) continue;
      if (const auto objection = catalogue.Objection(name, holder->sorts)) {
        findings.Add(where, name, *objection);
      }
    }
  }

 private:
  struct Name {
    std::string spelling;
    const Holder* holder;
    SourceLocation where;
    bool is_argument = false;
  };

  static bool IsProperty(const Expression& name) {
    return name.is_name() && name.operands.size() == 2 &&
           name.operands[1].is_symbol();
  }

  std::string Spell(Value value) const {
    return std::string(scenario_.symbols().Spelling(value));
  }

  Holder& Use(Sort sort) { return uses_[sort]; }

  Holder& Property(Value key) {
    if (key == scenario_.symbols().Find("role")) return Use(Sort::kRole);
    return holders_[{nullptr, key, -1}];
  }

  // Null unless it is a variable or a property.
  Holder* HolderOf(const Expression& expression, const Place& place) {
    if (IsProperty(expression)) return &Property(expression.operands[1].value);
    if (!expression.is_variable()) return nullptr;
    const bool is_parameter =
        place.owner != nullptr && expression.slot < place.owner->arity;
    return &holders_[{is_parameter ? place.owner : place.scope, Value(),
                      expression.slot}];
  }

  void Flow(const Expression& from, Holder& into, const Place& place) {
    if (from.is_symbol() ||
        (from.is_text() && &into == &Use(Sort::kAnimation))) {
      names_.push_back({Spell(from.value), &into, place.where, !into.is_use});
    }
    // The branch may be there to keep other values away.
    if (from.is_variable() && place.in_branch) return;
    if (Holder* source = HolderOf(from, place)) into.sources.push_back(source);
  }

  void Visit(const Expression& whole, const Place& place) {
    planner::ForEachPart(whole, [&](const Expression& part) {
      if (part.is_name() && part.operands[0].is_symbol()) {
        VisitFact(part.operands, place);
      } else if (part.kind == Expression::Kind::kEqual ||
                 part.kind == Expression::Kind::kNotEqual) {
        Compare(part.operands[0], part.operands[1], place);
        Compare(part.operands[1], part.operands[0], place);
      }
    });
  }

  void VisitFact(const std::vector<Expression>& parts, const Place& place) {
    const auto computed = scenario_.words.facts.find(parts[0].value);
    if (computed != scenario_.words.facts.end()) {
      const std::vector<Sort> sorts = ParameterSorts(computed->second.fact);
      for (size_t i = 0; i < sorts.size() && i + 1 < parts.size(); ++i) {
        Flow(parts[i + 1], Use(sorts[i]), place);
      }
      return;
    }
    for (int i = 1; std::cmp_less(i, parts.size()); ++i) {
      Holder& column = holders_[{nullptr, parts[0].value, i}];
      if (Holder* reader = HolderOf(parts[i], place)) {
        reader->sources.push_back(&column);
      } else {
        Flow(parts[i], column, place);
      }
    }
  }

  void Compare(const Expression& side, const Expression& other,
               const Place& place) {
    if (side.is_variable() && other.is_symbol()) {
      asked_for_.insert(Spell(other.value));
    } else if (Holder* holder = HolderOf(side, place)) {
      if (side.is_variable() || other.is_symbol()) Flow(other, *holder, place);
    }
  }

  void Mention(const TomlValue& value, const Holder& holder) {
    if (!value.is_text() || value.Text().empty()) return;
    names_.push_back({value.Text(), &holder, value.where()});
  }

  void MentionEach(const TomlValue& properties) {
    for (const TomlValue& entry : properties.Entries()) {
      Mention(entry, Property(scenario_.symbols().Find(entry.key())));
    }
  }

  const Scenario& scenario_;
  // A variable is known by its scope and slot, and a parameter of a fact by the
  // fact's symbol and its index.
  absl::node_hash_map<std::tuple<const void*, Value, int>, Holder> holders_;
  std::array<Holder, Sort::kSortCount> uses_;
  const Holder in_event_ = {
      Catalogue::Sorts().set(Sort::kKind).set(Sort::kThing).set(Sort::kSpot)};
  std::vector<Name> names_;
  // What variables are compared with.
  absl::flat_hash_set<std::string> asked_for_;
};

}  // namespace

void CheckNames(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings) {
  NameCheck check(*draft.scenario);
  check.Follow(draft.settings.root());
  check.Follow(outline);
  if (const auto& expectations = draft.scenario->expectations) {
    for (const Expectation& expected : expectations->all) {
      check.Follow(expected.events, expected.where);
      check.Follow(expected.out_of_events, expected.where);
    }
  }
  check.Report(findings);
}

}  // namespace agora::agents
