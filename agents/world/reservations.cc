#include "agents/world/reservations.h"

#include <algorithm>
#include <utility>

namespace agora::agents {
namespace {

auto TicketOf(int agent, auto& tickets) {
  return std::find_if(tickets.begin(), tickets.end(), [&](const auto& ticket) {
    return ticket.agent == agent;
  });
}

}  // namespace

bool Reservations::IsTaken(const Entity& place, const Spot& spot) const {
  const auto found = tickets_.find(place.name);
  return found != tickets_.end() &&
         std::any_of(found->second.begin(), found->second.end(),
                     [&](const Ticket& ticket) {
                       return ticket.spot == &spot - place.spots.data();
                     });
}

const Spot* Reservations::SpotOf(int agent, const Entity& place) const {
  const auto found = tickets_.find(place.name);
  if (found == tickets_.end()) return nullptr;
  for (const Ticket& ticket : found->second) {
    // The builder may have taken spots away since.
    if (ticket.agent == agent && ticket.spot != kQueuing &&
        std::cmp_less(ticket.spot, place.spots.size())) {
      return &place.spots[ticket.spot];
    }
  }
  return nullptr;
}

void Reservations::Queue(int agent, const Entity& place, Value name) {
  tickets_[place.name].push_back({agent, name});
  places_[agent] = place.name;
}

const Spot* Reservations::TakeTurn(int agent, const Entity& place, Vec3 from) {
  std::vector<Ticket>& tickets = tickets_.at(place.name);
  const auto own = TicketOf(agent, tickets);
  const auto ahead = std::count_if(tickets.begin(), own, [&](const Ticket& t) {
    return t.name == own->name && t.spot == kQueuing;
  });
  std::vector<const Spot*> free;
  for (const Spot& spot : place.spots) {
    if (spot.name == own->name && !IsTaken(place, spot)) free.push_back(&spot);
  }
  if (std::cmp_greater_equal(ahead, free.size())) return nullptr;
  const Spot* spot = *std::min_element(
      free.begin(), free.end(), [&](const Spot* a, const Spot* b) {
        return Distance(from, a->position) < Distance(from, b->position);
      });
  own->spot = static_cast<int>(spot - place.spots.data());
  return spot;
}

std::vector<int> Reservations::Holders(const Entity& place) const {
  std::vector<int> holders;
  const auto found = tickets_.find(place.name);
  if (found == tickets_.end()) return holders;
  for (const Ticket& ticket : found->second) {
    if (ticket.spot != kQueuing) holders.push_back(ticket.agent);
  }
  return holders;
}

bool Reservations::IsInTheWay(int agent) const {
  const auto place = places_.find(agent);
  if (place == places_.end()) return false;
  const std::vector<Ticket>& tickets = tickets_.at(place->second);
  const Ticket& own = *TicketOf(agent, tickets);
  return own.spot != kQueuing &&
         std::any_of(tickets.begin(), tickets.end(), [&](const Ticket& other) {
           return other.name == own.name && other.spot == kQueuing;
         });
}

std::vector<int> Reservations::Leave(int agent) {
  const auto place = places_.extract(agent);
  if (place.empty()) return {};
  std::vector<Ticket>& tickets = tickets_.at(place.mapped());
  std::erase_if(tickets,
                [&](const Ticket& ticket) { return ticket.agent == agent; });
  std::vector<int> queuing;
  for (const Ticket& ticket : tickets) {
    if (ticket.spot == kQueuing) queuing.push_back(ticket.agent);
  }
  if (tickets.empty()) tickets_.erase(place.mapped());
  return queuing;
}

bool Reservations::IsFreeFor(int agent, Value object) const {
  const auto found = claims_.find(object);
  return found == claims_.end() || found->second == agent;
}

void Reservations::Release(int agent, Value object) {
  if (IsFreeFor(agent, object)) claims_.erase(object);
}

void Reservations::ReleaseAll(int agent) {
  absl::erase_if(claims_,
                 [&](const auto& claim) { return claim.second == agent; });
}

void Reservations::StartFilling(int agent, const Spot& spot) {
  filling_[agent] = spot.position;
}

bool Reservations::IsBeingFilled(const Spot& spot) const {
  return std::any_of(filling_.begin(), filling_.end(), [&](const auto& entry) {
    return Distance(entry.second, spot.position) == 0;
  });
}

}  // namespace agora::agents
