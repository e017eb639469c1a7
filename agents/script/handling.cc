// The commands that move goods and money.

#include <algorithm>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/script/call.h"
#include "agents/script/verbs.h"
#include "agents/world/messages.h"
#include "planner/name.h"

namespace agora::agents::verbs {
namespace {

// In the order in which they fill up.
constexpr absl::string_view kBodyParts[] = {"right_hand", "left_hand", "hip",
                                            "back",       "chest",     "head"};

// The part of the avatar's body that is `wanted`, or else the first empty one.
absl::StatusOr<uint8_t> ChoosePart(const Call& call, const Entity& avatar,
                                   Value wanted = {}) {
  const std::string name = planner::FoldCase(call.town.names.Spell(wanted));
  for (size_t part = 0; part < std::size(kBodyParts); ++part) {
    const bool is_empty = absl::c_none_of(
        avatar.contents,
        [&](const Entity* thing) { return thing->body_part == part; });
    if (wanted.is_none() ? is_empty : kBodyParts[part] == name) return part;
  }
  if (wanted.is_none()) return call.Failure(avatar.name, "can carry no more");
  return call.Failure(
      wanted, absl::StrCat("is none of ", absl::StrJoin(kBodyParts, ", ")));
}

absl::Status CheckHolds(const Call& call, Value holder, Value name) {
  const Entity* thing = call.town.entities.Find(name);
  if (thing != nullptr && thing->is_held() && thing->parent->name == holder) {
    return absl::OkStatus();
  }
  return call.Failure(
      holder, absl::StrCat("does not hold ", call.town.names.Spell(name)));
}

absl::Status ClaimThing(const Call& call) {
  const Entity& thing = call.Thing(0);
  const Person& self = call.actor.person;
  if (!call.town.reservations.IsFreeFor(self.index, thing.name) ||
      (thing.is_held() && thing.parent->name != self.name)) {
    return call.Failure(thing.name, "is taken");
  }
  call.town.reservations.Claim(self.index, thing.name);
  return absl::OkStatus();
}

absl::Status CheckFunds(const Call& call, const Person& payer, double amount) {
  if (amount >= 0 && payer.money - payer.promised >= amount)
    return absl::OkStatus();
  return call.Failure(payer.name, absl::StrCat("cannot pay ", amount));
}

void MoveMoney(Town& town, Person& payer, Person& payee, double amount) {
  payer.money -= amount;
  payee.money += amount;
  town.Emit(payer.name, "paid",
            town.Spell("Pay", {payee.name, Value::Number(amount)}));
}

// Once the body has such an order, its consequences must follow: no need
// interrupts `deed`. The pause after it is where one may.
Routine Commit(Actor& actor, Routine deed) {
  absl::Status status;
  {
    actor.committed = true;
    const absl::Cleanup done = [&] { actor.committed = false; };
    status = co_await deed;
  }
  CO_RETURN_IF_ERROR(co_await actor.Wait(absl::ZeroDuration()));
  co_return status;
}

Routine HandOver(const Call& call, Value name, Person& giver,
                 Person& receiver) {
  Town& town = call.town;
  CO_RETURN_IF_ERROR(CheckHolds(call, giver.name, name));
  const Entity* avatar = town.entities.Find(receiver.name);
  if (avatar == nullptr) co_return call.Failure(receiver.name, "is gone");
  const absl::StatusOr<uint8_t> part = ChoosePart(call, *avatar);
  CO_RETURN_IF_ERROR(part.status());

  v1::Command command;
  command.set_character(town.names.Spell(giver.name));
  command.mutable_give()->set_object_id(town.entities.Find(name)->id);
  command.mutable_give()->set_receiver(town.names.Spell(receiver.name));
  command.mutable_give()->set_body_part(std::string(kBodyParts[*part]));
  CO_RETURN_IF_ERROR(co_await call.actor.Do(std::move(command)));

  if (Entity* thing = town.entities.Find(name)) thing->body_part = *part;
  town.reservations.Release(giver.index, name);
  town.Emit(giver.name, "gave", town.Spell("Give", {name, receiver.name}));
  co_return absl::OkStatus();
}

// The call's first operand changes hands for its third: nothing, money, or a
// thing that the receiver holds.
Routine Trade(const Call& call, Person& giver, Person& receiver) {
  const Value price = call[2];
  if (price.is_number()) {
    CO_RETURN_IF_ERROR(CheckFunds(call, receiver, price.number()));
    // Set aside, so that it cannot be spent twice while the body works.
    receiver.promised += price.number();
    const absl::Cleanup settle = [&] { receiver.promised -= price.number(); };
    CO_RETURN_IF_ERROR(co_await HandOver(call, call[0], giver, receiver));
    MoveMoney(call.town, receiver, giver, price.number());
    co_return absl::OkStatus();
  }
  if (price.is_none())
    co_return co_await HandOver(call, call[0], giver, receiver);

  CO_RETURN_IF_ERROR(CheckHolds(call, receiver.name, price));
  CO_RETURN_IF_ERROR(co_await HandOver(call, call[0], giver, receiver));
  const absl::Status paid = co_await HandOver(call, price, receiver, giver);
  if (!paid.ok())
    (co_await HandOver(call, call[0], receiver, giver)).IgnoreError();
  co_return paid;
}

Routine PutDownAt(const Call& call, Vec3 position) {
  const Person& self = call.actor.person;
  CO_RETURN_IF_ERROR(CheckHolds(call, self.name, call[0]));
  v1::Command command;
  command.mutable_put_down()->set_object_id(call.Thing(0).id);
  ToMessage(position, command.mutable_put_down()->mutable_position());
  CO_RETURN_IF_ERROR(co_await call.actor.Do(std::move(command)));
  call.town.reservations.Release(self.index, call[0]);
  co_return absl::OkStatus();
}

Routine MakeInHand(Call& call) {
  Town& town = call.town;
  const Good* good = FindNamed(town.scenario->goods, call[1]);
  if (good == nullptr) co_return call.Failure(call[1], "is no good");
  const absl::StatusOr<uint8_t> part = ChoosePart(call, call.actor.avatar());
  CO_RETURN_IF_ERROR(part.status());

  v1::Command command = town.OrderToMake(*good);
  command.mutable_make()->set_body_part(std::string(kBodyParts[*part]));
  std::string id;
  CO_RETURN_IF_ERROR(co_await call.actor.Do(std::move(command), &id));

  Entity* made = town.entities.FindById(id);
  if (made == nullptr) co_return call.Failure(good->name, "did not appear");
  made->body_part = *part;
  call.Bind(0, made->name);
  call.actor.Emit("made", town.Spell("Make", {good->name, made->name}));
  co_return absl::OkStatus();
}

Routine Destroy(const Call& call) {
  CO_RETURN_IF_ERROR(ClaimThing(call));
  const Value kind = call.Thing(0).kind;
  v1::Command command;
  command.mutable_use_up()->set_object_id(call.Thing(0).id);
  CO_RETURN_IF_ERROR(co_await call.actor.Do(std::move(command)));
  call.town.reservations.Release(call.actor.person.index, call[0]);
  call.actor.Emit("used_up", call.town.Spell("UseUp", {kind, call[0]}));
  co_return absl::OkStatus();
}

}  // namespace

Routine Take(Call& call) {
  CO_RETURN_IF_ERROR(ClaimThing(call));
  Entity& thing = call.Thing(0);
  if (thing.is_held()) co_return absl::OkStatus();
  const absl::StatusOr<uint8_t> part =
      ChoosePart(call, call.actor.avatar(), call[1]);
  CO_RETURN_IF_ERROR(part.status());
  thing.body_part = *part;
  v1::Command command;
  command.mutable_take()->set_object_id(thing.id);
  command.mutable_take()->set_body_part(std::string(kBodyParts[*part]));
  co_return co_await call.actor.Do(std::move(command));
}

Routine TakeFrom(Call& call) {
  return Commit(call.actor,
                Trade(call, *call.town.FindPerson(call[1]), call.actor.person));
}

Routine Give(Call& call) {
  return Commit(call.actor,
                Trade(call, call.actor.person, *call.town.FindPerson(call[1])));
}

Routine Pay(Call& call) {
  Person& self = call.actor.person;
  CO_RETURN_IF_ERROR(CheckFunds(call, self, call[0].number()));
  MoveMoney(call.town, self, *call.town.FindPerson(call[1]), call[0].number());
  co_return absl::OkStatus();
}

Routine PutDown(Call& call) {
  const Entity& avatar = call.actor.avatar();
  return PutDownAt(call, avatar.position + Turned({0.5}, avatar.heading));
}

Routine PutDownOn(Call& call) {
  const Value name = call.Has(2) ? call[2] : call.town.scenario->words.shelf;
  const std::vector<const Spot*> empty =
      Repository::EmptySpots(call.Thing(1), name);
  if (empty.empty()) {
    co_return call.Failure(
        call[1], absl::StrCat("has no empty ", call.town.names.Spell(name)));
  }
  const Vec3 here = call.actor.avatar().position;
  const Spot* nearest =
      *absl::c_min_element(empty, [&](const Spot* a, const Spot* b) {
        return Distance(here, a->position) < Distance(here, b->position);
      });
  co_return co_await PutDownAt(call, nearest->position);
}

Routine Make(Call& call) { return Commit(call.actor, MakeInHand(call)); }

Routine UseUp(Call& call) { return Commit(call.actor, Destroy(call)); }

Routine Claim(Call& call) { co_return ClaimThing(call); }

Routine Release(Call& call) {
  call.town.reservations.Release(call.actor.person.index, call[0]);
  co_return absl::OkStatus();
}

}  // namespace agora::agents::verbs
