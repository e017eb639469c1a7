#include "agents/features/society/rules.h"

#include <utility>

#include "agents/scenario/toml_pdl.h"

namespace agora::agents {
namespace {

constexpr const char* kTables[] = {"society", "ties", "news", "conversations"};

void ReadTalkSettings(const TomlValue& table, Scenario& scenario,
                      SocietyRules::Talk& talk) {
  if (table["when"].exists()) talk.when = ReadWhen(table["when"], scenario);
  talk.quiet = absl::Seconds(table["quiet_seconds"].NumberOr(
      absl::ToDoubleSeconds(talk.quiet), {5, 200}));
  talk.metres = table["metres"].NumberOr(talk.metres, {2, 20});
  for (const TomlValue& text : table["during"].Items()) {
    const planner::Definition* action = scenario.domain.Find(text.Text());
    if (action != nullptr && action->is_action()) {
      talk.during.push_back(action->symbol);
      continue;
    }
    std::vector<std::string> actions;
    for (const auto& one : scenario.domain.definitions()) {
      if (one->is_action()) actions.push_back(one->name);
    }
    text.Expected("the name of an action", actions);
  }
  if (!table["activity"].exists()) return;
  talk.activity = ReadSymbol(table["activity"], scenario);
  if (FindNamed(scenario.activities, talk.activity) == nullptr) {
    table["activity"].Expected("one of the scenario's activities",
                               NamesOf(scenario.activities, scenario));
  }
}

void ReadSocietySettings(const TomlValue& table, Scenario& scenario,
                         SocietyRules& rules) {
  rules.notice_metres =
      table["notice_metres"].NumberOr(rules.notice_metres, {0, 96});
  rules.threshold = table["threshold"].NumberOr(rules.threshold, {0, kUtmost});
  rules.tick_minutes =
      table["tick_minutes"].NumberOr(rules.tick_minutes, {0.1, 1440});
  rules.forgive_days =
      table["forgive_days"].NumberOr(rules.forgive_days, {0.1, 3650});
  ReadTalkSettings(table["talk"], scenario, rules.talk);
  for (size_t i = 0; i < kEmotionNames.size(); ++i) {
    rules.gestures[i] =
        table["gestures"][kEmotionNames[i]].TextOr(rules.gestures[i]);
  }
}

Script::Turn ReadTurn(const TomlValue& table, Scenario& scenario) {
  Script::Turn turn;
  int speakers = 0;
  for (int i = 0; std::cmp_less(i, Script::kSpeakers.size()); ++i) {
    if (!table[Script::kSpeakers[i]].exists()) continue;
    turn = {i, ReadLines(table[Script::kSpeakers[i]], scenario)};
    ++speakers;
  }
  if (speakers != 1)
    table.Fail("expected one of `a`, `b`, `c` and `d` in a turn");
  return turn;
}

void ReadScript(const TomlValue& table, Scenario& scenario, Script& script) {
  if (table["when"].exists()) script.when = ReadWhen(table["when"], scenario);
  script.weight = table["weight"].NumberOr(script.weight, {0, 1000});
  const bool is_new = script.turns.empty();
  script.rest = absl::Minutes(table["rest_minutes"].NumberOr(
      is_new ? 20 : absl::ToDoubleMinutes(script.rest), {0, 1e6}));
  if (table["deed"].exists()) script.deed = ReadDeed(table["deed"], scenario);
  if (table["turns"].exists()) script.turns.clear();
  for (const TomlValue& turn : table["turns"].Items()) {
    script.turns.push_back(ReadTurn(turn, scenario));
  }
  if (script.turns.empty())
    table["turns"].Fail("expected `turns`, with at least one");
  script.is_solo = absl::c_all_of(
      script.turns, [](const Script::Turn& turn) { return turn.speaker == 0; });
}

void Declare(Scenario& scenario, SocietyRules& rules) {
  planner::SymbolTable& symbols = scenario.domain.symbols();
  for (size_t i = 0; i < kEmotionNames.size(); ++i) {
    rules.emotions[i] = symbols.Intern(kEmotionNames[i]);
  }
  for (size_t i = 0; i < kTemperNames.size(); ++i) {
    rules.tempers[i] = symbols.Intern(kTemperNames[i]);
  }
  rules.motive = scenario.AddMotive("conversation");
  rules.nothing = symbols.Intern("nothing");
  for (const char* key : {"mood", "feeling"}) {
    scenario.words.feature_properties.push_back(symbols.Intern(key));
  }
  scenario.AddFact("Quiet", /*parameters=*/0);
  for (const char* fact : {"Liking", "Feels", "Knows", "HasNews"}) {
    scenario.AddFact(fact, /*parameters=*/2);
  }
  for (const char* fact : {"Tie", "FeelsToward"})
    scenario.AddFact(fact, /*parameters=*/3);
  std::vector<Value> feelings(rules.emotions.begin(), rules.emotions.end());
  absl::c_copy(rules.tempers, std::back_inserter(feelings));
  scenario.LimitFact("Feels", std::move(feelings));
  for (const char* blank :
       {"news", "cause", "grounds", "did", "today", "reply"}) {
    scenario.lines.DeclareBlank(blank);
  }
}

}  // namespace

void ReadSociety(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  auto& rules = scenario.settings.Add<SocietyRules>();
  for (const TomlValue& file : loading.files) {
    for (const char* table : kTables) rules.is_on |= file[table].exists();
  }
  if (!rules.is_on) return;

  Declare(scenario, rules);
  ReadTies(loading.files, scenario, rules);
  ReadNews(loading.files, scenario, rules);
  for (const TomlValue& file : loading.files) {
    ReadSocietySettings(file["society"], scenario, rules);
    for (const TomlValue& table : file["conversations"].Entries()) {
      ReadScript(table, scenario, ItemFor(table, rules.scripts, scenario));
    }
  }
  for (const Script& script : rules.scripts) {
    std::vector<std::string> blanks = {"other", "topic", "who", "whom", "felt"};
    for (const auto speaker : Script::kSpeakers) blanks.emplace_back(speaker);
    absl::c_copy(script.when.variables, std::back_inserter(blanks));
    for (const Script::Turn& turn : script.turns)
      scenario.lines.NoteUse(turn.say, blanks);
  }
}

}  // namespace agora::agents
