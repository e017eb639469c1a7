// Each visitor's purse and bag. They are the service's alone, so a visitor's
// side of a trade is one change to one record, whatever the body.

#ifndef AGORA_AGENTS_FEATURES_TRADE_BAGS_H_
#define AGORA_AGENTS_FEATURES_TRADE_BAGS_H_

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "agents/features/trade/purses.h"
#include "agents/scenario/market_rules.h"

namespace agora::agents {

class Bags : public Feature {
 public:
  // Nothing more can be bought or taken then. A reward still goes in.
  static constexpr size_t kMaxGoods = 30;

  struct Bag {
    std::string display_name;
    double money = 0;
    // One for each piece, in the order in which they came.
    std::vector<Value> goods;
  };

  Bags(RegionState& town, Purses& purses);

  // One who has not taken part has the market's first money.
  const Bag& Of(Value visitor) const;
  bool HasTakenPart(Value visitor) const { return bags_.contains(visitor); }
  bool IsFull(Value visitor) const {
    return Of(visitor).goods.size() >= kMaxGoods;
  }

  // The visitor must be able to pay.
  void Gain(Value visitor, Value good, Value agent, double price);
  // The good must be in the bag. `receiver` is an agent or an altar.
  void Lose(Value visitor, Value good, Value receiver);
  // The agent must be able to pay.
  void BePaid(Value visitor, Value agent, double amount);

  void OnNotice(const Notice& notice) override;
  void Describe(Value visitor,
                google::protobuf::Message& answer) const override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  Bag& Open(Value visitor);
  void Grant(const notice::Grant& grant);

  RegionState& town_;
  Purses& purses_;
  const MarketRules& rules_;
  const Bag first_;
  std::map<Value, Bag> bags_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TRADE_BAGS_H_
