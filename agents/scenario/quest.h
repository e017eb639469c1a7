// The quests that a builder wrote, one in each file of quests/
// (docs/quests.md).

#ifndef AGORA_AGENTS_SCENARIO_QUEST_H_
#define AGORA_AGENTS_SCENARIO_QUEST_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agents/scenario/scenario.h"
#include "base/source.h"

namespace agora::agents {

// A name, and where the builder wrote it.
struct Cited {
  Value name;
  SourceLocation where;
};

struct Reward {
  bool empty() const { return money == 0 && goods.empty(); }

  double money = 0;
  std::vector<Value> goods;
};

struct Quiz {
  std::string question;
  // All are right. With choices, each is one of those.
  std::vector<std::string> answers;
  std::vector<std::string> choices;
  // What might otherwise pass for a misspelt answer.
  std::vector<std::string> wrong;
  int tries = 3;
};

struct QuestStep {
  enum class Kind : uint8_t {
    kTalk,
    kReach,
    kClick,
    kGet,
    kBring,
    kQuestion,
    kScene
  };

  // The step is left out unless an earlier one has ended so.
  struct Condition {
    enum class Ending : uint8_t { kDone, kRight, kWrong };

    size_t step = 0;
    Ending ending = Ending::kDone;
  };

  std::string name;
  SourceLocation where;
  Kind kind = Kind::kTalk;
  // Who or what it is about; any one will do. Each is a name, a role or a kind.
  // For kGet it only shows the way. For kScene it is where they wait for the
  // scene to start, and that and a question may have none.
  std::vector<Cited> targets;
  // For kGet and kBring.
  Cited good;
  Cited scene;
  // For kTalk: the line must have one of these, if there are any.
  std::vector<std::string> about;
  Quiz quiz;

  // All of these are indices of earlier steps.
  std::vector<size_t> after;
  std::optional<Condition> condition;
  // The first of the steps of which only one is to be done; or its own index.
  size_t choice = 0;

  std::string task;
  std::vector<std::string> hints;
  std::string reply;
  Reward reward;
  int points = 1;
};

struct Quest {
  // For keeping to a budget.
  static constexpr int kBudgetPoints = 2;

  // The file's, without `.toml`.
  std::string name;
  Value symbol;
  std::string title;
  // A character or a role.
  Cited giver;
  std::string offer;
  // Handed over at the start.
  Reward advance;
  std::optional<double> budget;
  // At least one.
  std::vector<QuestStep> steps;
  std::string thanks;
  Reward reward;
};

struct QuestBook {
  // By name.
  std::vector<Quest> quests;
};

// What other features offer, so that `agora check` can tell whether a quest can
// be finished.
struct Talkers {
  // The characters who have a bot.
  std::vector<Value> names;
};
struct ScenesForVisitors {
  std::vector<Value> names;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_QUEST_H_
