#include "agents/scenario/expectations.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "agents/scenario/event_kinds.h"
#include "agents/scenario/toml_pdl.h"
#include "base/files.h"
#include "base/mistakes.h"
#include "base/status_macros.h"
#include "base/toml_table.h"
#include "planner/name.h"
#include "planner/pdl/uses.h"

namespace agora::agents {
namespace {

using Measure = Expectation::Measure;

// In the order of Measure.
constexpr const char* kMeasures[] = {"count", "hours", "stretch", "repeats"};

// The kinds of event that a pattern can name.
constexpr EventKind kCountable[] = {events::kGoalStarted,
                                    events::kGoalDone,
                                    events::kGoalFailed,
                                    events::kGoalInterrupted,
                                    events::kActionStarted,
                                    events::kActionDone,
                                    events::kActionFailed,
                                    events::kQueued,
                                    events::kTurnCame,
                                    events::kSaid,
                                    events::kMessage,
                                    events::kMade,
                                    events::kUsedUp,
                                    events::kGave,
                                    events::kPaid,
                                    events::kDeed,
                                    events::kNews,
                                    events::kSaw,
                                    events::kHeard,
                                    events::kFelt,
                                    events::kConversation,
                                    events::kSignalSet,
                                    events::kSignalCleared,
                                    events::kSceneStarted,
                                    events::kSceneDone,
                                    events::kSceneCancelled,
                                    events::kRolePlayed,
                                    events::kVisitorBought,
                                    events::kVisitorBartered,
                                    events::kVisitorGave,
                                    events::kVisitorOffered,
                                    events::kQuestStarted,
                                    events::kQuestFinished};

bool PartFits(absl::string_view wanted, absl::string_view part) {
  return wanted.empty() ||
         (absl::StartsWithIgnoreCase(part, wanted) &&
          (part.size() == wanted.size() || part[wanted.size()] == '-'));
}

// Events spell a symbol as the scenario first did.
std::string Spelled(const planner::NamePart& part, const Scenario& scenario) {
  if (part.kind == planner::NamePart::Kind::kVariable) return "";
  const Value known = scenario.symbols().Find(part.spelling);
  return known.is_none() ? part.spelling : scenario.symbols().ToString(known);
}

absl::Status ReadForm(absl::string_view text, Scenario& scenario,
                      EventPattern& pattern) {
  ASSIGN_OR_RETURN(const planner::ParsedName name, planner::ParseName(text));
  for (const planner::NamePart& part : name.parts) {
    pattern.parts.push_back(Spelled(part, scenario));
    pattern.variables.push_back(pattern.parts.back().empty() ? part.spelling
                                                             : "");
  }
  const bool names_a_task = pattern.kind.empty() ||
                            absl::StartsWith(pattern.kind, "goal") ||
                            absl::StartsWith(pattern.kind, "action");
  if (!names_a_task) return absl::OkStatus();

  const Value task = scenario.domain.symbols().Intern(name.parts[0].spelling);
  RETURN_IF_ERROR(planner::CheckUse(
      scenario.domain, task, name.parts.size() - 1, planner::Use::kAsTask));
  const planner::Definition& definition = *scenario.domain.Find(task);
  pattern.parts[0] = definition.name;
  if (pattern.kind.empty()) {
    pattern.kind = std::string(
        (definition.is_task() ? events::kGoalDone : events::kActionDone).name);
  }
  return absl::OkStatus();
}

Formula ReadCondition(const TomlValue& text, Scenario& scenario) {
  if (!text.is_text()) text.Expected("a condition in quotes");
  return ReadFormula(text, scenario);
}

std::string ReadWho(const TomlValue& text, Scenario& scenario) {
  if (!text.exists()) return "";
  std::vector<std::string> known = NamesOf(scenario.cast, scenario);
  for (const Character& character : scenario.cast) {
    for (const Role& role : scenario.roles) {
      // One with a misspelt role might have been meant for any.
      if (character.role != &role && character.role != nullptr) continue;
      known.emplace_back(scenario.symbols().Spelling(role.name));
    }
  }
  const Value symbol = ReadSymbol(text, scenario);
  std::string who(scenario.symbols().Spelling(symbol));
  if (!absl::c_linear_search(known, who)) {
    text.Expected("a character, or the role of one", known);
  }
  return who;
}

void ReadMeasure(const TomlValue& table, Scenario& scenario,
                 Expectation& expectation) {
  const auto is_given = [&](const char* key) { return table[key].exists(); };
  const auto* const key = absl::c_find_if(kMeasures, is_given);
  if (absl::c_count_if(kMeasures, is_given) != 1) {
    table["count"].Fail(absl::StrCat("expected exactly one of ",
                                     absl::StrJoin(kMeasures, ", ")));
    return;
  }
  expectation.measure = static_cast<Measure>(key - kMeasures);
  switch (expectation.measure) {
    case Measure::kCount:
      expectation.events = ReadEventPattern(table[*key], scenario);
      if (!is_given("out_of")) break;
      expectation.out_of_events = ReadEventPattern(table["out_of"], scenario);
      break;
    case Measure::kHours:
      expectation.condition = ReadCondition(table[*key], scenario);
      if (!is_given("out_of")) break;
      expectation.out_of_condition = ReadCondition(table["out_of"], scenario);
      break;
    case Measure::kStretch:
      expectation.condition = ReadCondition(table[*key], scenario);
      if (!is_given("ended_by")) break;
      expectation.events = ReadEventPattern(table["ended_by"], scenario);
      break;
    case Measure::kRepeats:
      expectation.events = ReadEventPattern(table[*key], scenario);
      break;
  }
}

void ReadBounds(const TomlValue& table, Scenario& scenario,
                Expectation& expectation) {
  const TomlValue at_least = table["at_least"];
  const TomlValue at_most = table["at_most"];
  const TomlValue more_than = table["more_than"];
  if ((at_least.exists() || at_most.exists()) == more_than.exists()) {
    more_than.Fail(
        "expected `at_least`, `at_most` or both, or else `more_than`");
  }
  expectation.at_least = at_least.NumberOr(expectation.at_least, {.low = 0});
  expectation.at_most = at_most.NumberOr(
      expectation.at_most, {.low = std::max(0.0, expectation.at_least)});
  expectation.more_than = ReadWho(more_than, scenario);
}

Expectation ReadExpectation(const TomlValue& table, Scenario& scenario) {
  Expectation expectation = {
      .sentence = table["that"].Text(),
      .where = table["that"].where(),
      .who = ReadWho(table["who"], scenario),
      .together = table["together"].BoolOr(false),
      .period_hours = table["per_hours"].NumberOr(0, {0.1, 24 * 365}),
      .needs_days = table["needs_days"].NumberOr(0, {.low = 0})};
  ReadMeasure(table, scenario, expectation);
  ReadBounds(table, scenario, expectation);
  return expectation;
}

}  // namespace

EventPattern ReadEventPattern(const TomlValue& value, Scenario& scenario) {
  EventPattern pattern;
  const std::string text = value.Text();
  absl::string_view rest = absl::StripAsciiWhitespace(text);
  const absl::string_view word = rest.substr(0, rest.find_first_of(" \t"));
  if (!absl::StrContains(word, '(')) {
    pattern.kind = absl::AsciiStrToLower(word);
    rest.remove_prefix(word.size());
    std::vector<std::string> kinds;
    for (const EventKind kind : kCountable) kinds.emplace_back(kind.name);
    if (!absl::c_linear_search(kinds, pattern.kind)) {
      value.Fail(
          absl::StrCat("expected an action such as `Sell([buyer], pot)`, or a "
                       "kind of event (",
                       absl::StrJoin(kinds, ", "), "), found `", word, "`",
                       DidYouMean(word, kinds)));
    }
  }
  if (rest.empty()) return pattern;
  const absl::Status status = ReadForm(rest, scenario, pattern);
  if (!status.ok()) value.Fail(status.message());
  return pattern;
}

bool EventPattern::Fits(absl::string_view event_kind,
                        absl::string_view event_name) const {
  if (event_kind != kind) return false;
  if (parts.empty()) return true;
  if (!absl::StartsWithIgnoreCase(event_name, parts[0])) return false;
  const std::vector<absl::string_view> found =
      absl::StrSplit(event_name, absl::ByAnyChar("(,)"), absl::SkipEmpty());
  return absl::c_equal(parts, found, PartFits);
}

absl::Status LoadExpectations(const std::filesystem::path& path,
                              Scenario& scenario) {
  if (!IsPresent(path)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const TomlFile file, TomlFile::Read(path));
  auto expectations = std::make_shared<Expectations>();
  expectations->seeds =
      file.root()["seeds"].IntegerOr(expectations->seeds, {1, 1000});
  for (const TomlValue& table : file.root()["expect"].Items()) {
    expectations->all.push_back(ReadExpectation(table, scenario));
  }
  scenario.expectations = std::move(expectations);
  return file.Finish();
}

}  // namespace agora::agents
