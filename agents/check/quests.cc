#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "agents/check/catalogue.h"
#include "agents/check/checks.h"
#include "agents/scenario/market_rules.h"
#include "agents/scenario/quest.h"
#include "agents/scenario/quiz.h"
#include "agents/scenario/toml_pdl.h"

namespace agora::agents {
namespace {

class QuestChecker {
 public:
  QuestChecker(const ScenarioDraft& draft, Findings& findings)
      : scenario_(*draft.scenario),
        has_loaded_whole_(draft.mistakes.empty()),
        market_(scenario_.settings.Get<MarketRules>()),
        catalogue_(scenario_),
        findings_(findings) {}

  void Check(const Quest& quest) {
    quest_ = &quest;
    CheckTalks(quest.giver);
    for (const QuestStep& step : quest.steps) {
      for (const Cited& target : step.targets) CheckTarget(step, target);
      if (!step.good.name.is_none()) CheckSupply(step);
      if (!step.scene.name.is_none()) CheckScene(step.scene);
      CheckAnswers(step);
    }
    CheckBudget();
  }

 private:
  std::string Spell(Value name) const {
    return std::string(scenario_.symbols().Spelling(name));
  }

  template <typename... Parts>
  void Blocks(const SourceLocation& where, const Parts&... why) {
    findings_.Add(where, "",
                  absl::StrCat("the quest `", quest_->name,
                               "` cannot be finished: ", why...));
  }

  static bool Plays(const Character& character, Value name) {
    return character.name == name ||
           (character.role != nullptr && character.role->name == name);
  }

  bool IsSomeone(Value name) const {
    return absl::c_any_of(scenario_.cast,
                          [&](const auto& one) { return Plays(one, name); });
  }

  // A bot that is missing through another mistake has been reported.
  bool Talks(const Character& one) const {
    return one.role != nullptr &&
           (!has_loaded_whole_ ||
            absl::c_linear_search(scenario_.settings.Get<Talkers>().names,
                                  one.name));
  }

  void CheckTalks(const Cited& someone) {
    if (has_loaded_whole_ &&
        absl::c_none_of(scenario_.cast, [&](const Character& one) {
          return Plays(one, someone.name) && Talks(one);
        })) {
      Blocks(someone.where, "`", Spell(someone.name),
             "` has no `bot`, and so answers no one");
    }
  }

  // Whether some object that has this name or kind is an altar.
  bool IsAltar(Value name) const {
    const auto is_listed = [&](Value one) {
      return absl::c_linear_search(market_.altars, one);
    };
    if (!scenario_.world) return !market_.altars.empty();
    return absl::c_any_of(scenario_.world->objects, [&](const auto& thing) {
      const Value own = scenario_.symbols().Find(thing.name);
      const Value kind = scenario_.symbols().Find(thing.kind);
      return (own == name || kind == name) &&
             (is_listed(own) || is_listed(kind));
    });
  }

  bool IsLocation(Value name) const {
    return scenario_.world &&
           absl::c_any_of(scenario_.world->locations, [&](const auto& place) {
             return scenario_.symbols().Find(place.name) == name;
           });
  }

  void CheckTarget(const QuestStep& step, const Cited& target) {
    using Kind = QuestStep::Kind;
    const std::string name = Spell(target.name);
    if (IsSomeone(target.name)) {
      if (step.kind != Kind::kReach && step.kind != Kind::kClick) {
        CheckTalks(target);
      }
    } else if (const std::optional<std::string> objection =
                   catalogue_.Objection(name, Catalogue::Sorts()
                                                  .set(Catalogue::kThing)
                                                  .set(Catalogue::kKind))) {
      Blocks(target.where, *objection);
    } else if (step.kind == Kind::kBring && !IsAltar(target.name)) {
      Blocks(target.where, "`", name,
             "` is no character, and none of the `altars` of market.toml");
    } else if (step.kind == Kind::kClick && IsLocation(target.name)) {
      Blocks(target.where, "`", name,
             "` is a location, which cannot be clicked");
    }
  }

  bool IsSold(Value good) const {
    return absl::c_any_of(scenario_.cast, [&](const Character& one) {
      return Talks(one) && absl::c_linear_search(market_.WaresOf(one), good);
    });
  }

  // At the start of the quest, or for a step above this one.
  bool IsHandedOut(const QuestStep& step) const {
    const auto has_it = [&](const Reward& reward) {
      return absl::c_linear_search(reward.goods, step.good.name);
    };
    return has_it(quest_->advance) ||
           std::any_of(quest_->steps.data(), &step,
                       [&](const auto& above) { return has_it(above.reward); });
  }

  // A plan of the builder's own may hand it over.
  bool MayBeGiven(const QuestStep& step) const {
    const Value give = scenario_.symbols().Find("give");
    const bool has_giver = absl::c_any_of(quest_->steps, [&](const auto& one) {
      return one.kind == QuestStep::Kind::kGet &&
             one.good.name == step.good.name && !one.targets.empty();
    });
    return has_giver &&
           absl::c_any_of(scenario_.instructions, [&](auto& entry) {
             return entry.first->verb == give &&
                    !findings_.InLibrary(entry.first->location);
           });
  }

  void CheckSeller(const QuestStep& step) {
    const auto is_a_source = [&](const Cited& from) {
      return !IsSomeone(from.name) ||
             absl::c_any_of(scenario_.cast, [&](const Character& one) {
               return Plays(one, from.name) &&
                      absl::c_linear_search(market_.WaresOf(one),
                                            step.good.name);
             });
    };
    if (step.targets.empty() || absl::c_any_of(step.targets, is_a_source) ||
        MayBeGiven(step))
      return;
    Blocks(step.targets[0].where, "`", Spell(step.targets[0].name),
           "` does not sell `", Spell(step.good.name), "`");
  }

  void CheckSupply(const QuestStep& step) {
    if (step.kind == QuestStep::Kind::kGet && has_loaded_whole_ &&
        IsSold(step.good.name))
      CheckSeller(step);
    if (IsSold(step.good.name) || IsHandedOut(step) || MayBeGiven(step)) return;
    Blocks(step.good.where, "a visitor cannot get `", Spell(step.good.name),
           "`. List it under [sellers] in market.toml, or hand it out as the "
           "quest's `advance` or an earlier step's `reward`");
  }

  void CheckScene(const Cited& cited) {
    const std::string name = Spell(cited.name);
    if (!absl::c_linear_search(scenario_.scenes, cited.name)) {
      std::vector<std::string> known;
      known.reserve(scenario_.scenes.size());
      for (const Value scene : scenario_.scenes) known.push_back(Spell(scene));
      Blocks(cited.where, "unknown scene `", name, "`",
             DidYouMean(name, known));
    } else if (!absl::c_linear_search(
                   scenario_.settings.Get<ScenesForVisitors>().names,
                   cited.name)) {
      Blocks(cited.where, "the scene `", name,
             "` has no role for a \"visitor\"");
    }
  }

  void CheckAnswers(const QuestStep& step) {
    const auto& words = scenario_.settings.Get<VisitorLanguage>();
    for (const std::string& answer : step.quiz.answers) {
      if (MarkAnswer(step.quiz, step.quiz.choices, answer, words) !=
          Marking::kRight) {
        findings_.Add(step.where, "",
                      absl::StrCat("the answer \"", answer,
                                   "\" would not be marked right: it needs a "
                                   "word, and none of the `wrong` ones"));
      }
    }
    for (const std::string& subject : step.about) {
      if (!words.Slips(subject, subject)) {
        Blocks(step.where, "no line can be about \"", subject, "\"");
      }
    }
  }

  // By the goods that every visitor must buy.
  void CheckBudget() {
    absl::flat_hash_set<Value> counted;
    double least = 0;
    for (const QuestStep& step : quest_->steps) {
      const bool has_other_way =
          absl::c_count_if(quest_->steps, [&](const QuestStep& other) {
            return other.choice == step.choice;
          }) > 1;
      if (step.condition || has_other_way || !IsSold(step.good.name) ||
          IsHandedOut(step) || !counted.insert(step.good.name).second) {
        continue;
      }
      const double usual = UsualPrice(scenario_, step.good.name);
      least += InCoins(usual * market_.lowest, usual);
    }
    if (quest_->budget && *quest_->budget < least) {
      findings_.Add({quest_->giver.where.file}, "",
                    absl::StrCat("no one can keep to the `budget` of ",
                                 *quest_->budget, ": the goods cost ", least,
                                 " after the hardest haggling"));
    }
  }

  const Scenario& scenario_;
  const bool has_loaded_whole_;
  const MarketRules& market_;
  const Catalogue catalogue_;
  Findings& findings_;
  const Quest* quest_ = nullptr;
};

}  // namespace

void CheckQuests(const ScenarioDraft& draft, Findings& findings) {
  QuestChecker checker(draft, findings);
  for (const Quest& quest : draft.scenario->settings.Get<QuestBook>().quests) {
    checker.Check(quest);
  }
}

}  // namespace agora::agents
