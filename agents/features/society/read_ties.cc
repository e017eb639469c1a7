// Reads `[tie_kinds]` and `[ties]`.

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/features/society/rules.h"
#include "agents/scenario/toml_pdl.h"

namespace agora::agents {
namespace {

struct TieKind {
  Value name;
  double liking = 0;
  // What the first is to the other in turn, if not the same.
  Value back;
  // A wider kind, such as `family`.
  Value also;
};

class TieReader {
 public:
  TieReader(Scenario& scenario, std::vector<TieRule>& ties)
      : scenario_(scenario), ties_(ties) {}

  void ReadKind(const TomlValue& table) {
    TieKind& kind = ItemFor(table, kinds_, scenario_);
    kind.liking = table["liking"].NumberOr(kind.liking, {-kUtmost, kUtmost});
    if (table["also"].exists())
      kind.also = ReadSymbol(table["also"], scenario_);
    if (table["back"].exists())
      kind.back = ReadSymbol(table["back"], scenario_);
  }

  void ReadTiesOf(const TomlValue& table) {
    const Value character = ReadCharacter(table);
    for (const TomlValue& entry : table.Entries()) {
      const Value other = ReadCharacter(entry);
      if (other == character) entry.Fail("expected someone else");
      TieRule tie = {character, other};
      TieRule back = {other, character};
      std::optional<double> liking;
      for (const TomlValue& item : OneOrMany(entry)) {
        if (item.is_number()) {
          liking = item.Number({-kUtmost, kUtmost});
        } else if (const TieKind* kind =
                       FindNamed(kinds_, ReadSymbol(item, scenario_))) {
          Add(*kind, tie);
          Add(BackOf(*kind), back);
        } else {
          item.Expected("a liking, or one of [tie_kinds]",
                        NamesOf(kinds_, scenario_));
        }
      }
      tie.liking = liking.value_or(tie.liking);
      Put(tie, /*is_written=*/true);
      if (!back.kinds.empty()) Put(back, /*is_written=*/false);
    }
  }

  std::vector<Value> KindNames() const {
    std::vector<Value> names;
    for (const TieKind& kind : kinds_)
      names.insert(names.end(), {kind.name, kind.back, kind.also});
    std::erase(names, Value());
    return names;
  }

 private:
  Value ReadCharacter(const TomlValue& entry) {
    const Value name = ReadKey(entry, scenario_);
    if (FindNamed(scenario_.cast, name) == nullptr) {
      entry.Fail(absl::StrCat(
          "expected one of the cast, found `", entry.key(), "`",
          DidYouMean(entry.key(), NamesOf(scenario_.cast, scenario_))));
    }
    return name;
  }

  TieKind BackOf(const TieKind& kind) const {
    if (kind.back.is_none()) return kind;
    const TieKind* known = FindNamed(kinds_, kind.back);
    return known != nullptr
               ? *known
               : TieKind{kind.back, kind.liking, kind.name, kind.also};
  }

  static void Add(const TieKind& kind, TieRule& tie) {
    tie.liking = std::clamp(tie.liking + kind.liking, -kUtmost, kUtmost);
    for (const Value name : {kind.name, kind.also}) {
      if (!name.is_none() && !absl::c_linear_search(tie.kinds, name))
        tie.kinds.push_back(name);
    }
  }

  // What is written comes before what only follows from the other's tie, though
  // a bare liking keeps the kinds.
  void Put(const TieRule& tie, bool is_written) {
    const auto old = absl::c_find_if(ties_, [&](const TieRule& one) {
      return one.character == tie.character && one.other == tie.other;
    });
    if (old == ties_.end()) return ties_.push_back(tie);
    if (is_written) old->liking = tie.liking;
    if (is_written ? !tie.kinds.empty() : old->kinds.empty())
      old->kinds = tie.kinds;
  }

  Scenario& scenario_;
  std::vector<TieRule>& ties_;
  std::vector<TieKind> kinds_;
};

}  // namespace

void ReadTies(absl::Span<const TomlValue> files, Scenario& scenario,
              SocietyRules& rules) {
  TieReader reader(scenario, rules.ties);
  for (const TomlValue& file : files) {
    for (const TomlValue& table : file["tie_kinds"].Entries())
      reader.ReadKind(table);
  }
  for (const TomlValue& file : files) {
    for (const TomlValue& table : file["ties"].Entries())
      reader.ReadTiesOf(table);
  }
  scenario.LimitFact("Tie", reader.KindNames());
}

}  // namespace agora::agents
