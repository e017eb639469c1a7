// What visitors do with goods by word of mouth: they ask prices, haggle, buy,
// barter, give and make offerings (docs/quests.md).
//
// Nothing is bought until a price has been named and agreed to, and nothing is
// given that was not named or asked about, so a line that is misunderstood
// costs the visitor nothing.

#ifndef AGORA_AGENTS_FEATURES_TRADE_MARKET_H_
#define AGORA_AGENTS_FEATURES_TRADE_MARKET_H_

#include <map>
#include <string>
#include <vector>

#include "agents/features/trade/bags.h"
#include "agents/features/trade/hands.h"
#include "agents/world/visitor_line.h"

namespace agora::agents {

class Market : public Feature {
 public:
  Market(RegionState& town, Population& population, Bags& bags, Hands& hands);

  void Hear(VisitorLine& line) override;
  void OnNotice(const Notice& notice) override;

 private:
  // What an agent has just asked a visitor.
  struct Bargain {
    Value agent;
    // kBuy, kBarter, kGive or kOffer.
    Act act = Act::kBuy;
    // None if it has asked which.
    Value good;
    double price = 0;
    // Whether a yes would now be to this, and not to something said since.
    bool is_open = true;
    absl::Duration until;
  };

  // Null unless it is with the line's agent, and still remembered.
  Bargain* BargainOf(const VisitorLine& line);
  void Ask(VisitorLine& line, Bargain bargain, std::string words);
  bool Continue(VisitorLine& line, Bargain bargain);

  // --- Buying ---
  double AskingPrice(const Person& seller, Value visitor, Value good) const;
  absl::Span<const Value> WaresOf(Value agent) const;
  const Person* NearestSeller(Value good, Value from) const;
  // The ware that is named, or else is being talked of. None if there is none.
  Value WareIn(const VisitorLine& line);
  double PriceNow(const VisitorLine& line, Value good);
  // `asked` is what the agent's last words to the visitor were about, or null.
  void TalkOfWares(VisitorLine& line, const Bargain* asked);
  void Quote(VisitorLine& line, Value good);
  void ListWares(VisitorLine& line);
  // An offer buys only a good whose price has just been quoted.
  void Haggle(VisitorLine& line, Value good, bool was_quoted);
  void Sell(VisitorLine& line, Value good, double price);
  void Barter(VisitorLine& line);
  void HandOver(const VisitorLine& line, Value good, double price);

  // --- Giving ---
  std::vector<Value> GoodsIn(const VisitorLine& line) const;
  const Entity* AltarFor(const VisitorLine& line) const;
  // `act` is kGive or kOffer.
  void Part(VisitorLine& line, Act act, const std::vector<Value>& goods);
  void AskWhich(VisitorLine& line, Act act);

  std::string Contents(const VisitorLine& line) const;
  void Confirm(VisitorLine& line, std::string words);

  RegionState& town_;
  Population& population_;
  Bags& bags_;
  Hands& hands_;
  const MarketRules& rules_;
  const VisitorLanguage& words_;
  // By visitor.
  std::map<Value, Bargain> bargains_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TRADE_MARKET_H_
