#include "agents/script/actor.h"

#include <algorithm>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "agents/script/tool_and_sound.h"
#include "agents/space/body_rules.h"
#include "agents/space/messages.h"
#include "base/unicode.h"
#include "dialog/reply.h"

namespace agora::agents {
namespace {

// The body times its commands out. This is for a body that forgets one.
constexpr absl::Duration kPatience = absl::Seconds(30);

}  // namespace

Routine Actor::Do(v1::Command command, std::string* created) {
  const absl::Duration deadline =
      now() + absl::Seconds(command.timeout_seconds()) + kPatience;
  if (command.character().empty()) {
    command.set_character(town.names.Spell(person.name));
  }
  const absl::StatusOr<uint64_t> id =
      town.commands.Open(std::move(command), person.index);
  CO_RETURN_IF_ERROR(id.status());
  const absl::Cleanup close = [&] { town.commands.Close(*id); };

  while (town.commands.ResultOf(*id) == nullptr) {
    if (now() >= deadline) {
      co_return absl::DeadlineExceededError("the region gave no result");
    }
    co_await fiber.PauseUntil(deadline);
  }
  const OpenCommands::Result& result = *town.commands.ResultOf(*id);
  if (created != nullptr) *created = result.entity_id;
  co_return result.status;
}

void Actor::Send(v1::Command command) const {
  command.set_character(town.names.Spell(person.name));
  town.commands.Send(std::move(command));
}

Routine Actor::Wait(absl::Duration length) {
  const absl::Duration end = now() + std::max(length, absl::Milliseconds(100));
  while (now() < end) co_await fiber.PauseUntil(end);
  co_return absl::OkStatus();
}

Routine Actor::Face(Vec3 target) {
  v1::Command command;
  ToMessage(target, command.mutable_face()->mutable_target());
  return Do(std::move(command));
}

void Actor::Write(const Entity& visitor, absl::string_view text) const {
  for (std::string& line : dialog::ChatLines(text, kChatLineBytes)) {
    v1::Command command;
    command.mutable_tell()->set_receiver_id(visitor.id);
    command.mutable_tell()->set_text(std::move(line));
    Send(std::move(command));
  }
  Emit(events::kWrote, town.Spell("Tell", {visitor.name}));
}

void Actor::Say(absl::string_view text, v1::Volume volume,
                uint64_t about) const {
  for (std::string& line : dialog::ChatLines(text, kChatLineBytes)) {
    v1::Event& said = Emit(events::kSaid, "Say()");
    said.set_text(line);
    said.set_about(about);
    v1::Command command;
    command.mutable_say()->set_text(std::move(line));
    command.mutable_say()->set_volume(volume);
    Send(std::move(command));
  }
}

void Actor::Animate(const std::string& animation, bool stop) const {
  if (animation.empty()) return;
  const auto& replacements = town.scenario->animations;
  const auto found = replacements.empty()
                         ? replacements.end()
                         : replacements.find(FoldCase(animation));
  const std::string& name =
      found == replacements.end() ? animation : found->second;
  if (name.empty()) return;
  v1::Command command;
  command.mutable_animate()->set_name(name);
  command.mutable_animate()->set_stop(stop);
  command.mutable_animate()->set_repeat(
      !stop && animation == person.body.activity().animation);
  Send(std::move(command));
}

void Actor::KeepAnimations(size_t count) {
  for (; animations.size() > count; animations.pop_back()) {
    Animate(animations.back(), /*stop=*/true);
  }
}

void Actor::SetActivity(const Activity& activity) const {
  person.body.SetActivity(activity, town.clock.moment());
}

bool Actor::IsRunning(Verb verb) const {
  const auto found = town.scenario->instructions.find(statement);
  return found != town.scenario->instructions.end() &&
         found->second.verb == verb;
}

Engagement::Engagement(Actor& actor, const Activity& activity)
    : actor_(actor), activity_(activity) {
  actor_.busy.reset();
  // One that was taken up beside the plan, such as a chat.
  const std::string& before = actor_.person.body.activity().animation;
  if (before != activity_.animation) actor_.Animate(before, /*stop=*/true);
  actor_.SetActivity(activity_);
  StartToolAndSound(actor_, activity_);
  actor_.Animate(activity_.animation, /*stop=*/false);
}

Engagement::~Engagement() {
  StopToolAndSound(actor_, activity_);
  actor_.Animate(activity_.animation, /*stop=*/true);
  actor_.SetActivity(actor_.town.scenario->activities[kStanding]);
}

}  // namespace agora::agents
