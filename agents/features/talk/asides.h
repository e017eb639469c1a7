// Delivers what other features have for one visitor's ears: a notice::Aside.

#ifndef AGORA_AGENTS_FEATURES_TALK_ASIDES_H_
#define AGORA_AGENTS_FEATURES_TALK_ASIDES_H_

#include <map>
#include <string>

#include "agents/mind/population.h"

namespace agora::agents {

class Asides : public Feature {
 public:
  // Unless `awaits_saves`, nothing waits to be saved.
  Asides(RegionState& town, Population& population, bool awaits_saves)
      : town_(town), population_(population), awaits_saves_(awaits_saves) {}

  // All that waits for the visitor, for one who will pass it on.
  std::string Take(Value visitor);

  void OnNotice(const Notice& notice) override;

 private:
  struct Waiting {
    Value agent;
    std::string text;
  };

  void TakeTurn();
  // False if no one can reach the visitor yet.
  bool Deliver(const Waiting& waiting, const Entity& visitor) const;
  // The agent, or else the nearest other. Null if none is in earshot.
  const Person* SpeakerFor(Value agent, const Entity& visitor) const;

  RegionState& town_;
  Population& population_;
  const bool awaits_saves_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  // By visitor.
  std::map<Value, Waiting> waiting_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_ASIDES_H_
