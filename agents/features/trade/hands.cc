#include "agents/features/trade/hands.h"

#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "agents/space/body_rules.h"
#include "agents/space/messages.h"

namespace agora::agents {
namespace {

// How long a thing is seen in the hand.
constexpr absl::Duration kInHand = absl::Seconds(2);
constexpr absl::Duration kLongestCommand = absl::Seconds(30);
// An agent with a longer queue would be handing things to those who have left.
constexpr int kLongestQueue = 4;
constexpr int kRemovalTries = 5;

// Empty if it can carry no more.
std::string FreePart(const Entity& avatar) {
  for (size_t part = 0; part < std::size(kBodyParts); ++part) {
    if (absl::c_none_of(avatar.contents, [&](const Entity* thing) {
          return thing->body_part == part;
        })) {
      return std::string(kBodyParts[part]);
    }
  }
  return "";
}

}  // namespace

Value Hands::SpareWare(Value agent, Value good, int keep) const {
  const Entity* avatar = town_.entities.Find(agent);
  if (avatar == nullptr) return {};
  int found = 0;
  for (const Entity* thing : town_.entities.OfKind(good)) {
    if (thing->portable && thing->parent != nullptr && !thing->is_held() &&
        thing->GapTo(avatar->position) <= kReachMetres &&
        town_.locks.IsFree(thing->name) &&
        town_.reservations.IsFreeFor(place_, thing->name) && ++found > keep) {
      return thing->name;
    }
  }
  return {};
}

void Hands::Pass(Value agent, Value good, Value thing) {
  const auto queue = absl::c_count_if(
      passings_, [&](const Passing& other) { return other.agent == agent; });
  if (thing.is_none() && queue >= kLongestQueue) return;
  Passing& passing = passings_.emplace_back();
  passing.agent = agent;
  passing.good = good;
  Claim(passing, thing);
  town_.Wake(place_);
}

void Hands::Lay(Value good, const Entity& altar) {
  const Good* kind = FindNamed(town_.scenario->goods, good);
  const std::vector<const Spot*> empty =
      Repository::EmptySpots(altar, town_.scenario->words.shelf);
  if (kind == nullptr || empty.empty()) return;
  v1::Command command = town_.OrderToMake(*kind);
  // The priest fills the nearest spot, and another visitor may be as quick.
  ToMessage(empty[town_.random.Below(empty.size())]->position,
            command.mutable_make()->mutable_position());
  if (town_.commands.Send(std::move(command))) {
    town_.Emit(Value(), events::kMade, town_.Spell("Make", {good, altar.name}));
  }
}

void Hands::Claim(Passing& passing, Value thing) {
  passing.thing = thing;
  if (thing.is_none()) return;
  town_.locks.Lock(thing);
  town_.reservations.Claim(place_, thing);
}

void Hands::Release(const Passing& passing) {
  if (passing.thing.is_none()) return;
  town_.locks.Unlock(passing.thing);
  town_.reservations.Release(place_, passing.thing);
}

void Hands::TakeTurn() {
  absl::flat_hash_set<Value> busy;
  for (auto passing = passings_.begin(); passing != passings_.end();) {
    if (!busy.insert(passing->agent).second) {
      ++passing;
      continue;
    }
    if (!passing->fiber.running()) passing->fiber.Start(Run(*passing));
    if (passing->fiber.Resume()) {
      busy.erase(passing->agent);
      Release(*passing);
      passing = passings_.erase(passing);
    } else {
      town_.agenda.WakeBy(place_, passing++->fiber.deadline());
    }
  }
}

// --- Routines ---

Routine Hands::Run(Passing& passing) {
  if (passing.is_restored) {
    if (passing.thing.is_none()) Claim(passing, StrayOf(passing));
    co_return co_await Remove(passing);
  }
  if (const Entity* avatar = town_.entities.Find(passing.agent)) {
    for (const Entity* thing : avatar->contents) {
      passing.held.push_back(thing->id);
    }
  }
  if (body_outlives_) town_.locks.LockUntilSaved(passing.agent);
  while (!town_.locks.IsSaved(passing.agent)) {
    town_.locks.Notify(place_);
    co_await passing.fiber.PauseUntil(absl::InfiniteDuration());
  }
  const absl::Status taken = co_await TakeInHand(passing);
  if (taken.ok()) CO_RETURN_IF_ERROR(co_await Linger(passing));
  // The result of a `Make` may have been lost with the link.
  if (passing.thing.is_none()) Claim(passing, StrayOf(passing));
  co_return co_await Remove(passing);
}

Routine Hands::TakeInHand(Passing& passing) {
  const Entity* avatar = town_.entities.Find(passing.agent);
  const Entity* thing = town_.entities.Find(passing.thing);
  const Good* good = FindNamed(town_.scenario->goods, passing.good);
  if (thing != nullptr && thing->is_held()) co_return absl::OkStatus();
  const std::string part = avatar == nullptr ? "" : FreePart(*avatar);
  if (part.empty() || good == nullptr ||
      (thing == nullptr && !passing.thing.is_none())) {
    co_return absl::FailedPreconditionError("there is nothing to show");
  }

  v1::Command command;
  std::string id;
  if (thing == nullptr) {
    command = town_.OrderToMake(*good);
    command.mutable_make()->set_body_part(part);
  } else {
    command.mutable_take()->set_object_id(thing->id);
    command.mutable_take()->set_body_part(part);
  }
  command.set_character(town_.names.Spell(passing.agent));
  CO_RETURN_IF_ERROR(co_await Do(passing, std::move(command), &id));
  if (const Entity* made = town_.entities.FindById(id)) {
    Claim(passing, made->name);
    town_.Emit(passing.agent, events::kMade,
               town_.Spell("Make", {passing.good, made->name}));
  }
  if (Entity* held = town_.entities.Find(passing.thing)) {
    held->body_part =
        static_cast<uint8_t>(absl::c_find(kBodyParts, part) - kBodyParts);
  }
  co_return absl::OkStatus();
}

Routine Hands::Remove(Passing& passing) {
  for (int tries = 0; tries < kRemovalTries; ++tries) {
    const Entity* thing = town_.entities.Find(passing.thing);
    if (thing == nullptr) break;
    v1::Command command;
    command.mutable_use_up()->set_object_id(thing->id);
    if (thing->is_held()) {
      command.set_character(town_.names.Spell(thing->parent->name));
    }
    const absl::Status status = co_await Do(passing, std::move(command));
    if (status.ok()) {
      town_.Emit(passing.agent, events::kUsedUp,
                 town_.Spell("UseUp", {passing.good, passing.thing}));
      break;
    }
    CO_RETURN_IF_ERROR(co_await Linger(passing));
  }
  co_return absl::OkStatus();
}

Routine Hands::Do(Passing& passing, v1::Command command, std::string* created) {
  OpenCommands& commands = town_.commands;
  const absl::StatusOr<uint64_t> id = commands.Open(std::move(command), place_);
  CO_RETURN_IF_ERROR(id.status());
  const absl::Cleanup close = [&] { commands.Close(*id); };
  const absl::Duration deadline = town_.clock.now() + kLongestCommand;
  while (commands.ResultOf(*id) == nullptr) {
    if (town_.clock.now() >= deadline) {
      co_return absl::DeadlineExceededError("the region gave no result");
    }
    co_await passing.fiber.PauseUntil(deadline);
  }
  if (created != nullptr) *created = commands.ResultOf(*id)->entity_id;
  co_return commands.ResultOf(*id)->status;
}

Routine Hands::Linger(Passing& passing) {
  const absl::Duration end = town_.clock.now() + kInHand;
  while (town_.clock.now() < end) co_await passing.fiber.PauseUntil(end);
  co_return absl::OkStatus();
}

Value Hands::StrayOf(const Passing& passing) const {
  const Entity* avatar = town_.entities.Find(passing.agent);
  if (avatar == nullptr) return {};
  for (const Entity* thing : avatar->contents) {
    if (thing->kind == passing.good &&
        !absl::c_linear_search(passing.held, thing->id)) {
      return thing->name;
    }
  }
  return {};
}

// --- Keeping ---

void Hands::OnNotice(const Notice& notice) {
  const auto* visit = std::get_if<notice::FreshVisit>(&notice);
  if ((visit != nullptr && visit->resets) ||
      std::holds_alternative<notice::Closing>(notice)) {
    for (const Passing& passing : passings_) Release(passing);
    passings_.clear();
  }
}

void Hands::Save(SavedRegion& saved) const {
  int number = 0;
  for (const Passing& passing : passings_) {
    const bool has_thing = !passing.thing.is_none();
    // A body that stops with the service has made nothing that was not saved.
    const bool may_be_made =
        body_outlives_ && (passing.fiber.running() || passing.is_restored);
    if (!has_thing && !may_be_made) continue;
    saved.records[{.kind = "handover", .name = absl::StrCat(++number)}]
        .fields = {{"agent", town_.names.Spell(passing.agent)},
                   {"good", town_.names.Spell(passing.good)},
                   {"thing", has_thing ? town_.names.Spell(passing.thing) : ""},
                   {"held", passing.held}};
  }
}

bool Hands::Restore(const RecordKey& key, const Record& record) {
  if (key.kind != "handover") return false;
  const auto name = [&](const char* field) {
    return town_.names.Learn(record.Get<std::string>(field));
  };
  Passing& passing = passings_.emplace_back();
  passing.agent = name("agent");
  passing.good = name("good");
  passing.held = record.Get<Record::Texts>("held");
  passing.is_restored = true;
  Claim(passing, name("thing"));
  town_.Wake(place_);
  return true;
}

}  // namespace agora::agents
