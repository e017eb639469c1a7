// The commands that move goods and money.

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agents/script/call.h"
#include "agents/script/verbs.h"
#include "agents/world/body_parts.h"
#include "agents/world/messages.h"
#include "base/status_macros.h"
#include "planner/name.h"

namespace agora::agents::verbs {
namespace {

// The part of the avatar's body that is `wanted`, or else the first empty one.
absl::StatusOr<uint8_t> ChoosePart(const Call& call, const Entity& avatar,
                                   Value wanted = {}) {
  const std::string name = planner::FoldCase(call.town.names.Spell(wanted));
  for (size_t part = 0; part < std::size(kBodyParts); ++part) {
    const bool is_empty = absl::c_none_of(
        avatar.contents,
        [&](const Entity* thing) { return thing->body_part == part; });
    const bool is_wanted = kBodyParts[part] == name;
    if (is_empty && (is_wanted || wanted.is_none())) return part;
    if (is_wanted) return call.Failure(wanted, "is full");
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

absl::Status CheckReach(const Call& call, const Entity& thing) {
  if (thing.is_held() ||
      thing.GapTo(call.actor.avatar().position) <= kReachMetres) {
    return absl::OkStatus();
  }
  return call.Failure(thing.name, "is out of reach");
}

// Claims a thing that the agent is about to take or use up.
absl::Status Grasp(const Call& call) {
  const Entity& thing = call.Thing(0);
  if (!thing.portable) return call.Failure(thing.name, "is not portable");
  RETURN_IF_ERROR(CheckReach(call, thing));
  return ClaimThing(call);
}

// To a millionth, so that three payments of 0.1 use up 0.3 exactly.
double Rounded(double money) { return std::round(money * 1e6) / 1e6; }

absl::Status CheckFunds(const Call& call, const Person& payer, double amount) {
  if (amount >= 0 && Rounded(payer.money - payer.promised - amount) >= 0) {
    return absl::OkStatus();
  }
  return call.Failure(payer.name, absl::StrCat("cannot pay ", amount));
}

void MoveMoney(Town& town, Person& payer, Person& payee, double amount) {
  payer.money = Rounded(payer.money - amount);
  payee.money = Rounded(payee.money + amount);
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

// One thing that is to go from one agent to another.
struct Handover {
  Value thing;
  Person* giver = nullptr;
  Person* receiver = nullptr;
  uint8_t part = 0;
};

// The order for it, if the giver has the thing and the receiver has room.
absl::StatusOr<v1::Command> OrderFor(const Call& call, Handover& handover) {
  const Town& town = call.town;
  RETURN_IF_ERROR(CheckHolds(call, handover.giver->name, handover.thing));
  const Entity& avatar = *town.entities.Find(handover.receiver->name);
  ASSIGN_OR_RETURN(handover.part, ChoosePart(call, avatar));
  v1::Command command;
  command.set_character(town.names.Spell(handover.giver->name));
  v1::Give& give = *command.mutable_give();
  give.set_object_id(town.entities.Find(handover.thing)->id);
  give.set_receiver(town.names.Spell(avatar.name));
  give.set_body_part(std::string(kBodyParts[handover.part]));
  return command;
}

// Records the handover if it took place. Who holds the thing decides, since a
// result may be lost with the link.
bool Settle(const Call& call, const Handover& handover) {
  const auto [thing, giver, receiver, part] = handover;
  if (!CheckHolds(call, receiver->name, thing).ok()) return false;
  Town& town = call.town;
  town.entities.Find(thing)->body_part = part;
  town.reservations.Release(giver->index, thing);
  town.Emit(giver->name, "gave", town.Spell("Give", {thing, receiver->name}));
  return true;
}

Routine HandOver(const Call& call, Handover handover) {
  absl::StatusOr<v1::Command> order = OrderFor(call, handover);
  CO_RETURN_IF_ERROR(order.status());
  const absl::Status status = co_await call.actor.Do(*std::move(order));
  if (Settle(call, handover)) co_return absl::OkStatus();
  co_return status.ok() ? call.Failure(handover.thing, "did not arrive")
                        : status;
}

Routine Sell(const Call& call, Handover sale, double price) {
  Person& buyer = *sale.receiver;
  CO_RETURN_IF_ERROR(CheckFunds(call, buyer, price));
  // Set aside, so that it cannot be spent twice while the body works.
  buyer.promised += price;
  const absl::Cleanup settle = [&] { buyer.promised -= price; };
  CO_RETURN_IF_ERROR(co_await HandOver(call, sale));
  MoveMoney(call.town, buyer, *sale.giver, price);
  co_return absl::OkStatus();
}

// Both orders leave together, so that neither agent can walk off between them.
Routine Barter(const Call& call, Handover there, Value price) {
  Handover back = {price, there.receiver, there.giver};
  absl::StatusOr<v1::Command> return_order = OrderFor(call, back);
  CO_RETURN_IF_ERROR(return_order.status());
  CO_RETURN_IF_ERROR(OrderFor(call, there).status());
  call.town.orders.Send(*std::move(return_order));
  const absl::Status status = co_await HandOver(call, there);
  const bool paid = Settle(call, back);
  co_return paid || !status.ok() ? status
                                 : call.Failure(price, "did not arrive");
}

// The call's first operand changes hands for its third: nothing, money, or a
// thing that the receiver holds.
Routine Trade(const Call& call, Person& giver, Person& receiver) {
  const Handover handover = {call[0], &giver, &receiver};
  const Value price = call[2];
  if (price.is_none()) return HandOver(call, handover);
  if (price.is_number()) return Sell(call, handover, price.number());
  return Barter(call, handover, price);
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
  CO_RETURN_IF_ERROR(Grasp(call));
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
  CO_RETURN_IF_ERROR(Grasp(call));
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
  CO_RETURN_IF_ERROR(CheckReach(call, call.Thing(1)));
  const Value name = call.Has(2) ? call[2] : call.town.scenario->words.shelf;
  Reservations& reservations = call.town.reservations;
  std::vector<const Spot*> empty = Repository::EmptySpots(call.Thing(1), name);
  std::erase_if(empty, [&](const Spot* spot) {
    return reservations.IsBeingFilled(*spot);
  });
  if (empty.empty()) {
    co_return call.Failure(
        call[1], absl::StrCat("has no empty ", call.town.names.Spell(name)));
  }
  const Vec3 here = call.actor.avatar().position;
  const Spot* nearest =
      *absl::c_min_element(empty, [&](const Spot* a, const Spot* b) {
        return Distance(here, a->position) < Distance(here, b->position);
      });
  // The spot looks empty until the region reports the thing on it.
  const int agent = call.actor.person.index;
  reservations.StartFilling(agent, *nearest);
  const absl::Cleanup filled = [&] { reservations.EndFilling(agent); };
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
