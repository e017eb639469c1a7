#include "agents/features/talk/hearing.h"

#include <string>
#include <vector>

namespace agora::agents {
namespace {

// An agent stops for a visitor who calls it, which may be some steps away.
constexpr double kAtHandMetres = 8;

std::vector<Value> MentionsIn(const Phrasebook& phrasebook,
                              const dialog::Writing& writing,
                              absl::string_view text, bool forgives) {
  std::vector<Value> found = phrasebook.Mentions(text, writing, &Words::Find);
  if (!found.empty() || !forgives) return found;
  return phrasebook.Mentions(text, writing, &Words::FindRoughly);
}

VisitorLanguage::Named SortOf(const Actor& agent,
                              const std::vector<Value>& mentions) {
  using Named = VisitorLanguage::Named;
  if (mentions.empty()) return Named::kNothing;
  if (FindNamed(agent.town.scenario->goods, mentions[0])) return Named::kGood;
  return agent.people.Find(mentions[0]) ? Named::kPerson : Named::kPlace;
}

}  // namespace

std::optional<Answer> AskFeatures(const Actor& agent, const Heard& heard) {
  const RegionState& town = agent.town;
  const Phrasebook phrasebook(agent);
  const Entity* visitor = town.entities.Find(heard.visitor);
  const auto& words = town.scenario->settings.Get<VisitorLanguage>();
  const dialog::Writing& writing = words.language().writing();

  std::optional<Act> known_act;
  const auto named = [&](absl::string_view word, bool may_be_misspelt) {
    return SortOf(agent,
                  MentionsIn(phrasebook, writing, word, may_be_misspelt));
  };
  const auto act = [&] {
    if (!known_act) known_act = words.ActOf(heard.text, named);
    return *known_act;
  };
  std::optional<std::vector<Value>> known_mentions;
  const auto mentions = [&]() -> const std::vector<Value>& {
    if (!known_mentions)
      known_mentions =
          MentionsIn(phrasebook, writing, heard.text, /*forgives=*/true);
    return *known_mentions;
  };
  const auto say = [&](Value value) { return phrasebook.Say(value); };
  const auto way_to = [&](Value place) {
    return phrasebook.Directions(phrasebook.Referent(place), visitor);
  };

  VisitorLine line = {
      .agent = agent.person.name,
      .visitor = heard.visitor,
      .display_name = heard.display_name,
      .text = heard.text,
      .address = heard.address,
      .is_at_hand = heard.is_by_director ||
                    phrasebook.DistanceTo(heard.visitor) <= kAtHandMetres,
      .was_missed = heard.was_missed,
      .act = act,
      .mentions = mentions,
      .say = say,
      .way_to = way_to};
  for (const auto& feature : town.features.all()) {
    feature->Hear(line);
    if (line.reply) {
      return Answer{.speech = *line.reply, .source = line.source};
    }
  }
  return std::nullopt;
}

}  // namespace agora::agents
