// Reads `[news]`.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "agents/features/society/rules.h"
#include "agents/scenario/expectations.h"
#include "agents/scenario/toml_pdl.h"
#include "base/unicode.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

void ReadTrigger(const TomlValue& text, Scenario& scenario, NewsKind& kind) {
  const EventPattern pattern = ReadEventPattern(text, scenario);
  if (pattern.parts.empty()) {
    return text.Expected(
        "an event with its name, such as \"Buy([whom], [good])\"");
  }
  kind.event_kind = pattern.kind;
  kind.major = pattern.parts[0];
  kind.parameters.clear();
  for (size_t i = 1; i < pattern.parts.size(); ++i) {
    kind.parameters.push_back(
        pattern.parts[i].empty()
            ? NewsKind::Parameter{.variable = FoldCase(pattern.variables[i])}
            : NewsKind::Parameter{.constant = scenario.domain.symbols().Intern(
                                      pattern.parts[i])});
  }
}

Value ReadSubject(const TomlValue& text, Scenario& scenario) {
  const Value name = ReadSymbol(text, scenario);
  if (FindNamed(scenario.cast, name) == nullptr) {
    text.Expected("one of the cast", NamesOf(scenario.cast, scenario));
  }
  return name;
}

void ReadNewsKind(const TomlValue& table, Scenario& scenario, NewsKind& kind) {
  if (table["event"].exists()) ReadTrigger(table["event"], scenario, kind);
  Schedule schedule = ReadSchedule(table, scenario);
  if (!schedule.when.is_given()) schedule.when = kind.schedule.when;
  if (schedule.minutes.empty()) {
    kind.schedule.when = schedule.when;
  } else {
    kind.schedule = std::move(schedule);
  }
  if (table["known_to"].exists())
    kind.known_to = ReadSelection(table["known_to"], scenario);
  if (table["at"].exists() && !kind.known_to) {
    table["at"].Fail(
        "expected `known_to` beside `at`, with those who hear of it first");
  }
  if (table["who"].exists()) kind.who = ReadSubject(table["who"], scenario);
  if (table["whom"].exists()) kind.whom = ReadSubject(table["whom"], scenario);
  kind.source = table["source"].TextOr(kind.source);
  kind.interest = table["interest"].NumberOr(kind.interest, {0, kUtmost});

  for (const auto& [key, formula] : {std::pair("for_who", &kind.for_who),
                                     {"for_whom", &kind.for_whom},
                                     {"for_others", &kind.for_others},
                                     {"praise", &kind.praise}}) {
    if (table[key].is_number()) table[key].Number({-kUtmost, kUtmost});
    if (table[key].exists()) *formula = ReadFormula(table[key], scenario);
  }
  for (const auto& [key, lines] : {std::pair("tell", &kind.tell),
                                   {"tell_mine", &kind.tell_mine},
                                   {"tell_to_me", &kind.tell_to_me},
                                   {"replies", &kind.replies}}) {
    if (table[key].exists()) *lines = ReadLines(table[key], scenario);
  }
}

void NoteUses(const NewsKind& kind, Scenario& scenario) {
  for (const auto* formula :
       {&kind.for_who, &kind.for_whom, &kind.for_others, &kind.praise}) {
    if (!*formula) continue;
    scenario.feature_expressions.push_back({FeatureExpression::Use::kRead,
                                            &(*formula)->expression,
                                            (*formula)->where, formula});
  }
  std::vector<std::string> blanks = {"topic"};
  if (!kind.known_to || !kind.who.is_none()) blanks.emplace_back("who");
  if (!kind.known_to || !kind.whom.is_none()) blanks.emplace_back("whom");
  for (const NewsKind::Parameter& parameter : kind.parameters) {
    blanks.push_back(parameter.variable);
  }
  for (const Lines* lines : {&kind.tell, &kind.tell_mine, &kind.tell_to_me}) {
    scenario.lines.NoteUse(*lines, blanks);
  }
  blanks.insert(blanks.end(), {"other", "felt", "who", "whom"});
  scenario.lines.NoteUse(kind.replies, blanks);
}

}  // namespace

void ReadNews(absl::Span<const TomlValue> files, Scenario& scenario,
              SocietyRules& rules) {
  rules.news.push_back(
      {.name = scenario.domain.symbols().Intern("given_news"), .interest = 8});
  for (const TomlValue& file : files) {
    for (const TomlValue& table : file["news"].Entries()) {
      ReadNewsKind(table, scenario, ItemFor(table, rules.news, scenario));
    }
  }
  for (const NewsKind& kind : rules.news) {
    NoteUses(kind, scenario);
    scenario.deeds.push_back(kind.name);
  }
  scenario.LimitFact("Knows", scenario.deeds);
  for (const char* frame : {"news_seen", "news_heard"}) {
    if (const Lines* lines = scenario.lines.Find(frame)) {
      scenario.lines.NoteUse(
          *lines, {"what", "source", "topic", "who", "whom", "other"});
    }
  }
}

}  // namespace agora::agents
