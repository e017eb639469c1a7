#include "agents/marking/lacks.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "agents/marking/wants.h"
#include "agents/scenario/occasional.h"
#include "agents/scenario/scenario.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

std::string WithArticle(absl::string_view word) {
  return absl::StrCat(absl::StrContains("aeioAEIO", word[0]) ? "an `" : "a `",
                      word, "`");
}

// "a, b and c".
std::string InWords(std::vector<std::string> items,
                    absl::string_view conjunction) {
  constexpr size_t kMostNamed = 6;
  if (items.size() > kMostNamed) {
    const size_t others = items.size() - kMostNamed + 1;
    items.resize(kMostNamed);
    items.back() = absl::StrCat(others, " more");
  }
  std::string last = std::move(items.back());
  items.pop_back();
  if (items.empty()) return last;
  return absl::StrCat(absl::StrJoin(items, ", "), " ", conjunction, " ", last);
}

class LackFinder {
 public:
  LackFinder(const Scenario& scenario, absl::Span<const v1::Entity> entities)
      : scenario_(scenario) {
    const planner::SymbolTable& symbols = scenario.symbols();
    for (const v1::Entity& entity : entities) {
      std::set<Value>& named = spots_by_name_[symbols.Find(entity.name())];
      std::set<Value>& of_kind = spots_by_kind_[symbols.Find(entity.kind())];
      for (const v1::Spot& spot : entity.spots()) {
        named.insert(symbols.Find(spot.name()));
        of_kind.insert(symbols.Find(spot.name()));
      }
    }
  }

  void Add(const Character& character) {
    if (!character.start.is_none() &&
        !spots_by_name_.contains(character.start)) {
      Note(Named(character.start, "a location"), character);
    }
    const std::vector<Want> wants = AllWantsOf(character);
    for (const Want& want : wants) {
      // One who would wash at a trough or a basin needs only either.
      const auto is_alike = [&](const Want& other) {
        return other.kinds == want.kinds && other.name == want.name &&
               (want.spot.is_none() || !other.spot.is_none());
      };
      if (absl::c_any_of(wants, [&](const Want& other) {
            return is_alike(other) && IsMet(other);
          })) {
        continue;
      }
      const Want& first = *absl::c_find_if(wants, is_alike);
      Note(first.kinds.empty() ? WordsForNamed(first) : WordsForKinds(first),
           character);
    }
  }

  std::vector<std::string> Sentences() && {
    std::ranges::stable_partition(lacks_, [&](const Lack& lack) {
      return lack.who.size() == scenario_.cast.size();
    });
    std::vector<std::string> sentences;
    sentences.reserve(lacks_.size());
    for (const Lack& lack : lacks_) {
      const std::vector<std::string> who = Who(lack.who);
      sentences.push_back(absl::StrCat(InWords(who, "and"),
                                       who.size() == 1 ? " needs " : " need ",
                                       lack.what));
    }
    return sentences;
  }

 private:
  // The names of the spots that things have, by their name or by their kind.
  using SpotsBy = std::map<Value, std::set<Value>>;

  struct Lack {
    std::string what;
    std::vector<const Character*> who;
  };

  absl::string_view Spell(Value symbol) const {
    return scenario_.symbols().Spelling(symbol);
  }

  std::vector<Want> AllWantsOf(const Character& character) const {
    std::vector<Want> wants;
    const auto add = [&](const Formula& goal) {
      absl::c_move(WantsOf(goal, character, scenario_),
                   std::back_inserter(wants));
    };
    for (const NeedSpec& need : scenario_.needs) add(need.goal);
    if (character.role->work) add(*character.role->work);
    if (character.role->idle) add(*character.role->idle);
    std::erase_if(wants, [&](const Want& want) {
      return !want.kinds.empty() && absl::c_all_of(want.kinds, [&](Value kind) {
        const Installation* rules = FindNamed(scenario_.installations, kind);
        return rules != nullptr &&
               !rules->Admits(character.role->name, want.spot);
      });
    });
    return wants;
  }

  bool IsMet(const Want& want) const {
    const auto is_among = [&](const SpotsBy& things, Value key) {
      const auto found = things.find(key);
      return found != things.end() &&
             (want.spot.is_none() || found->second.contains(want.spot));
    };
    if (want.kinds.empty()) return is_among(spots_by_name_, want.name);
    return absl::c_any_of(want.kinds, [&](Value kind) {
      // A plan may take either a name or a kind, as a guard's round does.
      return is_among(spots_by_kind_, kind) || IsOccasional(kind) ||
             (want.spot.is_none() && is_among(spots_by_name_, kind));
    });
  }

  bool IsOccasional(Value kind) const {
    return absl::c_any_of(scenario_.settings.Get<OccasionalKinds>().examples,
                          [&](const PlannedThing& thing) {
                            return scenario_.symbols().Find(thing.kind) == kind;
                          });
  }

  std::string WordsForKinds(const Want& want) const {
    std::vector<std::string> kinds;
    bool has_one = false;
    for (const Value kind : want.kinds) {
      kinds.push_back(IsLocation(kind)
                          ? absl::StrCat("a `location ", Spell(kind), "`")
                          : WithArticle(Spell(kind)));
      has_one |= spots_by_kind_.contains(kind);
    }
    std::string what = InWords(kinds, "or");
    if (!has_one) return what;
    return absl::StrCat(what, " with ", WithArticle(Spell(want.spot)), " spot");
  }

  std::string WordsForNamed(const Want& want) const {
    if (!spots_by_name_.contains(want.name))
      return Named(want.name, "something");
    return absl::StrCat(WithArticle(Spell(want.spot)), " spot at `",
                        Spell(want.name), "`");
  }

  bool IsLocation(Value kind) const {
    return scenario_.world &&
           absl::c_any_of(scenario_.world->locations, [&](const auto& place) {
             return scenario_.symbols().Find(place.kind) == kind;
           });
  }

  // The words that would mark it, if the ground plan tells its kind.
  std::string Named(Value name, absl::string_view otherwise) const {
    if (scenario_.world) {
      for (const auto* things :
           {&scenario_.world->objects, &scenario_.world->locations}) {
        for (const PlannedThing& thing : *things) {
          if (scenario_.symbols().Find(thing.name) != name) continue;
          std::string kind = thing.kind;
          if (things != &scenario_.world->objects) kind.insert(0, "location ");
          if (FoldCase(thing.kind) == FoldCase(thing.name))
            return WithArticle(kind);
          return absl::StrCat(WithArticle(kind), " named `", thing.name, "`");
        }
      }
    }
    return absl::StrCat(otherwise, " named `", Spell(name), "`");
  }

  void Note(const std::string& what, const Character& character) {
    const auto [entry, is_new] = index_.try_emplace(what, lacks_.size());
    if (is_new) lacks_.push_back({what});
    std::vector<const Character*>& who = lacks_[entry->second].who;
    if (who.empty() || who.back() != &character) who.push_back(&character);
  }

  // A role stands for its players if they all lack the thing.
  std::vector<std::string> Who(
      const std::vector<const Character*>& some) const {
    if (some.size() > 1 && some.size() == scenario_.cast.size()) {
      return {"everyone"};
    }
    std::map<const Role*, int> others;
    for (const Character& character : scenario_.cast) ++others[character.role];
    const std::map<const Role*, int> players = others;
    for (const Character* character : some) --others[character->role];
    std::vector<std::string> who;
    for (const Character* character : some) {
      const Role* role = character->role;
      std::string name =
          others[role] > 0
              ? character->display_name
              : absl::StrCat(
                    players.at(role) == 1 ? "the " : "each ",
                    absl::StrReplaceAll(Spell(role->name), {{"_", " "}}));
      if (!absl::c_linear_search(who, name)) who.push_back(std::move(name));
    }
    return who;
  }

  const Scenario& scenario_;
  SpotsBy spots_by_name_;
  SpotsBy spots_by_kind_;
  std::vector<Lack> lacks_;
  std::map<std::string, size_t> index_;
};

}  // namespace

std::vector<std::string> LacksOf(const Scenario& scenario,
                                 absl::Span<const v1::Entity> entities) {
  LackFinder finder(scenario, entities);
  for (const Character& character : scenario.cast) finder.Add(character);
  return std::move(finder).Sentences();
}

}  // namespace agora::agents
