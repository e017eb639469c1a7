// Agents who answer visitors, and the command with which one starts a talk.

#include <string>

#include "agents/features/talk/asides.h"
#include "agents/features/talk/dialogs.h"
#include "agents/features/talk/replies.h"
#include "agents/mind/feature_spec.h"
#include "agents/scenario/quest.h"
#include "agents/script/call.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

Routine TalkTo(Call& call) {
  const Actor& actor = call.actor;
  const Entity& visitor = call.Thing(0);
  if (visitor.type != Entity::Type::kVisitor) {
    co_return call.Failure(call[0], "is no visitor");
  }
  if (Distance(visitor.position, actor.avatar().position) > kEarshotMetres) {
    co_return call.Failure(call[0], "is out of earshot");
  }

  const auto& rules = call.town.scenario->settings.Get<TalkRules>();
  const dialog::Bot* bot = rules.BotOf(*actor.person.character);
  if (call.Has(1)) {
    const auto named = rules.bots.find(
        FoldCase(call[1].is_text() ? call.town.Wording(call[1])
                                   : call.town.names.Spell(call[1])));
    if (named == rules.bots.end()) co_return call.Failure(call[1], "is no bot");
    bot = named->second.get();
  }
  if (bot == nullptr) co_return call.Failure(actor.person.name, "has no bot");

  const absl::StatusOr<std::string> opening = call.Words(2);
  CO_RETURN_IF_ERROR(opening.status());
  co_return co_await call.town.features.Get<Dialogs>().Start(
      actor.person, visitor, *bot, *opening);
}

void ReadTalk(const Loading& loading) {
  auto& rules = loading.scenario.settings.Add<TalkRules>();
  ReadTalkFile(loading, rules);
  ReadBots(loading, TalkTo, rules);
  std::vector<Value>& talkers = loading.scenario.settings.Add<Talkers>().names;
  for (const Character& one : loading.scenario.cast) {
    if (one.role != nullptr && rules.BotOf(one) != nullptr)
      talkers.push_back(one.name);
  }
}

}  // namespace

FeatureSpec TalkFeature() {
  return {.forms = {{TalkTo, "talkTo", "THING [as BOT] [about WORDS]"}},
          .read = ReadTalk,
          .add =
              [](RegionState& town, Population& population,
                 const SimulationOptions& options) {
                town.features.Add<Replies>(town, population);
                town.features.Add<Dialogs>(town, population, options.patience);
                town.features.Add<Asides>(
                    town, population,
                    options.body_outlives || options.is_saved);
              },
          .files = {"talk.toml", "bots"}};
}

}  // namespace agora::agents
