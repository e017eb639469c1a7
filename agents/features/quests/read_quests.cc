#include "agents/features/quests/read_quests.h"

#include <array>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/scenario/file_in.h"
#include "agents/scenario/quest.h"
#include "agents/scenario/stray_files.h"
#include "agents/scenario/toml_pdl.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

// In the order of QuestStep::Kind, and of Condition::Ending.
constexpr std::array<absl::string_view, 7> kKindKeys = {
    "talk", "reach", "click", "get", "bring", "question", "scene"};
constexpr std::array<absl::string_view, 3> kConditionKeys = {
    "only_if", "if_right", "if_wrong"};

constexpr size_t kMaxSteps = 100;
constexpr size_t kMaxChoices = 8;

std::string RequiredText(const TomlValue& value) {
  std::string text = dialog::Tidy(value.Text());
  if (text.empty()) value.Expected("some words");
  return text;
}

std::vector<std::string> TextsOf(const TomlValue& value) {
  std::vector<std::string> texts;
  for (const TomlValue& item : OneOrMany(value)) {
    texts.push_back(item.is_number() ? absl::StrCat(item.Number())
                                     : RequiredText(item));
  }
  return texts;
}

class QuestReader {
 public:
  explicit QuestReader(Scenario& scenario) : scenario_(scenario) {}

  Quest Read(const std::string& name, const TomlValue& root) {
    quest_.name = name;
    quest_.symbol = scenario_.domain.symbols().Intern(name);
    quest_.title = RequiredText(root["title"]);
    quest_.giver = Someone(root["giver"]);
    quest_.offer = dialog::Tidy(root["offer"].TextOr(""));
    quest_.advance = RewardOf(root["advance"]);
    if (root["budget"].exists())
      quest_.budget = root["budget"].Number({0, 1e6});
    quest_.thanks = dialog::Tidy(root["thanks"].TextOr(""));
    quest_.reward = RewardOf(root["reward"]);

    const std::vector<TomlValue> steps = root["steps"].Entries();
    if (steps.empty() || steps.size() > kMaxSteps) {
      root["steps"].Fail(absl::StrCat("expected 1 to ", kMaxSteps,
                                      " steps, each a table such as "
                                      "[steps.first]"));
    } else {
      for (const TomlValue& table : steps) AddStep(table);
    }
    return std::move(quest_);
  }

 private:
  Cited Cite(const TomlValue& text) {
    return {ReadSymbol(text, scenario_), text.where()};
  }

  bool IsSomeone(Value name) const {
    return absl::c_any_of(scenario_.cast, [&](const Character& one) {
      return one.name == name ||
             (one.role != nullptr && one.role->name == name);
    });
  }

  Cited Someone(const TomlValue& text) {
    Cited someone = Cite(text);
    if (!IsSomeone(someone.name)) {
      text.Expected("a character, or a role that one of the cast has",
                    NamesOf(scenario_.cast, scenario_));
    }
    return someone;
  }

  Cited SomeGood(const TomlValue& text) {
    Cited good = Cite(text);
    if (FindNamed(scenario_.goods, good.name) == nullptr) {
      text.Expected("one of the scenario's goods",
                    NamesOf(scenario_.goods, scenario_));
    }
    return good;
  }

  Reward RewardOf(const TomlValue& table) {
    Reward reward = {.money = table["money"].NumberOr(0, {0, 1e6})};
    for (const TomlValue& good : OneOrMany(table["goods"])) {
      reward.goods.push_back(SomeGood(good).name);
    }
    return reward;
  }

  void AddStep(const TomlValue& table) {
    QuestStep step = {.name = table.key(), .where = table.where()};
    const auto is_there = [&](absl::string_view key) {
      return table[key].exists();
    };
    if (absl::c_count_if(kKindKeys, is_there) == 1) {
      const auto* key = absl::c_find_if(kKindKeys, is_there);
      step.kind = static_cast<QuestStep::Kind>(key - kKindKeys.begin());
      ReadDeed(table, table[*key], step);
    } else {
      table.Fail(absl::StrCat("the step `", step.name, "` needs just one of ",
                              absl::StrJoin(kKindKeys, ", ")));
    }
    const bool is_question = step.kind == QuestStep::Kind::kQuestion;
    step.task = is_question && step.targets.empty()
                    ? table["task"].TextOr(step.quiz.question)
                    : RequiredText(table["task"]);
    step.hints = TextsOf(table["hints"]);
    step.reply = dialog::Tidy(table["reply"].TextOr(""));
    step.reward = RewardOf(table["reward"]);
    step.points = table["points"].IntegerOr(is_question ? 2 : 1, {0, 1000});
    ReadOrder(table, step);
    quest_.steps.push_back(std::move(step));
  }

  void ReadDeed(const TomlValue& table, const TomlValue& deed,
                QuestStep& step) {
    using Kind = QuestStep::Kind;
    const auto add_targets = [&](const TomlValue& names, bool are_people) {
      for (const TomlValue& name : OneOrMany(names)) {
        step.targets.push_back(are_people ? Someone(name) : Cite(name));
      }
    };
    if (step.kind == Kind::kQuestion) {
      add_targets(table["asker"], /*are_people=*/true);
      step.quiz = QuizOf(table);
      return;
    }
    if (step.kind == Kind::kScene) {
      step.scene = Cite(deed);
      return add_targets(table["at"], /*are_people=*/false);
    }
    if (step.kind == Kind::kGet) {
      step.good = SomeGood(deed);
      return add_targets(table["from"], /*are_people=*/false);
    }
    if (step.kind == Kind::kBring) step.good = SomeGood(deed);
    if (step.kind == Kind::kTalk) step.about = TextsOf(table["about"]);
    const TomlValue names = step.kind == Kind::kBring ? table["to"] : deed;
    add_targets(names, step.kind == Kind::kTalk);
    if (step.targets.empty()) names.Expected("a name");
  }

  static Quiz QuizOf(const TomlValue& table) {
    Quiz quiz = {.question = RequiredText(table["question"]),
                 .answers = TextsOf(table["answers"]),
                 .choices = TextsOf(table["choices"]),
                 .wrong = TextsOf(table["wrong"])};
    if (quiz.answers.empty()) table["answers"].Expected("at least one answer");
    const size_t choices = quiz.choices.size();
    if (choices == 1 || choices > kMaxChoices) {
      table["choices"].Fail(
          absl::StrCat("expected 2 to ", kMaxChoices, " choices"));
    }
    // The last choice that is left would be no answer.
    const int usual = choices > 1 ? static_cast<int>(choices) - 1 : quiz.tries;
    quiz.tries =
        table["tries"].IntegerOr(std::min(usual, quiz.tries), {1, 100});
    for (std::string& answer : quiz.answers) {
      const auto same = absl::c_find_if(quiz.choices, [&](const auto& choice) {
        return FoldCase(choice) == FoldCase(answer);
      });
      if (same != quiz.choices.end()) {
        answer = *same;
      } else if (choices > 0) {
        table["answers"].Fail(absl::StrCat("\"", answer,
                                           "\" is none of the choices",
                                           DidYouMean(answer, quiz.choices)));
      }
    }
    return quiz;
  }

  // Since a step can wait only for those above it, none can wait for itself.
  std::optional<size_t> Earlier(const TomlValue& text) const {
    if (!text.exists()) return std::nullopt;
    std::vector<std::string> names;
    for (const QuestStep& step : quest_.steps) {
      if (FoldCase(step.name) == FoldCase(text.Text())) return names.size();
      names.push_back(step.name);
    }
    text.Expected("the name of a step above this one", names);
    return std::nullopt;
  }

  void ReadOrder(const TomlValue& table, QuestStep& step) {
    const size_t index = step.choice = quest_.steps.size();
    const bool is_beside = table["any_order"].BoolOr(false) && index > 0;
    const std::optional<size_t> other = Earlier(table["instead_of"]);
    step.after = is_beside ? quest_.steps.back().after : last_;
    if (other) {
      step.after = quest_.steps[*other].after;
      step.condition = quest_.steps[*other].condition;
      step.choice = quest_.steps[*other].choice;
    }
    if (table["after"].exists()) step.after.clear();
    for (const TomlValue& name : OneOrMany(table["after"])) {
      if (const auto earlier = Earlier(name)) step.after.push_back(*earlier);
    }
    ReadCondition(table, step);
    if (!is_beside && !other) last_.clear();
    last_.push_back(index);
  }

  void ReadCondition(const TomlValue& table, QuestStep& step) const {
    using Ending = QuestStep::Condition::Ending;
    int conditions = 0;
    for (size_t i = 0; i < kConditionKeys.size(); ++i) {
      const TomlValue name = table[kConditionKeys[i]];
      const auto earlier = Earlier(name);
      if (!earlier) continue;
      step.condition = {*earlier, static_cast<Ending>(i)};
      if (++conditions > 1) name.Fail("a step can have only one condition");
      if (step.condition->ending != Ending::kDone &&
          quest_.steps[*earlier].kind != QuestStep::Kind::kQuestion) {
        name.Expected("the name of a question");
      }
    }
  }

  Scenario& scenario_;
  Quest quest_;
  // The steps for which the next one waits, unless it says otherwise.
  std::vector<size_t> last_;
};

// It is a part of events' names, such as `Finish(visitor-1,shopping)`.
std::string QuestNameOf(const std::filesystem::path& path) {
  std::string name = path.stem();
  absl::c_replace_if(
      name,
      [](char c) {
        return absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != '-';
      },
      '_');
  return name;
}

}  // namespace

void ReadQuests(const Loading& loading) {
  auto& book = loading.scenario.settings.Add<QuestBook>();
  for (const auto& path : Contents(FileIn(loading.folder, "quests"))) {
    if (!absl::EqualsIgnoreCase(path.extension().string(), ".toml")) {
      // Notepad adds this without showing it.
      if (absl::EndsWithIgnoreCase(path.string(), ".toml.txt")) {
        loading.lost_files.Add({path}, "a quest's file must end in .toml");
      } else if (!IsIncidental(path)) {
        loading.scenario.warnings.push_back(absl::StrCat(
            path.string(),
            ": not loaded: a quest is a .toml file right in quests/"));
      }
      continue;
    }
    const absl::StatusOr<TomlFile> file = TomlFile::Read(path);
    if (!file.ok()) {
      loading.mistakes.Add(file.status());
      continue;
    }
    Quest quest =
        QuestReader(loading.scenario).Read(QuestNameOf(path), file->root());
    absl::Status status = file->Finish();
    if (absl::c_any_of(book.quests, [&](const Quest& other) {
          return other.symbol == quest.symbol;
        })) {
      loading.mistakes.Add({path}, "another quest's file has nearly this name");
    }
    if (status.ok()) book.quests.push_back(std::move(quest));
    loading.mistakes.Add(status);
  }
}

}  // namespace agora::agents
