// Money, and the commands with which goods and money change hands.

#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "agents/features/trade/bags.h"
#include "agents/features/trade/hands.h"
#include "agents/features/trade/market.h"
#include "agents/features/trade/purses.h"
#include "agents/features/trade/read_market.h"
#include "agents/features/trade/trades.h"
#include "agents/mind/feature_spec.h"
#include "agents/script/handling.h"
#include "agents/space/body_rules.h"
#include "base/status_macros.h"

namespace agora::agents {
namespace {

using verbs::AwaitFree;
using verbs::CheckHolds;
using verbs::ChoosePart;
using verbs::kLongestTrade;

absl::Status CheckFunds(const Call& call, Value payer, double amount) {
  if (call.town.features.Get<Purses>().CanPay(payer, amount))
    return absl::OkStatus();
  return call.Failure(payer, absl::StrCat("cannot pay ", amount));
}

// Fails unless the giver has the thing and the receiver has room.
absl::StatusOr<Handover> PlanHandover(const Call& call, Value thing,
                                      Value giver, Value receiver) {
  RETURN_IF_ERROR(CheckHolds(call, giver, thing));
  const Entity* avatar = call.town.entities.Find(receiver);
  if (avatar == nullptr) return call.Failure(receiver, "is gone");
  ASSIGN_OR_RETURN(const uint8_t part, ChoosePart(call, *avatar));
  return Handover{thing, giver, receiver, part};
}

// The call's first operand changes hands for its third: nothing, money, or a
// thing that the receiver holds.
absl::StatusOr<Deal> PlanDeal(const Call& call, Value giver, Value receiver) {
  Deal deal;
  const Value price = call[2];
  if (price.is_number()) {
    if (call.actor.people.Find(receiver) == nullptr)
      return call.Failure(receiver, "is gone");
    RETURN_IF_ERROR(CheckFunds(call, receiver, price.number()));
    deal.price = price.number();
  } else if (!price.is_none()) {
    ASSIGN_OR_RETURN(deal.payment, PlanHandover(call, price, receiver, giver));
  }
  ASSIGN_OR_RETURN(deal.ware, PlanHandover(call, call[0], giver, receiver));
  return deal;
}

// Both orders leave together, so that neither agent can walk off between them.
Routine DoBoth(Actor& actor, v1::Command first, v1::Command second) {
  OpenCommands& orders = actor.town.commands;
  const absl::StatusOr<uint64_t> id =
      orders.Open(std::move(first), actor.person.index);
  CO_RETURN_IF_ERROR(id.status());
  const absl::Cleanup close = [&] { orders.Close(*id); };
  const absl::Duration deadline = actor.now() + kLongestTrade;
  const absl::Status status = co_await actor.Do(std::move(second));
  while (orders.ResultOf(*id) == nullptr && actor.now() < deadline) {
    co_await actor.fiber.PauseUntil(deadline);
  }
  const OpenCommands::Result* result = orders.ResultOf(*id);
  co_return status.ok() && result != nullptr ? result->status : status;
}

// Has the body move the things of an open deal, once that is on disk.
Routine Exchange(const Call& call, Deal deal) {
  Actor& actor = call.actor;
  Trades& trades = call.town.features.Get<Trades>();
  while (!call.town.locks.IsSaved(deal.ware.thing)) {
    call.town.locks.Notify(actor.person.index);
    co_await actor.fiber.PauseUntil(absl::InfiniteDuration());
  }
  CO_RETURN_IF_ERROR(CheckHolds(call, deal.ware.giver, deal.ware.thing));
  if (!deal.payment) co_return co_await actor.Do(trades.OrderFor(deal.ware));
  CO_RETURN_IF_ERROR(CheckHolds(call, deal.ware.receiver, deal.payment->thing));
  co_return co_await DoBoth(actor, trades.OrderFor(*deal.payment),
                            trades.OrderFor(deal.ware));
}

Routine Trade(const Call& call, Value giver, Value receiver) {
  CO_RETURN_IF_ERROR(co_await AwaitFree(call, call[0], call[2]));
  const absl::StatusOr<Deal> deal = PlanDeal(call, giver, receiver);
  CO_RETURN_IF_ERROR(deal.status());
  Trades& trades = call.town.features.Get<Trades>();
  const Value ware = deal->ware.thing;
  trades.Open(*deal);
  absl::Cleanup if_halted = [&] { trades.Conclude(ware); };
  const absl::Status status = co_await Exchange(call, *deal);
  std::move(if_halted).Cancel();
  if (trades.Conclude(ware)) co_return absl::OkStatus();
  co_return status.ok() ? call.Failure(ware, "did not arrive") : status;
}

Routine TakeFrom(Call& call) {
  return verbs::Commit(call.actor,
                       Trade(call, call[1], call.actor.person.name));
}

bool IsVisitor(const Call& call, int operand) {
  return call.Thing(operand).type == Entity::Type::kVisitor;
}

absl::Status CheckPartner(const Call& call) {
  if (IsVisitor(call, 1) || (call.actor.people.Find(call[1]) != nullptr &&
                             call[1] != call.actor.person.name)) {
    return absl::OkStatus();
  }
  return call.Failure(call[1], "is no other agent");
}

Routine GiveToVisitor(const Call& call) {
  Actor& actor = call.actor;
  const Value self = actor.person.name;
  CO_RETURN_IF_ERROR(co_await AwaitFree(call, call[0]));
  CO_RETURN_IF_ERROR(CheckHolds(call, self, call[0]));
  CO_RETURN_IF_ERROR(call.Recheck(1).status());
  Bags& bags = call.town.features.Get<Bags>();
  const double price = call.NumberOr(2, 0);
  if (call.Has(2) && !call[2].is_number()) {
    co_return call.Failure(call[1], "can pay only in money");
  }
  if (call.Thing(1).GapTo(actor.avatar().position) > kReachMetres) {
    co_return call.Failure(call[1], "is out of reach");
  }
  if (price < 0 || bags.Of(call[1]).money < price) {
    co_return call.Failure(call[1], absl::StrCat("cannot pay ", price));
  }
  if (bags.IsFull(call[1])) co_return call.Failure(call[1], "has a full bag");

  actor.Emit(events::kGave, call.town.Spell("Give", {call[0], call[1]}));
  call.town.reservations.Release(actor.person.index, call[0]);
  call.town.features.Get<Hands>().Pass(self, call.Thing(0).kind, call[0]);
  bags.Gain(call[1], call.Thing(0).kind, self, price);
  co_return co_await AwaitFree(call, call[0]);
}

Routine Give(Call& call) {
  CO_RETURN_IF_ERROR(CheckPartner(call));
  Routine deed = IsVisitor(call, 1)
                     ? GiveToVisitor(call)
                     : Trade(call, call.actor.person.name, call[1]);
  co_return co_await verbs::Commit(call.actor, std::move(deed));
}

Routine Pay(Call& call) {
  const Value self = call.actor.person.name;
  CO_RETURN_IF_ERROR(CheckPartner(call));
  CO_RETURN_IF_ERROR(CheckFunds(call, self, call[0].number()));
  if (IsVisitor(call, 1)) {
    call.town.features.Get<Bags>().BePaid(call[1], self, call[0].number());
  } else {
    call.town.features.Get<Purses>().Pay(self, call[1], call[0].number());
  }
  co_return absl::OkStatus();
}

Routine Charge(Call& call) {
  if (call[1] == call.actor.person.name) {
    co_return call.Failure(call[1], "is no other agent");
  }
  CO_RETURN_IF_ERROR(CheckFunds(call, call[1], call[0].number()));
  call.town.features.Get<Purses>().Pay(call[1], call.actor.person.name,
                                       call[0].number());
  co_return absl::OkStatus();
}

void ReadTrade(const Loading& loading) {
  ReadMoney(loading);
  ReadMarket(loading);
}

void AddTrade(RegionState& town, Population& population,
              const SimulationOptions& options) {
  People& people = population.people();
  auto& purses = town.features.Add<Purses>(town, people);
  town.features.Add<Trades>(town, people, purses, options.body_outlives);
  auto& bags = town.features.Add<Bags>(town, purses);
  auto& hands = town.features.Add<Hands>(town, options.body_outlives);
  town.features.Add<Market>(town, population, bags, hands);
}

}  // namespace

FeatureSpec TradeFeature() {
  return {.forms = {{TakeFrom, "take", "THING from AGENT [for PRICE]"},
                    {Give, "give", "THING to THING [for PRICE]"},
                    {Pay, "pay", "AMOUNT to THING"},
                    {Charge, "take", "money AMOUNT from AGENT"}},
          .properties = {"money"},
          .read = ReadTrade,
          .add = AddTrade,
          .files = {"market.toml"}};
}

}  // namespace agora::agents
