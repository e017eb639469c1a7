#include "agents/script/tool_and_sound.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "agents/scenario/appearances.h"
#include "agents/space/body_rules.h"

namespace agora::agents {
namespace {

bool IsHandFull(const Actor& actor, absl::string_view hand) {
  const Entity* avatar = actor.town.entities.Find(actor.person.name);
  return avatar != nullptr &&
         absl::c_any_of(avatar->contents, [&](const Entity* thing) {
           return kBodyParts[thing->body_part] == hand;
         });
}

}  // namespace

void StartToolAndSound(const Actor& actor, const Activity& activity) {
  if (!activity.tool.is_none()) {
    const v1::Wield& tool =
        actor.town.scenario->settings.Get<Appearances>().tools.at(
            activity.tool);
    if (!IsHandFull(actor, tool.body_part())) {
      v1::Command command;
      *command.mutable_wield() = tool;
      actor.Send(std::move(command));
    }
  }
  if (!activity.sound.empty()) {
    v1::Command command;
    command.mutable_play_sound()->set_name(activity.sound);
    command.mutable_play_sound()->set_repeat(true);
    actor.Send(std::move(command));
  }
}

void StopToolAndSound(const Actor& actor, const Activity& activity) {
  if (!activity.tool.is_none()) {
    v1::Command command;
    command.mutable_wield();
    actor.Send(std::move(command));
  }
  if (!activity.sound.empty()) {
    v1::Command command;
    command.mutable_play_sound()->set_name(activity.sound);
    command.mutable_play_sound()->set_stop(true);
    actor.Send(std::move(command));
  }
}

}  // namespace agora::agents
