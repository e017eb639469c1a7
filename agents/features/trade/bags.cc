#include "agents/features/trade/bags.h"

#include <algorithm>

#include "agents/scenario/market_rules.h"
#include "agents/scenario/visitor_language.h"
#include "agora/v1/progress.pb.h"

namespace agora::agents {

Bags::Bags(RegionState& town, Purses& purses)
    : town_(town),
      purses_(purses),
      rules_(town.scenario->settings.Get<MarketRules>()),
      first_{.money = rules_.money} {}

const Bags::Bag& Bags::Of(Value visitor) const {
  const auto found = bags_.find(visitor);
  return found == bags_.end() ? first_ : found->second;
}

Bags::Bag& Bags::Open(Value visitor) {
  const auto [entry, is_new] = bags_.try_emplace(visitor);
  if (is_new) Grant({visitor, first_.money});
  if (const Entity* avatar = town_.entities.Find(visitor)) {
    entry->second.display_name = avatar->display_name;
  }
  return entry->second;
}

void Bags::Gain(Value visitor, Value good, Value agent, double price) {
  Bag& bag = Open(visitor);
  bag.goods.push_back(good);
  if (price > 0) {
    bag.money = RoundedMoney(bag.money - price);
    purses_.Add(agent, price);
    town_.Emit(agent, events::kVisitorPaid,
               town_.Spell("Pay", {visitor, Value::Number(price)}));
  }
  town_.features.Notify(
      notice::BagChanged{visitor, good, /*is_gain=*/true, agent, price});
}

void Bags::Lose(Value visitor, Value good, Value receiver) {
  std::vector<Value>& goods = Open(visitor).goods;
  goods.erase(absl::c_find(goods, good));
  town_.features.Notify(
      notice::BagChanged{visitor, good, /*is_gain=*/false, receiver});
}

void Bags::BePaid(Value visitor, Value agent, double amount) {
  Bag& bag = Open(visitor);
  bag.money = RoundedMoney(bag.money + amount);
  purses_.Add(agent, -amount);
  town_.Emit(agent, events::kPaid,
             town_.Spell("Pay", {visitor, Value::Number(amount)}));
}

void Bags::Grant(const notice::Grant& grant) {
  Bag& bag = Open(grant.visitor);
  const auto announce = [&](Value what) {
    town_.Emit(Value(), events::kGranted,
               town_.Spell("Grant", {grant.visitor, what}));
  };
  const double money = std::max(
      grant.money, UsualPrice(*town_.scenario, grant.enough_for) - bag.money);
  if (money > 0) announce(Value::Number(RoundedMoney(money)));
  bag.money = RoundedMoney(bag.money + money);
  for (const Value good : grant.goods) {
    announce(good);
    bag.goods.push_back(good);
  }
}

void Bags::OnNotice(const Notice& notice) {
  if (const auto* grant = std::get_if<notice::Grant>(&notice)) {
    Grant(*grant);
  } else if (const auto* met = std::get_if<notice::VisitorMet>(&notice)) {
    if (HasTakenPart(met->visitor)) {
      bags_[met->visitor].display_name = met->display_name;
    }
  } else if (const auto* forget = std::get_if<notice::Forgetting>(&notice)) {
    std::erase_if(
        bags_, [&](const auto& entry) { return forget->Covers(entry.first); });
  }
}

void Bags::Describe(Value visitor, google::protobuf::Message& answer) const {
  if (auto* list = dynamic_cast<v1::ListProgressResponse*>(&answer)) {
    for (const auto& [name, bag] : bags_) {
      v1::VisitorProgress& row = *list->add_visitors();
      row.set_name(town_.names.Spell(name));
      row.set_visitor(bag.display_name);
    }
  }
  auto* row = dynamic_cast<v1::VisitorProgress*>(&answer);
  if (row == nullptr || (!rules_.is_open && !HasTakenPart(visitor))) return;
  const Bag& bag = Of(visitor);
  row->set_money(bag.money);
  row->set_purse(
      town_.scenario->settings.Get<VisitorLanguage>().Money(bag.money));
  for (auto good = bag.goods.begin(); good != bag.goods.end(); ++good) {
    if (absl::c_find(bag.goods, *good) != good) continue;
    v1::BagItem& item = *row->add_bag();
    item.set_good(town_.names.Spell(*good));
    item.set_display_name(town_.Wording(*good));
    item.set_count(static_cast<int>(absl::c_count(bag.goods, *good)));
  }
}

void Bags::Save(SavedRegion& saved) const {
  for (const auto& [visitor, bag] : bags_) {
    Record::Texts goods;
    for (const Value good : bag.goods) goods.push_back(town_.names.Spell(good));
    saved.records[{.kind = "bag", .visitor = town_.names.Spell(visitor)}]
        .fields = {{"display_name", bag.display_name},
                   {"money", bag.money},
                   {"goods", goods}};
  }
}

bool Bags::Restore(const RecordKey& key, const Record& record) {
  if (key.kind != "bag") return false;
  Bag& bag = bags_[town_.names.Find(key.visitor)];
  bag = {record.Get<std::string>("display_name"), record.Get<double>("money")};
  for (const std::string& good : record.Get<Record::Texts>("goods")) {
    bag.goods.push_back(town_.names.Learn(good));
  }
  return true;
}

}  // namespace agora::agents
