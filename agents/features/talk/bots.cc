// Loads a scenario's bots.

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "agents/features/talk/rules.h"
#include "agents/scenario/file_in.h"
#include "agents/scenario/toml_pdl.h"
#include "base/files.h"
#include "base/unicode.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

class BotReader {
 public:
  BotReader(const Loading& loading, TalkRules& rules)
      : loading_(loading), scenario_(loading.scenario), rules_(rules) {}

  void Load(const std::filesystem::path& folder) {
    auto& place = rules_.bots[FoldCase(folder.filename().string())];
    auto bot = dialog::Bot::Load(folder, CustomTagNames(), &loaded_);
    loading_.mistakes.Add(bot.status());
    if (!bot.ok()) return;
    place = *std::move(bot);
    for (const dialog::Diagnostic& diagnostic : place->diagnostics()) {
      if (diagnostic.loses_file) {
        loading_.lost_files.Add(diagnostic.where, diagnostic.message);
      } else {
        scenario_.warnings.push_back(diagnostic.ToString());
      }
    }
  }

  // The `bot` of each role or character in `tables`.
  void ReadChoices(const TomlValue& tables, TalkRules::Wordings& choices) {
    for (const TomlValue& table : tables.Entries()) {
      const TomlValue name = table["bot"];
      if (!name.exists()) continue;
      if (IsBot(name.Text())) {
        choices[ReadKey(table, scenario_)] = FoldCase(name.Text());
      } else {
        name.Expected("the name of a folder in bots/", BotNames());
      }
    }
  }

  void Compile(const dialog::TagUse& use) {
    if (use.tag.name == "sraix") return CheckConsultation(use);
    absl::StatusOr<Query> compiled =
        Query::Compile(use.tag, use.where, scenario_.domain);
    loading_.mistakes.Add(compiled.status());
    if (!compiled.ok()) return;
    if (use.tag.name == "speak") {
      return scenario_.lines.NoteUse(use.tag.Attribute("lines"), use.where,
                                     {"other", "it"});
    }
    const Query& query =
        rules_.queries.try_emplace(Query::KeyOf(use.tag), *std::move(compiled))
            .first->second;

    using Use = FeatureExpression::Use;
    auto& expressions = scenario_.feature_expressions;
    expressions.push_back({Use::kRead, &query.where, use.where, &query});
    if (!query.subject) return;
    Use of_subject = use.tag.name == "remember" ? Use::kRemember : Use::kRead;
    if (use.tag.name == "run" || use.tag.name == "assign")
      of_subject = Use::kCall;
    expressions.push_back({of_subject, &*query.subject, use.where, &query});
  }

  void CheckBotOf(const planner::Statement& statement, Verb talk_to) const {
    const auto command = scenario_.instructions.find(&statement);
    if (command == scenario_.instructions.end() ||
        command->second.verb != talk_to) {
      return;
    }
    for (const planner::Expression& bot : command->second.operands[1].items) {
      const absl::string_view name = scenario_.symbols().Spelling(bot.value);
      if (bot.is_constant() && !IsBot(name)) {
        loading_.mistakes.Add(statement.location, NoSuchBot(name));
      }
    }
  }

 private:
  bool IsBot(absl::string_view name) const {
    return rules_.bots.contains(FoldCase(name));
  }

  std::vector<std::string> BotNames() const {
    std::vector<std::string> names;
    names.reserve(rules_.bots.size());
    for (const auto& [name, bot] : rules_.bots) names.push_back(name);
    return names;
  }

  std::string NoSuchBot(absl::string_view name) const {
    return absl::StrCat("expected the name of a folder in bots/, found `", name,
                        "`", DidYouMean(name, BotNames()));
  }

  // Public bots ask others that they do not come with, and still have to load.
  void CheckConsultation(const dialog::TagUse& use) {
    const absl::string_view bot = use.tag.Attribute("bot");
    if (bot.empty() || absl::EqualsIgnoreCase(bot, kOwnBot) || IsBot(bot))
      return;
    scenario_.warnings.push_back(
        absl::StrCat(use.where.ToString(), ": ", NoSuchBot(bot)));
  }

  const Loading& loading_;
  Scenario& scenario_;
  TalkRules& rules_;
  dialog::Bot::Loaded loaded_;
};

}  // namespace

void ReadBots(const Loading& loading, Verb talk_to, TalkRules& rules) {
  BotReader reader(loading, rules);
  for (const auto& path : Contents(FileIn(loading.folder, "bots"))) {
    if (IsFolder(path)) reader.Load(path);
  }
  for (const TomlValue& file : loading.files) {
    reader.ReadChoices(file["roles"], rules.roles_bots);
  }
  reader.ReadChoices(loading.files.back()["cast"], rules.characters_bots);
  for (const auto& [name, bot] : rules.bots) {
    if (bot == nullptr) continue;
    for (const dialog::TagUse& use : bot->tag_uses()) reader.Compile(use);
  }
  for (const auto& definition : loading.scenario.domain.definitions()) {
    planner::ForEachStatement(definition->script,
                              [&](const planner::Statement& statement) {
                                reader.CheckBotOf(statement, talk_to);
                              });
  }
}

const std::string& TalkRules::NameOf(const dialog::Bot& bot) const {
  return absl::c_find_if(
             bots,
             [&](const auto& entry) { return entry.second.get() == &bot; })
      ->first;
}

const dialog::Bot* TalkRules::BotOf(const Character& character) const {
  if (const auto own = characters_bots.find(character.name);
      own != characters_bots.end()) {
    return bots.at(own->second).get();
  }
  const auto usual = roles_bots.find(character.role->name);
  return usual == roles_bots.end() ? nullptr : bots.at(usual->second).get();
}

}  // namespace agora::agents
