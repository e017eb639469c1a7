// The commands with which an agent acts where it stands.

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/script/call.h"
#include "agents/script/speech.h"
#include "agents/script/verbs.h"
#include "agents/space/messages.h"
#include "base/unicode.h"

namespace agora::agents::verbs {
namespace {

// A symbol has no letter case, and OpenSimulator's own names are in lower case.
std::string NameOf(const RegionState& town, Value value) {
  if (value.is_text()) return town.Wording(value);
  return FoldCase(town.names.Spell(value));
}

absl::Status CheckIsObject(const Call& call) {
  if (call.Thing(0).type == Entity::Type::kObject) return absl::OkStatus();
  return call.Failure(call[0], "is no object");
}

// That of the spot where the actor stands, or else the nearest. Null if none.
const Perch* PerchOn(const Entity& seat, const Actor& actor) {
  const Spot* own = actor.town.reservations.SpotOf(actor.person.index, seat);
  if (own != nullptr && own->perch) return &*own->perch;
  const Vec3 here = actor.avatar().position;
  const Perch* nearest = nullptr;
  for (const Spot& spot : seat.spots) {
    if (spot.perch &&
        (nearest == nullptr || Distance(spot.perch->position, here) <
                                   Distance(nearest->position, here))) {
      nearest = &*spot.perch;
    }
  }
  return nearest;
}

Routine Speak(Call& call, v1::Volume volume) {
  const absl::StatusOr<std::string> text = call.Words(0);
  CO_RETURN_IF_ERROR(text.status());
  call.actor.Say(*text, volume);
  co_return co_await call.actor.Wait(absl::ZeroDuration());
}

// Ends at `limit`, or earlier when the need is sated.
Routine UntilSated(const Call& call, Value need_name, absl::Duration limit) {
  Actor& actor = call.actor;
  const Clock& clock = call.town.clock;
  const Need* need = actor.person.body.FindNeed(need_name);
  if (need == nullptr) co_return call.Failure(need_name, "is no need");
  while (!need->IsSated(clock.moment()) && actor.now() < limit) {
    const absl::Duration end =
        std::min(limit, clock.At(need->BecomesSated(clock.moment())));
    if (end == absl::InfiniteDuration()) {
      co_return call.Failure(need_name, "would never be sated this way");
    }
    co_await actor.fiber.PauseUntil(end);
  }
  co_return absl::OkStatus();
}

}  // namespace

Routine Sit(Call& call) {
  if (call.Has(0)) CO_RETURN_IF_ERROR(CheckIsObject(call));
  v1::Command command;
  v1::Sit& sit = *command.mutable_sit();
  if (call.Has(0)) {
    sit.set_object_id(call.Thing(0).id);
    if (const Perch* perch = PerchOn(call.Thing(0), call.actor)) {
      ToMessage(perch->position, sit.mutable_perch()->mutable_position());
      sit.mutable_perch()->set_heading_radians(perch->heading);
      sit.mutable_perch()->set_lying(perch->lying);
    }
  }
  call.actor.seated = true;
  co_return co_await call.actor.Do(std::move(command));
}

Routine Stand(Call& call) {
  v1::Command command;
  command.mutable_stand();
  call.actor.seated = false;
  return call.actor.Do(std::move(command));
}

Routine Animate(Call& call) {
  std::vector<std::string>& playing = call.actor.animations;
  const std::string name = NameOf(call.town, call[0]);
  call.actor.Animate(name, /*stop=*/false);
  if (std::find(playing.begin(), playing.end(), name) == playing.end()) {
    playing.push_back(name);
  }
  return call.actor.Wait(absl::ZeroDuration());
}

Routine StopAnimation(Call& call) {
  const std::string name = NameOf(call.town, call[0]);
  call.actor.Animate(name, /*stop=*/true);
  std::erase(call.actor.animations, name);
  return call.actor.Wait(absl::ZeroDuration());
}

Routine Say(Call& call) { return Speak(call, v1::VOLUME_UNSPECIFIED); }
Routine Whisper(Call& call) { return Speak(call, v1::VOLUME_WHISPER); }
Routine Shout(Call& call) { return Speak(call, v1::VOLUME_SHOUT); }

Routine SpeakLines(Call& call) {
  const std::vector<std::string>& names =
      call.actor.person.doing.back()->variables;
  Blanks blanks;
  for (size_t slot = 0; slot < names.size(); ++slot) {
    const Value value = call.frame.bindings[slot];
    if (!value.is_none()) blanks.push_back({names[slot], value});
  }
  call.town.features.Get<Speech>().Say(call.actor, NameOf(call.town, call[0]),
                                       blanks);
  return call.actor.Wait(absl::ZeroDuration());
}

Routine Touch(Call& call) {
  CO_RETURN_IF_ERROR(CheckIsObject(call));
  v1::Command command;
  command.mutable_touch()->set_object_id(call.Thing(0).id);
  co_return co_await call.actor.Do(std::move(command));
}

Routine Custom(Call& call) {
  const RegionState& town = call.town;
  v1::Command command;
  command.set_timeout_seconds(60);
  v1::Custom& custom = *command.mutable_custom();
  for (const planner::Expression& item : call.Items(0)) {
    const absl::StatusOr<Value> value = call.frame.Require(item);
    CO_RETURN_IF_ERROR(value.status());
    const Entity* entity = town.entities.Find(*value);
    if (&item == call.Items(0).data()) {
      custom.set_name(NameOf(town, *value));
    } else {
      custom.add_arguments(entity != nullptr ? entity->id
                                             : NameOf(town, *value));
    }
  }
  co_return co_await call.actor.Do(std::move(command));
}

Routine Perform(Call& call) {
  Actor& actor = call.actor;
  const Activity& activity =
      call.town.scenario->activities[call.instruction.activity];
  // The argument is the one operand that the shorter form lacks.
  const int seconds = static_cast<int>(call.instruction.operands.size()) - 2;
  const int until = seconds + 1;
  Value it = seconds == 0 ? Value() : call[0];
  if (const Entity* thing = call.town.entities.Find(it)) it = thing->kind;

  const Engagement engagement(actor, activity);
  if (call.Has(until)) {
    const Value need = call.frame.Parts(call.Items(until)[0])[1];
    const absl::Duration limit =
        actor.now() + absl::Seconds(call.NumberOr(seconds, kNever));
    CO_RETURN_IF_ERROR(co_await actor.Wait(absl::ZeroDuration()));
    CO_RETURN_IF_ERROR(co_await UntilSated(call, need, limit));
  } else {
    const absl::Duration length =
        absl::Seconds(call.NumberOr(seconds, activity.seconds));
    CO_RETURN_IF_ERROR(co_await actor.Wait(length));
  }
  const absl::Status gain =
      actor.person.body.Gain(activity, it, call.town.clock.moment());
  if (gain.ok() || it.is_none()) co_return gain;
  co_return call.Failure(it, absl::StrCat("will not do: ", gain.message()));
}

Routine Busy(Call& call) {
  const Activity* activity = FindNamed(call.town.scenario->activities, call[0]);
  if (activity == nullptr) co_return call.Failure(call[0], "is no activity");
  call.actor.busy.emplace(call.actor, *activity);
  co_return absl::OkStatus();
}

Routine Wait(Call& call) {
  return call.actor.Wait(absl::Seconds(call[0].number()));
}

}  // namespace agora::agents::verbs
