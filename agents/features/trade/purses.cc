#include "agents/features/trade/purses.h"

#include <cmath>

#include "agents/scenario/market_rules.h"
#include "agents/scenario/toml_pdl.h"

namespace agora::agents {
namespace {

struct FirstMoney {
  absl::flat_hash_map<Value, double> by_character;
  // For one who is not in the cast: that of the role's last player.
  absl::flat_hash_map<const Role*, double> by_role;
};

}  // namespace

void ReadMoney(const Loading& loading) {
  Scenario& scenario = loading.scenario;
  auto& first = scenario.settings.Add<FirstMoney>();
  for (const Role& role : scenario.roles) first.by_role[&role] = 0;
  for (const TomlValue& table : loading.files.back()["cast"].Entries()) {
    const Character& one = *FindNamed(scenario.cast, ReadKey(table, scenario));
    first.by_role[one.role] = first.by_character[one.name] =
        table["money"].NumberOr(0, {.low = 0});
  }
}

Purses::Purses(RegionState& town, People& people)
    : town_(town), people_(people) {
  for (const Person& person : people.all()) Refill(person);
  people.AddProperty("money", [this](const Person& person) {
    return Value::Number(purses_[person.name].money);
  });
}

void Purses::Refill(const Person& person) {
  const auto& first = town_.scenario->settings.Get<FirstMoney>();
  const auto own = first.by_character.find(person.character->name);
  purses_[person.name].money = own == first.by_character.end()
                                   ? first.by_role.at(person.character->role)
                                   : own->second;
}

bool Purses::CanPay(Value agent, double amount) const {
  const Purse& purse = purses_.at(agent);
  return amount >= 0 &&
         RoundedMoney(purse.money - purse.promised - amount) >= 0;
}

void Purses::Promise(Value agent, double amount) {
  if (purses_.contains(agent)) purses_[agent].promised += amount;
}

void Purses::Pay(Value payer, Value payee, double amount) {
  if (!purses_.contains(payer) || !purses_.contains(payee)) return;
  Add(payer, -amount);
  Add(payee, amount);
  town_.Emit(payer, events::kPaid,
             town_.Spell("Pay", {payee, Value::Number(amount)}));
}

void Purses::Add(Value agent, double amount) {
  purses_[agent].money = RoundedMoney(purses_[agent].money + amount);
}

void Purses::OnNotice(const Notice& notice) {
  if (const auto* added = std::get_if<notice::AgentAdded>(&notice)) {
    Refill(*people_.Find(added->agent));
  } else if (const auto* removed = std::get_if<notice::AgentRemoved>(&notice)) {
    purses_.erase(removed->agent);
  } else if (const auto* visit = std::get_if<notice::FreshVisit>(&notice);
             visit != nullptr && visit->resets) {
    ++visits_;
    for (const Person& person : people_.all()) Refill(person);
  }
}

void Purses::Describe(Value agent, google::protobuf::Message& answer) const {
  if (auto* about = dynamic_cast<v1::Agent*>(&answer)) {
    about->set_money(purses_.at(agent).money);
  }
}

void Purses::Save(SavedRegion& saved) const {
  for (const Person& person : people_.all()) {
    if (!person.is_saved()) continue;
    auto& fields =
        saved
            .records[{.kind = "purse", .agent = town_.names.Spell(person.name)}]
            .fields;
    fields["money"] = purses_.at(person.name).money;
    if (visits_ > 0) fields["visit"] = visits_;
  }
  if (visits_ > 0)
    saved.records[{.kind = "fresh_visits"}].fields["count"] = visits_;
}

// Records come in the order of their kinds.
bool Purses::Restore(const RecordKey& key, const Record& record) {
  if (key.kind == "fresh_visits") {
    visits_ = record.Get<double>("count");
    return true;
  }
  if (key.kind != "purse") return false;
  if (record.Get<double>("visit") == visits_) {
    purses_[town_.names.Find(key.agent)].money = record.Get<double>("money");
  }
  return true;
}

}  // namespace agora::agents
