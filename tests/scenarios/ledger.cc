#include "tests/scenarios/ledger.h"

#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "agents/space/messages.h"

namespace agora::scenarios {
namespace {

using agents::FromMessage;

// The embedded region walks a body to the very point.
constexpr double kOnSpotMetres = 0.05;

// `Pay(Ann,3)` gives `Ann` and `3`.
std::pair<std::string, std::string> Parameters(absl::string_view name) {
  name.remove_prefix(name.find('(') + 1);
  return absl::StrSplit(name, absl::ByAnyChar(",)"));
}

std::map<std::string, int> CountGoods(const Lap& lap) {
  std::map<std::string, int> goods;
  for (const v1::Entity& entity : lap.entities) {
    if (entity.portable()) ++goods[entity.kind()];
  }
  return goods;
}

std::string List(const std::map<std::string, int>& goods) {
  return absl::StrJoin(goods, ", ", absl::PairFormatter(" "));
}

// A thing is in one agent's hands or lies about, and the two lists agree.
void CheckHoldings(const Lap& lap, Report& report) {
  absl::flat_hash_map<absl::string_view, int> places;
  for (const v1::Agent& agent : lap.agents) {
    for (const std::string& thing : agent.holdings()) ++places[thing];
  }
  for (const v1::Entity& entity : lap.entities) {
    if (entity.portable()) {
      places[entity.name()] += entity.holder_id().empty() ? 1 : 0;
    }
  }
  for (const auto& [thing, count] : places) {
    if (count == 1) continue;
    report.Break(Promise::kOnePlace,
                 absl::StrCat(lap.When(), thing, " is in ", count, " places"));
  }
}

}  // namespace

void Ledger::Read(const Lap& lap, Report& report) {
  if (lap.number == 1) {
    Open(lap);
  } else {
    for (const v1::Event& event : lap.events) Book(event);
  }
  CheckMoney(lap, report);
  CheckHoldings(lap, report);
  CheckSpots(lap, report);
  if (!lap.entities.empty()) CheckGoods(lap, report);
}

void Ledger::Open(const Lap& lap) {
  for (const v1::Agent& agent : lap.agents) {
    money_[agent.name()] = agent.money();
  }
  goods_ = CountGoods(lap);
  for (const v1::Entity& entity : lap.entities) {
    for (const v1::Spot& spot : entity.spots()) {
      spots_.push_back(FromMessage(spot.position()));
    }
  }
  spots_.shrink_to_fit();
}

void Ledger::Book(const v1::Event& event) {
  const absl::string_view kind = event.kind();
  if (kind == "paid" || kind == "visitor_paid") {
    const auto [payee, sum] = Parameters(event.name());
    double amount = 0;
    if (!absl::SimpleAtod(sum, &amount)) return;
    if (kind == "visitor_paid") amount = -amount;
    money_[event.agent()] -= amount;
    money_[payee] += amount;
  } else if (kind == "made" || kind == "grew" || kind == "used_up") {
    const std::string good = Parameters(event.name()).first;
    goods_[good] += kind == "used_up" ? -1 : 1;
    if (goods_[good] == 0) goods_.erase(good);
  }
}

void Ledger::CheckMoney(const Lap& lap, Report& report) const {
  for (const v1::Agent& agent : lap.agents) {
    const double booked = money_.at(agent.name());
    if (agent.money() >= 0 && std::abs(agent.money() - booked) < 1e-6) continue;
    report.Break(Promise::kMoney,
                 absl::StrCat(lap.When(), agent.name(), " has ", agent.money(),
                              ", and by the payments ", booked));
  }
}

void Ledger::CheckGoods(const Lap& lap, Report& report) const {
  const std::map<std::string, int> found = CountGoods(lap);
  if (found == goods_) return;
  report.Break(Promise::kGoods,
               absl::StrCat(lap.When(), "there are ", List(found),
                            ", but by the events ", List(goods_)));
}

void Ledger::CheckSpots(const Lap& lap, Report& report) const {
  std::vector<std::pair<Vec3, const v1::Agent*>> standing;
  for (const v1::Agent& agent : lap.agents) {
    const absl::string_view activity = agent.activity();
    if (!agent.has_position() || activity == "walking" ||
        activity == "carrying") {
      continue;
    }
    const Vec3 here = FromMessage(agent.position());
    const auto is_here = [&](Vec3 point) {
      return std::abs(point.x - here.x) < kOnSpotMetres &&
             std::abs(point.y - here.y) < kOnSpotMetres;
    };
    for (const auto& [there, other] : standing) {
      if (!is_here(there) || absl::c_none_of(spots_, is_here)) continue;
      report.Break(
          Promise::kOneOnASpot,
          absl::StrCat(lap.When(), agent.name(), " stands for ", agent.step(),
                       " where ", other->name(), " does for ", other->step()));
    }
    standing.emplace_back(here, &agent);
  }
}

}  // namespace agora::scenarios
