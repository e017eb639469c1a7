#include "agents/features/trade/market.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "absl/strings/str_cat.h"
#include "agents/scenario/market_rules.h"

namespace agora::agents {
namespace {

constexpr absl::Duration kBargainLife = absl::Minutes(2);
constexpr double kAltarMetres = 6;
// Of the asking price, what a seller gives way by at a time.
constexpr double kConcession = 0.2;

}  // namespace

Market::Market(RegionState& town, Population& population, Bags& bags,
               Hands& hands)
    : town_(town),
      population_(population),
      bags_(bags),
      hands_(hands),
      rules_(town.scenario->settings.Get<MarketRules>()),
      words_(town.scenario->settings.Get<VisitorLanguage>()) {}

void Market::Hear(VisitorLine& line) {
  if (!rules_.is_open && !bags_.HasTakenPart(line.visitor)) return;
  const Act act = line.act();
  const bool is_to_agent = line.address != VisitorLine::Address::kNoOne;
  Bargain* bargain = is_to_agent ? BargainOf(line) : nullptr;
  const bool was_asked =
      bargain != nullptr && std::exchange(bargain->is_open, false);

  if (was_asked && Continue(line, *bargain)) {
    // It has been answered.
  } else if (act == Act::kBag) {
    const Bags::Bag& bag = bags_.Of(line.visitor);
    line.Answer(words_.Say(
        bag.goods.empty() ? "purse" : "bag",
        {{"purse", words_.Money(bag.money)}, {"bag", Contents(line)}}));
  } else if (act == Act::kOffer || (act == Act::kGive && is_to_agent)) {
    Part(line, act, GoodsIn(line));
  } else if (act == Act::kBarter && is_to_agent) {
    Barter(line);
  } else if (act <= Act::kHaggle && is_to_agent) {
    TalkOfWares(line, was_asked ? bargain : nullptr);
  }
  if (line.reply) line.source = "market.toml";
}

void Market::OnNotice(const Notice& notice) {
  if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    std::erase_if(bargains_, [&](const auto& entry) {
      return forget->Covers(entry.first);
    });
  }
}

// --- What has been asked ---

Market::Bargain* Market::BargainOf(const VisitorLine& line) {
  std::erase_if(bargains_, [&](const auto& entry) {
    return entry.second.until < town_.clock.now();
  });
  const auto found = bargains_.find(line.visitor);
  return found != bargains_.end() && found->second.agent == line.agent
             ? &found->second
             : nullptr;
}

void Market::Ask(VisitorLine& line, Bargain bargain, std::string words) {
  bargain.agent = line.agent;
  bargain.until = town_.clock.now() + kBargainLife;
  bargains_[line.visitor] = bargain;
  line.Answer(std::move(words));
}

// Returns whether the line was a reply to what the agent asked.
bool Market::Continue(VisitorLine& line, Bargain bargain) {
  const Act act = line.act();
  const bool is_buying = bargain.act == Act::kBuy;
  const std::vector<Value> goods = GoodsIn(line);
  if (act == Act::kNo) {
    bargains_.erase(line.visitor);
    line.Answer(words_.Say("declined"));
  } else if (bargain.good.is_none()) {
    const bool is_bare = act == Act::kOther && !words_.IsQuestion(line.text);
    if (goods.empty() || !(is_bare || act == Act::kBuy)) return false;
    if (!is_buying) {
      Part(line, bargain.act, goods);
    } else if (const Value good = WareIn(line); !good.is_none()) {
      Quote(line, good);
    }
  } else if (!is_buying) {
    if (act == Act::kYes) Part(line, bargain.act, {bargain.good});
  } else if (goods.empty() && words_.NumberIn(line.text) &&
             words_.language().Words(line.text).size() <= 2) {
    Haggle(line, bargain.good, /*was_quoted=*/true);
  } else if (act == Act::kYes || (act == Act::kGive && goods.empty()) ||
             (act == Act::kBuy && WareIn(line) == bargain.good &&
              !words_.IsQuestion(line.text))) {
    Sell(line, bargain.good, bargain.price);
  } else if (act == Act::kOther && goods.size() == 1 &&
             goods[0] != bargain.good &&
             words_.language().Words(line.text).size() <= 3) {
    // "And the figs?"
    if (const Value good = WareIn(line); !good.is_none()) Quote(line, good);
  }
  return line.reply.has_value();
}

// --- Buying ---

double Market::AskingPrice(const Person& seller, Value visitor,
                           Value good) const {
  const double usual = UsualPrice(*town_.scenario, good);
  const Value fact = town_.scenario->symbols().Find("Liking");
  if (fact.is_none()) return usual;
  const Value liking = population_.MindOf(seller).actor().view.Lookup(
      {fact, seller.name, visitor});
  if (!liking.is_number()) return usual;
  return InCoins(usual * (1 - (rules_.favour * liking.number())), usual);
}

absl::Span<const Value> Market::WaresOf(Value agent) const {
  return rules_.WaresOf(*population_.people().Find(agent)->character);
}

const Person* Market::NearestSeller(Value good, Value from) const {
  const Entity* origin = town_.entities.Find(from);
  const Person* nearest = nullptr;
  double least = 0;
  for (const Person& person : population_.people().all()) {
    if (!absl::c_linear_search(WaresOf(person.name), good)) continue;
    const Entity* avatar = town_.entities.Find(person.name);
    const double metres = origin != nullptr && avatar != nullptr
                              ? Distance(origin->position, avatar->position)
                              : HUGE_VAL;
    if (nearest != nullptr && metres >= least) continue;
    nearest = &person;
    least = metres;
  }
  return nearest;
}

Value Market::WareIn(const VisitorLine& line) {
  const absl::Span<const Value> own = WaresOf(line.agent);
  const std::vector<Value> goods = GoodsIn(line);
  if (const auto mine = absl::c_find_first_of(goods, own);
      mine != goods.end()) {
    return *mine;
  }
  // The last, since "a cup of wine" is no pottery.
  for (const Value good : std::views::reverse(goods)) {
    if (UsualPrice(*town_.scenario, good) <= 0) continue;
    return NearestSeller(good, line.agent) != nullptr ? good : Value();
  }
  if (!goods.empty()) return {};
  const Bargain* bargain = BargainOf(line);
  if (bargain != nullptr && bargain->act == Act::kBuy) return bargain->good;
  return own.size() == 1 ? own[0] : Value();
}

// What has been haggled off stays off while the talk lasts.
double Market::PriceNow(const VisitorLine& line, Value good) {
  const Bargain* bargain = BargainOf(line);
  if (bargain != nullptr && bargain->act == Act::kBuy &&
      bargain->good == good) {
    return bargain->price;
  }
  return AskingPrice(*population_.people().Find(line.agent), line.visitor,
                     good);
}

void Market::TalkOfWares(VisitorLine& line, const Bargain* asked) {
  const bool names_good = !GoodsIn(line).empty();
  // The bot knows what "it" is in "how much is it?".
  if (line.act() == Act::kPrice && !names_good && asked == nullptr &&
      !line.was_missed) {
    return;
  }
  const Value good = WareIn(line);
  if (good.is_none()) {
    if (!names_good) ListWares(line);
  } else if (line.act() == Act::kHaggle) {
    Haggle(line, good, asked != nullptr && asked->good == good);
  } else {
    Quote(line, good);
  }
}

void Market::Quote(VisitorLine& line, Value good) {
  if (absl::c_linear_search(WaresOf(line.agent), good)) {
    const double price = PriceNow(line, good);
    return Ask(line, {.good = good, .price = price},
               words_.Say("price", {{"good", line.say(good)},
                                    {"price", words_.Money(price)}}));
  }
  const Person& seller = *NearestSeller(good, line.agent);
  line.Answer(words_.Say(
      "elsewhere",
      {{"good", line.say(good)},
       {"price", words_.Money(AskingPrice(seller, line.visitor, good))},
       {"seller", line.say(seller.name)},
       {"way", line.way_to(seller.name)}}));
}

void Market::ListWares(VisitorLine& line) {
  std::vector<std::string> wares;
  for (const Value good : WaresOf(line.agent)) {
    wares.push_back(
        words_.Say("ware", {{"good", line.say(good)},
                            {"price", words_.Money(PriceNow(line, good))}}));
  }
  if (wares.empty()) return;
  Ask(line, {}, words_.Say("wares", {{"wares", words_.List(wares)}}));
}

void Market::Haggle(VisitorLine& line, Value good, bool was_quoted) {
  if (!absl::c_linear_search(WaresOf(line.agent), good))
    return Quote(line, good);
  const double usual = UsualPrice(*town_.scenario, good);
  const double first =
      AskingPrice(*population_.people().Find(line.agent), line.visitor, good);
  const double now = PriceNow(line, good);
  const double next =
      std::max(std::min(now, InCoins(first * rules_.lowest, usual)),
               RoundedMoney(now - InCoins(first * kConcession, usual)));
  const std::optional<double> offer = words_.NumberIn(line.text);
  if (offer && *offer >= next) {
    // A seller takes no more than it asked, and no sliver of a coin.
    const double price = std::min(now, InCoins(*offer, usual));
    if (was_quoted) return Sell(line, good, price);
    return Ask(line, {.good = good, .price = price},
               words_.Say("price", {{"good", line.say(good)},
                                    {"price", words_.Money(price)}}));
  }
  Ask(line, {.good = good, .price = next},
      words_.Say(next < now ? "lower" : "lowest",
                 {{"price", words_.Money(next)}}));
}

void Market::Sell(VisitorLine& line, Value good, double price) {
  const double money = bags_.Of(line.visitor).money;
  const Bargain agreed = {.good = good, .price = price};
  if (!line.is_at_hand) return Ask(line, agreed, words_.Say("come_closer"));
  if (bags_.IsFull(line.visitor)) return line.Answer(words_.Say("full_bag"));
  if (money < price) {
    return Ask(line, agreed,
               words_.Say("too_poor", {{"price", words_.Money(price)},
                                       {"purse", words_.Money(money)}}));
  }
  Confirm(line, words_.Say("sold", {{"good", line.say(good)},
                                    {"price", words_.Money(price)},
                                    {"purse", words_.Money(money - price)}}));
  town_.Emit(line.agent, events::kVisitorBought,
             town_.Spell("Buy", {line.visitor, good}));
  HandOver(line, good, price);
}

void Market::Barter(VisitorLine& line) {
  const absl::Span<const Value> own = WaresOf(line.agent);
  if (own.empty()) return;
  const std::vector<Value>& bag = bags_.Of(line.visitor).goods;
  std::vector<Value> goods = GoodsIn(line);
  const auto mine = absl::c_find_if(
      goods, [&](Value good) { return absl::c_linear_search(bag, good); });
  if (mine == goods.end()) {
    if (goods.empty()) return AskWhich(line, Act::kBarter);
    return line.Answer(
        words_.Say("not_in_bag", {{"good", line.say(goods[0])}}));
  }
  const Value other = *mine;
  goods.erase(mine);
  const Bargain* bargain = BargainOf(line);
  if (bargain != nullptr) goods.push_back(bargain->good);
  if (own.size() == 1) goods.push_back(own[0]);
  const auto wanted = absl::c_find_first_of(goods, own);
  if (wanted == goods.end() || *wanted == other) return ListWares(line);

  const VisitorLanguage::Blanks blanks = {{"good", line.say(*wanted)},
                                          {"other", line.say(other)}};
  if (UsualPrice(*town_.scenario, other) < PriceNow(line, *wanted)) {
    return line.Answer(words_.Say("poor_swap", blanks));
  }
  if (!line.is_at_hand) return line.Answer(words_.Say("come_closer"));
  Confirm(line, words_.Say("swapped", blanks));
  town_.Emit(line.agent, events::kVisitorBartered,
             town_.Spell("Barter", {line.visitor, *wanted, other}));
  hands_.Pass(line.agent, other);
  bags_.Lose(line.visitor, other, Value());
  HandOver(line, *wanted, 0);
}

void Market::HandOver(const VisitorLine& line, Value good, double price) {
  hands_.Pass(line.agent, good,
              hands_.SpareWare(line.agent, good, rules_.keep));
  bags_.Gain(line.visitor, good, line.agent, price);
}

// --- Giving ---

std::vector<Value> Market::GoodsIn(const VisitorLine& line) const {
  std::vector<Value> goods = line.mentions();
  std::erase_if(goods, [&](Value value) {
    return FindNamed(town_.scenario->goods, value) == nullptr;
  });
  return goods;
}

// The nearest to the visitor, or to the agent if the visitor is not here.
const Entity* Market::AltarFor(const VisitorLine& line) const {
  const Entity* origin = town_.entities.Find(line.visitor);
  if (origin == nullptr) origin = town_.entities.Find(line.agent);
  const Entity* nearest = nullptr;
  for (const Entity* thing : town_.entities.all()) {
    if (origin != nullptr &&
        (absl::c_linear_search(rules_.altars, thing->name) ||
         absl::c_linear_search(rules_.altars, thing->kind)) &&
        (nearest == nullptr ||
         thing->GapTo(origin->position) < nearest->GapTo(origin->position))) {
      nearest = thing;
    }
  }
  return nearest;
}

void Market::Part(VisitorLine& line, Act act, const std::vector<Value>& goods) {
  if (act == Act::kBarter) return Barter(line);
  const Entity* altar = AltarFor(line);
  const Entity* visitor = town_.entities.Find(line.visitor);
  const bool is_at_altar =
      altar != nullptr &&
      (visitor == nullptr || altar->GapTo(visitor->position) <= kAltarMetres);
  std::vector<Value> held = goods;
  std::erase_if(held, [&](Value good) {
    return !absl::c_linear_search(bags_.Of(line.visitor).goods, good);
  });
  // "Give it to the priest" is for the priest to hear, and not for a passer-by.
  const bool is_for_another = absl::c_any_of(line.mentions(), [&](Value value) {
    return value != line.agent && population_.people().Find(value) != nullptr;
  });

  if (act == Act::kOffer && altar == nullptr) return;
  if (goods.empty()) return AskWhich(line, act);
  if (held.empty()) {
    std::string words =
        words_.Say("not_in_bag", {{"good", line.say(goods[0])}});
    if (NearestSeller(goods[0], line.agent) != nullptr) {
      Quote(line, goods[0]);
      absl::StrAppend(&words, " ", line.reply.value_or(""));
    }
    return line.Answer(std::move(words));
  }
  if (act == Act::kOffer && !is_at_altar) {
    return line.Answer(words_.Say(
        "altar_is_far",
        {{"altar", line.say(altar->name)}, {"way", line.way_to(altar->name)}}));
  }
  if (act == Act::kGive && !line.is_at_hand) {
    return line.Answer(words_.Say("come_closer"));
  }
  if (act == Act::kGive &&
      (is_for_another || line.address != VisitorLine::Address::kAgent) &&
      line.act() != Act::kYes) {
    return Ask(line, {.act = act, .good = held[0]},
               words_.Say("for_me", {{"good", line.say(held[0])}}));
  }

  for (const Value good : held) {
    if (act == Act::kOffer) {
      Confirm(line, words_.Say("offered", {{"good", line.say(good)},
                                           {"altar", line.say(altar->name)}}));
      town_.Emit(line.agent, events::kVisitorOffered,
                 town_.Spell("Offer", {line.visitor, good, altar->name}));
      hands_.Lay(good, *altar);
    } else {
      Confirm(line, words_.Say("thanks", {{"good", line.say(good)}}));
      town_.Emit(line.agent, events::kVisitorGave,
                 town_.Spell("Give", {line.visitor, good}));
      hands_.Pass(line.agent, good);
    }
    bags_.Lose(line.visitor, good,
               act == Act::kOffer ? altar->name : line.agent);
  }
}

void Market::AskWhich(VisitorLine& line, Act act) {
  const std::vector<Value>& goods = bags_.Of(line.visitor).goods;
  if (goods.empty()) {
    // The bot may know better what one with nothing to give has in mind.
    if (act != Act::kOffer) line.Answer(words_.Say("empty_bag"));
  } else if (goods.size() == 1 && act == Act::kGive) {
    Ask(line, {.act = act, .good = goods[0]},
        words_.Say("for_me", {{"good", line.say(goods[0])}}));
  } else if (goods.size() == 1 && act == Act::kOffer &&
             line.address == VisitorLine::Address::kNoOne) {
    Part(line, act, {goods[0]});
  } else {
    Ask(line, {.act = act}, words_.Say("which", {{"bag", Contents(line)}}));
  }
}

// --- Speaking ---

std::string Market::Contents(const VisitorLine& line) const {
  const std::vector<Value>& goods = bags_.Of(line.visitor).goods;
  std::vector<std::string> items;
  for (auto good = goods.begin(); good != goods.end(); ++good) {
    if (absl::c_find(goods, *good) != good) continue;
    const auto count = absl::c_count(goods, *good);
    items.push_back(count == 1
                        ? line.say(*good)
                        : words_.Say("several", {{"good", line.say(*good)},
                                                 {"n", absl::StrCat(count)}}));
  }
  return words_.List(items);
}

// What has changed is told once it is saved.
void Market::Confirm(VisitorLine& line, std::string words) {
  bargains_.erase(line.visitor);
  town_.features.Notify(
      notice::Aside{line.agent, line.visitor, std::move(words)});
  line.Answer("");
}

}  // namespace agora::agents
