// What visitors may buy, and from whom: a scenario's market.toml
// (docs/quests.md).

#ifndef AGORA_AGENTS_SCENARIO_MARKET_RULES_H_
#define AGORA_AGENTS_SCENARIO_MARKET_RULES_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "agents/scenario/scenario.h"

namespace agora::agents {

struct MarketRules {
  // None for one who sells nothing to visitors.
  absl::Span<const Value> WaresOf(const Character& character) const;

  // Whether the scenario has the file.
  bool is_open = false;
  // In a new visitor's purse.
  double money = 0;
  // The share of its price down to which a ware can be haggled.
  double lowest = 0.6;
  // The share of the price that each point of a seller's liking takes off.
  double favour = 0.04;
  // So many of each ware stay on a stall for the townsfolk.
  int keep = 2;
  // Things, or kinds of thing, at which offerings are made.
  std::vector<Value> altars;
  // By role or by character.
  absl::flat_hash_map<Value, std::vector<Value>> wares;
};

// A good's `price`, or 0 if it has none.
double UsualPrice(const Scenario& scenario, Value good);

// Rounds to whole coins if the usual price is whole, and never to nothing.
double InCoins(double amount, double usual);

// To a millionth, so that three payments of 0.1 use up 0.3 exactly.
double RoundedMoney(double money);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_MARKET_RULES_H_
