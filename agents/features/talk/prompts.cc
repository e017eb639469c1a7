#include "agents/features/talk/prompts.h"

#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace agora::agents {
namespace {

constexpr size_t kMostMemories = 20;

// The names of all visitors, and whatever the agent remembers of this one's
// words, which may be a name that they gave.
std::vector<std::string> NamesToHide(const Actor& actor,
                                     const Question& question,
                                     const std::string& display_name) {
  const RegionState& town = actor.town;
  std::vector<std::string> names = NamesOfVisitors(town, display_name);
  actor.person.memory.ForEach([&](planner::NameView fact, Value) {
    for (const Value part : fact) {
      if (Quotes::IsQuote(part) &&
          town.quotes.SpeakersOf(part).contains(question.visitor.name)) {
        names.emplace_back(town.quotes.TextOf(part));
      }
    }
  });
  return names;
}

// Without any that has a visitor's words, or is about another visitor.
std::string MemoriesOf(const Actor& actor, Value visitor) {
  const RegionState& town = actor.town;
  const std::string any_visitor =
      absl::StrCat(town.names.Spell(town.scenario->words.visitor), "-");
  std::vector<std::string> memories;
  actor.person.memory.ForEach([&](planner::NameView fact, Value) {
    std::vector<std::string> parts;
    for (const Value part : fact) {
      if (Quotes::IsQuote(part)) return;
      parts.push_back(part == visitor ? "visitor" : town.names.Spell(part));
      if (parts.back().starts_with(any_visitor)) return;
    }
    memories.push_back(absl::StrJoin(parts, " "));
  });
  if (memories.size() > kMostMemories) {
    memories.erase(memories.begin(), memories.end() - kMostMemories);
  }
  return absl::StrJoin(memories, "; ");
}

}  // namespace

std::vector<std::string> NamesOfVisitors(const RegionState& town,
                                         const std::string& speaker) {
  std::vector<std::string> names = {speaker};
  for (const Entity* other : town.entities.visitors()) {
    names.push_back(other->display_name);
  }
  return names;
}

dialog::Prompt PromptForMeaning(const Actor& actor, const Question& question,
                                const std::string& display_name) {
  dialog::Prompt prompt = {std::string(question.text),
                           question.bot.knowledge()};
  prompt.Hide(NamesToHide(actor, question, display_name));
  return prompt;
}

dialog::Prompt PromptForWords(const Actor& actor, const Question& question,
                              const std::string& display_name,
                              const dialog::Session& session) {
  dialog::Prompt prompt =
      question.bot.PromptForWords(session, question.meaning);
  prompt.Hide(NamesToHide(actor, question, display_name));

  const RegionState& town = actor.town;
  const auto& model = town.scenario->settings.Get<TalkRules>().model;
  prompt.instructions = model.instructions;
  prompt.offers = model.offers;
  const Character& character = *actor.person.character;
  const Phrasebook phrasebook(actor);
  prompt.character = {{"name", character.display_name},
                      {"place", town.scenario->title},
                      {"role", town.names.Spell(character.role->name)},
                      {"hour", absl::StrFormat("%.0f", town.clock.hour())},
                      {"doing", phrasebook.Activity(question.occupation)},
                      {"because", phrasebook.Reason(question.occupation)},
                      {"feels", phrasebook.PressingNeeds()},
                      {"remembers", MemoriesOf(actor, question.visitor.name)}};
  return prompt;
}

}  // namespace agora::agents
