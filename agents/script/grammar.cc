#include "agents/script/grammar.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "agents/scenario/toml_pdl.h"
#include "agents/script/verbs.h"
#include "planner/walk.h"

namespace agora::agents {
namespace {

using planner::Expression;
using planner::Statement;
using Items = absl::Span<const Expression>;

constexpr Form kForms[] = {
    {verbs::WalkTo, "walkTo", "THING [within METRES]"},
    {verbs::WalkToSpot, "walkTo", "THING at SPOT"},
    {verbs::Wander, "wander", "in THING"},
    {verbs::Roam, "wander", "within METRES"},
    {verbs::Follow, "follow", "THING for SECONDS [within METRES]"},
    {verbs::LookAt, "lookAt", "THING"},
    {verbs::Sit, "sit", "[on THING]"},
    {verbs::Stand, "stand", ""},
    {verbs::Animate, "animate", "NAME"},
    {verbs::StopAnimation, "stopAnimation", "NAME"},
    {verbs::Say, "say", "WORDS"},
    {verbs::Whisper, "whisper", "WORDS"},
    {verbs::Shout, "shout", "WORDS"},
    {verbs::SpeakLines, "speak", "LINES"},
    {verbs::Touch, "touch", "THING"},
    {verbs::Custom, "custom", "WORDS"},
    {verbs::Take, "take", "THING [on PART]"},
    {verbs::PutDown, "putDown", "THING"},
    {verbs::PutDownOn, "putDown", "THING on THING [at SPOT]"},
    {verbs::Make, "make", "VARIABLE as GOOD"},
    {verbs::UseUp, "useUp", "THING"},
    {verbs::Claim, "claim", "THING"},
    {verbs::Release, "release", "THING"},
    {verbs::Avoid, "avoid", "THING for SECONDS"},
    {verbs::Send, "send", "AGENT TRIPLE"},
    {verbs::Receive, "receive", "TRIPLE [from SENDER] [within SECONDS]"},
    {verbs::Remember, "remember", "TRIPLE"},
    {verbs::Tell, "tell", "AGENT TRIPLE"},
    {verbs::Recall, "recall", "TRIPLE"},
    {verbs::Forget, "forget", "TRIPLE"},
    {verbs::FindNearest, "find",
     "nearest VARIABLE [within METRES] where CONDITION"},
    {verbs::FindAny, "find", "any VARIABLE [within METRES] where CONDITION"},
    {verbs::Busy, "busy", "with ACTIVITY"},
    {verbs::Wait, "wait", "SECONDS"},
    {verbs::Fail, "fail", "WORDS"},
    {verbs::Return, "return", ""},
};

// With and without the argument that formulas call [it].
constexpr absl::string_view kActivityForms[] = {
    "[for SECONDS] [until Sated(NEED)]",
    "VALUE [for SECONDS] [until Sated(NEED)]",
};

constexpr std::pair<absl::string_view, Operand::Type> kPlaceholders[] = {
    {"THING", Operand::Type::kThing},
    {"AGENT", Operand::Type::kAgent},
    {"METRES", Operand::Type::kNumber},
    {"SECONDS", Operand::Type::kNumber},
    {"AMOUNT", Operand::Type::kNumber},
    {"VARIABLE", Operand::Type::kVariable},
    {"TRIPLE", Operand::Type::kTriple},
    {"SENDER", Operand::Type::kPattern},
    {"CONDITION", Operand::Type::kPattern},
    {"FACT", Operand::Type::kPattern},
    {"Sated(NEED)", Operand::Type::kSated},
    {"WORDS", Operand::Type::kWords},
};

Operand::Type TypeOf(absl::string_view placeholder) {
  for (const auto& [name, type] : kPlaceholders) {
    if (name == placeholder) return type;
  }
  return Operand::Type::kValue;
}

bool Suits(const Expression& item, Operand::Type type,
           const Scenario& scenario) {
  switch (type) {
    case Operand::Type::kVariable:
      return item.is_variable();
    case Operand::Type::kNumber:
      return !item.is_constant() || item.value.is_number();
    case Operand::Type::kTriple:
      return item.is_name() && item.operands.size() == 3;
    case Operand::Type::kSated:
      return item.is_name() && item.operands.size() == 2 &&
             item.operands[0].value == scenario.words.sated;
    default:
      return true;
  }
}

// The operands, if `items` are written in this form.
std::optional<std::vector<Operand>> Fit(absl::string_view form, Items items,
                                        const Scenario& scenario) {
  std::vector<Operand> operands;
  bool left_out = false;
  for (absl::string_view token : absl::StrSplit(form, ' ', absl::SkipEmpty())) {
    const bool optional = absl::ConsumePrefix(&token, "[");
    if (absl::ascii_islower(token.front())) {
      left_out = items.empty() || !items[0].is_symbol() ||
                 items[0].value != scenario.symbols().Find(token);
      if (left_out && !optional) return std::nullopt;
      if (!left_out) items.remove_prefix(1);
      continue;
    }
    Operand& operand = operands.emplace_back();
    operand.type = TypeOf(absl::StripSuffix(token, "]"));
    if (std::exchange(left_out, false)) continue;
    if (items.empty() || !Suits(items[0], operand.type, scenario)) {
      return std::nullopt;
    }
    operand.items =
        operand.type == Operand::Type::kWords ? items : items.first(1);
    items.remove_prefix(operand.items.size());
  }
  if (!items.empty()) return std::nullopt;
  return operands;
}

std::vector<std::string> Commands(const Scenario& scenario) {
  std::vector<std::string> words = NamesOf(scenario.activities, scenario);
  for (const Form& form : scenario.forms) words.emplace_back(form.word);
  return words;
}

absl::StatusOr<Instruction> Understand(const Statement& command,
                                       const Scenario& scenario) {
  const absl::string_view word = scenario.symbols().Spelling(command.verb);
  Instruction instruction;
  std::vector<Form> forms;
  for (const Form& form : scenario.forms) {
    if (absl::EqualsIgnoreCase(form.word, word)) forms.push_back(form);
  }
  if (const Activity* activity = FindNamed(scenario.activities, command.verb)) {
    instruction.activity =
        static_cast<int>(activity - scenario.activities.data());
    for (const absl::string_view rest : kActivityForms) {
      forms.push_back({verbs::Perform, word, rest});
    }
  }
  if (forms.empty()) {
    return ErrorAt(
        command.location,
        absl::StrCat("expected a command or one of the scenario's "
                     "activities, found `",
                     word, "`", DidYouMean(word, Commands(scenario))));
  }

  std::vector<std::string> usages;
  for (const Form& form : forms) {
    if (auto operands = Fit(form.rest, command.items, scenario)) {
      instruction.verb = form.verb;
      instruction.operands = *std::move(operands);
      return instruction;
    }
    usages.push_back(absl::StrCat("`", form.word, form.rest.empty() ? "" : " ",
                                  form.rest, "`"));
  }
  return ErrorAt(command.location,
                 absl::StrCat("expected ", absl::StrJoin(usages, " or ")));
}

}  // namespace

void UnderstandScripts(Scenario& scenario, Mistakes& mistakes) {
  for (const auto& definition : scenario.domain.definitions()) {
    planner::ForEachStatement(
        definition->script, [&](const Statement& statement) {
          if (statement.kind != Statement::Kind::kCommand) return;
          absl::StatusOr<Instruction> meaning = Understand(statement, scenario);
          mistakes.Add(meaning.status());
          if (!meaning.ok()) return;
          if (meaning->verb == verbs::SpeakLines &&
              statement.items[0].is_symbol()) {
            scenario.lines.NoteUse(
                scenario.symbols().Spelling(statement.items[0].value),
                statement.location, definition->variables);
          }
          scenario.instructions[&statement] = *std::move(meaning);
        });
  }
}

std::vector<absl::string_view> PlaceholdersOf(const Instruction& instruction,
                                              const Scenario& scenario) {
  std::vector<absl::string_view> placeholders;
  for (const Form& form : scenario.forms) {
    if (form.verb != instruction.verb) continue;
    for (const absl::string_view token :
         absl::StrSplit(form.rest, absl::ByAnyChar(" []"), absl::SkipEmpty())) {
      if (absl::ascii_isupper(token.front())) placeholders.push_back(token);
    }
  }
  placeholders.resize(instruction.operands.size());
  return placeholders;
}

absl::Span<const Form> CoreForms() { return kForms; }

}  // namespace agora::agents
