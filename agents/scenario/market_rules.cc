#include "agents/scenario/market_rules.h"

#include <algorithm>
#include <cmath>

namespace agora::agents {

absl::Span<const Value> MarketRules::WaresOf(const Character& character) const {
  for (const Value seller : {character.name, character.role->name}) {
    if (wares.contains(seller)) return wares.at(seller);
  }
  return {};
}

double UsualPrice(const Scenario& scenario, Value good) {
  const Value key = scenario.symbols().Find("price");
  if (key.is_none() || FindNamed(scenario.goods, good) == nullptr) return 0;
  const Value price = scenario.domain.facts().Lookup({good, key});
  return price.is_number() ? price.number() : 0;
}

double InCoins(double amount, double usual) {
  const double coin = usual == std::round(usual) ? 1 : 0.01;
  return RoundedMoney(std::max(1.0, std::round(amount / coin)) * coin);
}

double RoundedMoney(double money) { return std::round(money * 1e6) / 1e6; }

}  // namespace agora::agents
