#include "agents/features/talk/rules.h"

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/scenario/file_in.h"
#include "agents/scenario/scenario.h"
#include "agents/scenario/toml_pdl.h"
#include "base/files.h"
#include "base/toml_table.h"

namespace agora::agents {
namespace {

using Blanks = std::initializer_list<absl::string_view>;

// Leaves `phrase` as it is if the file has none.
void ReadPhrase(const TomlValue& text, Blanks blanks, std::string& phrase) {
  phrase = text.TextOr(phrase);
  for (const absl::string_view blank : BlanksIn(phrase)) {
    if (absl::c_any_of(blanks, [&](absl::string_view known) {
          return absl::EqualsIgnoreCase(known, blank);
        })) {
      continue;
    }
    text.Fail(absl::StrCat("expected one of [", absl::StrJoin(blanks, "], ["),
                           "], found [", blank, "]"));
  }
}

void ReadSeconds(const TomlValue& number, absl::Duration& length) {
  length = absl::Seconds(
      number.NumberOr(absl::ToDoubleSeconds(length), {1, 24 * 60 * 60}));
}

TalkRules::Attention ReadAttention(const TomlValue& table, Scenario& scenario) {
  TalkRules::Attention attention;
  attention.near_metres =
      table["near_metres"].NumberOr(attention.near_metres, {0, 20});
  attention.crowd = table["crowd"].IntegerOr(attention.crowd, {2, 1000});
  ReadSeconds(table["silence_seconds"], attention.silence);
  ReadSeconds(table["limit_seconds"], attention.limit);
  ReadSeconds(table["pause_seconds"], attention.pause);
  if (!table["asleep"].exists()) {
    attention.asleep = {scenario.symbols().Find("sleep")};
  }
  for (const TomlValue& item : table["asleep"].Items()) {
    attention.asleep.push_back(ReadSymbol(item, scenario));
    if (FindNamed(scenario.activities, attention.asleep.back()) == nullptr) {
      item.Expected("one of the scenario's activities",
                    NamesOf(scenario.activities, scenario));
    }
  }
  return attention;
}

TalkRules::Phrases ReadPhrases(const TomlValue& table) {
  TalkRules::Phrases phrases;
  ReadPhrase(table["default_reply"], {"visitor"}, phrases.default_reply);
  ReadPhrase(table["by_name"], {"visitor", "reply"}, phrases.by_name);
  ReadPhrase(table["time_up"], {"visitor"}, phrases.time_up);
  ReadPhrase(table["called_away"], {"visitor", "reason"}, phrases.called_away);
  ReadPhrase(table["busy"], {"visitor"}, phrases.busy);
  ReadPhrase(table["failed"], {"visitor"}, phrases.failed);
  phrases.touch = table["touch"].TextOr(phrases.touch);
  phrases.conjunction = table["and"].TextOr("");
  phrases.decimal_mark = table["decimal_mark"].TextOr(phrases.decimal_mark);
  return phrases;
}

TalkRules::Directions ReadDirections(const TomlValue& table) {
  TalkRules::Directions directions;
  ReadPhrase(table["here"], {"place"}, directions.here);
  ReadPhrase(table["way"],
             {"place", "metres", "paces", "compass", "side", "landmark"},
             directions.way);
  ReadPhrase(table["landmark"], {"place"}, directions.landmark);
  directions.compass = table["compass"].Texts();
  directions.sides = table["sides"].Texts();
  return directions;
}

TalkRules::Name ReadName(const TomlValue& entry, Scenario& scenario) {
  TalkRules::Name name = {.symbol = ReadKey(entry, scenario),
                          .heard = {std::string(entry.key())}};
  const std::vector<std::string> texts =
      entry.is_list() ? entry.Texts() : std::vector{entry.Text()};
  if (texts.empty()) {
    entry.Expected("at least one text");
    return name;
  }
  name.spoken = texts[0];
  for (const std::string& text : texts) name.heard.emplace_back(text);
  return name;
}

TalkRules::Wordings ReadWordings(const TomlValue& table,
                                 absl::string_view what_keys_are,
                                 absl::FunctionRef<bool(Value)> is_key,
                                 Scenario& scenario) {
  TalkRules::Wordings wordings;
  for (const TomlValue& entry : table.Entries()) {
    const Value key = ReadKey(entry, scenario);
    wordings[key] = entry.Text();
    if (is_key(key)) continue;
    scenario.warnings.push_back(
        absl::StrCat(entry.where().ToString(), ": `", entry.key(), "` is no ",
                     what_keys_are, " of the scenario, so this is never said"));
  }
  return wordings;
}

absl::Status ReadTables(const TomlFile& file, Scenario& scenario,
                        TalkRules& rules) {
  const TomlValue root = file.root();
  rules.attention = ReadAttention(root["attention"], scenario);
  rules.reply_pause = absl::Seconds(root["replies"]["pause_seconds"].NumberOr(
      absl::ToDoubleSeconds(rules.reply_pause), {0, 10}));
  rules.phrases = ReadPhrases(root["phrases"]);
  rules.directions = ReadDirections(root["directions"]);
  rules.model.instructions = root["model"]["instructions"].TextOr("");
  for (const TomlValue& offer : root["model"]["offers"].Entries()) {
    rules.model.offers[offer.key()] = offer.Text();
  }
  for (const TomlValue& entry : root["names"].Entries()) {
    rules.names.push_back(ReadName(entry, scenario));
  }

  const auto is_need = [&](Value key) {
    return FindNamed(scenario.needs, key) != nullptr;
  };
  const auto is_activity = [&](Value key) {
    return scenario.domain.Find(key) != nullptr ||
           FindNamed(scenario.activities, key) != nullptr;
  };
  const auto is_reason = [&](Value key) {
    const Vocabulary& words = scenario.words;
    return is_need(key) || scenario.domain.Find(key) != nullptr ||
           FindNamed(scenario.roles, key) != nullptr || key == words.work ||
           key == words.idle || key == words.assigned || key == words.visitor ||
           absl::c_linear_search(words.feature_motives, key);
  };
  rules.needs = ReadWordings(root["needs"], "need", is_need, scenario);
  rules.activities =
      ReadWordings(root["activities"], "task, action, plan or activity",
                   is_activity, scenario);
  rules.reasons =
      ReadWordings(root["reasons"], "motive, role, task, action or plan",
                   is_reason, scenario);
  return file.Finish();
}

}  // namespace

void ReadTalkFile(const Loading& loading, TalkRules& rules) {
  const std::filesystem::path path = FileIn(loading.folder, "talk.toml");
  const absl::StatusOr<TomlFile> file =
      IsPresent(path) ? TomlFile::Read(path)
                      : TomlFile::Parse("", path.string());
  loading.mistakes.Add(file.ok() ? ReadTables(*file, loading.scenario, rules)
                                 : file.status());
}

}  // namespace agora::agents
