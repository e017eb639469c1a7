#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/check/checks.h"
#include "agents/check/reachability.h"
#include "planner/budgeted_world.h"

namespace agora::agents {
namespace {

class GoalCheck {
 public:
  GoalCheck(const Scenario& scenario, const Outline& outline,
            Findings& findings)
      : scenario_(scenario),
        reachability_(scenario, outline),
        findings_(findings) {
    for (const int built_in : {kStanding, kWalking, kCarrying}) {
      filled_anyway_.merge(
          Reachability::FilledBy(scenario.activities[built_in]));
    }
  }

  // `where` is the character's place in the cast.
  void Check(const Character& character, const SourceLocation& where) {
    if (reachability_.is_spent()) return;
    reachability_.Become(character);
    for (int i = 0; std::cmp_less(i, scenario_.needs.size()); ++i) {
      const NeedSpec& need = scenario_.needs[i];
      if (!need.goal.expression.is_name()) continue;
      Reachability::Outcome outcome = reachability_.Of(need.goal.expression);
      if (outcome.obstacle.empty() && !outcome.fills.contains(i) &&
          !filled_anyway_.contains(i)) {
        outcome.obstacle = absl::StrCat("none of its activities gives `",
                                        Spell(need.reserve), "`");
      }
      Note(character, where,
           absl::StrCat("meet the need `", Spell(need.name), "`"), need.goal,
           outcome.obstacle);
    }
    for (const auto& [purpose, goal] :
         {std::pair("work", &character.role->work),
          std::pair("pass the time", &character.role->idle)}) {
      if (!*goal || !(*goal)->expression.is_name()) continue;
      Note(character, where, purpose, **goal,
           reachability_.Of((*goal)->expression).obstacle);
    }
    if (reachability_.is_spent()) {
      findings_.Doubt(
          where, "",
          absl::StrCat(
              "the goals of the cast from ", Spell(character.name),
              " on are not checked, since they have too many ways to try"));
    }
  }

  void Report() const {
    std::map<std::string, SourceLocation> too_wide;
    for (const auto& [condition, where] : reachability_.too_wide()) {
      too_wide.emplace(where.ToString(), where);
    }
    for (const auto& [key, where] : too_wide) {
      findings_.Doubt(
          where, "",
          absl::StrCat("this condition can try over ", planner::kFactBudget,
                       " facts, which fails the goal that asks it: narrow each "
                       "variable before the next"));
    }
    for (const auto& [what, failure] : failures_) {
      findings_.Add(
          failure.where, "",
          absl::StrCat("no way for ", absl::StrJoin(failure.who, ", "), " to ",
                       what));
    }
  }

 private:
  struct Failure {
    SourceLocation where;
    std::vector<std::string> who;
  };

  absl::string_view Spell(Value symbol) const {
    return scenario_.symbols().Spelling(symbol);
  }

  void Note(const Character& character, const SourceLocation& where,
            absl::string_view purpose, const Formula& goal,
            absl::string_view obstacle) {
    if (obstacle.empty() || !noted_.insert({character.role, &goal}).second) {
      return;
    }
    const std::string what = absl::StrCat(
        purpose, " by ", ToString(goal.expression, scenario_.symbols()), ": ",
        obstacle);
    const Failure first = {findings_.InLibrary(goal.where) ? where
                                                           : goal.where};
    failures_.try_emplace(what, first)
        .first->second.who.push_back(absl::StrCat(
            Spell(character.name), " (", Spell(character.role->name), ")"));
  }

  const Scenario& scenario_;
  Reachability reachability_;
  Findings& findings_;
  // By standing about or walking.
  std::set<int> filled_anyway_;
  // One character stands for all of its role.
  std::set<std::pair<const Role*, const Formula*>> noted_;
  // By what cannot be done, and why.
  std::map<std::string, Failure> failures_;
};

}  // namespace

void CheckGoals(const ScenarioDraft& draft, const Outline& outline,
                Findings& findings) {
  const Scenario& scenario = *draft.scenario;
  GoalCheck check(scenario, outline, findings);
  for (const TomlValue& entry : draft.settings.root()["cast"].Entries()) {
    const Character* character =
        FindNamed(scenario.cast, scenario.symbols().Find(entry.key()));
    if (character != nullptr && character->role != nullptr) {
      check.Check(*character, entry.where());
    }
  }
  check.Report();
}

}  // namespace agora::agents
