// Each agent's money.

#ifndef AGORA_AGENTS_FEATURES_TRADE_PURSES_H_
#define AGORA_AGENTS_FEATURES_TRADE_PURSES_H_

#include "absl/container/flat_hash_map.h"
#include "agents/mind/feature_spec.h"

namespace agora::agents {

// Reads each character's `money`.
void ReadMoney(const Loading& loading);

class Purses : public Feature {
 public:
  Purses(RegionState& town, People& people);

  // Whether the agent has so much beyond what it has promised.
  bool CanPay(Value agent, double amount) const;
  // Sets money aside for goods that are on their way, or frees it if `amount`
  // is negative. Both do nothing if an agent is gone.
  void Promise(Value agent, double amount);
  void Pay(Value payer, Value payee, double amount);
  // For what a visitor pays, or is paid if `amount` is negative.
  void Add(Value agent, double amount);

  void OnNotice(const Notice& notice) override;
  void Describe(Value agent, google::protobuf::Message& answer) const override;
  void Save(SavedRegion& saved) const override;
  bool Restore(const RecordKey& key, const Record& record) override;

 private:
  struct Purse {
    double money = 0;
    double promised = 0;
  };

  void Refill(const Person& person);

  RegionState& town_;
  const People& people_;
  // Of fresh visits. A purse that lay dormant through one starts anew.
  double visits_ = 0;
  // By agent.
  absl::flat_hash_map<Value, Purse> purses_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TRADE_PURSES_H_
