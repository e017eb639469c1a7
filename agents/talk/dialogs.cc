#include "agents/talk/dialogs.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "dialog/bot.h"
#include "planner/name.h"

namespace agora::agents {
namespace {

constexpr double kEarshotMetres = 20;
constexpr double kCloseMetres = 5;

std::string FirstWord(absl::string_view name) {
  return std::string(name.substr(0, name.find(' ')));
}

}  // namespace

Person* Dialogs::Addressee(const Entity& visitor,
                           absl::string_view text) const {
  const std::string line = planner::FoldCase(text);
  Person* listener = nullptr;
  Person* closest = nullptr;
  for (const Entity* near :
       town_.entities.Near(visitor.position, kEarshotMetres)) {
    Person* agent = town_.FindPerson(near->name);
    if (agent == nullptr || agent->character->bot == nullptr) continue;
    if (absl::StrContains(line, planner::FoldCase(FirstWord(
                                    agent->character->display_name)))) {
      return agent;
    }
    if (listener == nullptr && agent->visitor == visitor.name &&
        town_.clock.now() < agent->listens_until) {
      listener = agent;
    }
    if (closest == nullptr &&
        Distance(visitor.position, near->position) <= kCloseMetres) {
      closest = agent;
    }
  }
  return listener != nullptr ? listener : closest;
}

absl::StatusOr<std::string> Dialogs::Answer(const Person& agent,
                                            const std::string& visitor_key,
                                            absl::string_view visitor_name,
                                            absl::string_view text) {
  if (agent.character->bot == nullptr) {
    return absl::FailedPreconditionError(absl::StrCat(
        "agent: ", town_.names.Spell(agent.name), " has no bot to talk with"));
  }
  dialog::Session& session = sessions_[{agent.index, visitor_key}];
  session.predicates["visitor"] = FirstWord(visitor_name);
  session.predicates["self"] = agent.character->display_name;
  const dialog::Reply reply =
      agent.character->bot->Respond(session, text, town_.random, {});
  return absl::StrJoin(reply.parts, " ",
                       [](std::string* out, const dialog::ReplyPart& part) {
                         out->append(part.speech);
                       });
}

}  // namespace agora::agents
