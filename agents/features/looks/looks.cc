// Keeps the NPCs' looks in step with the scenario, and has the command
// `playSound`.

#include <utility>

#include "agents/mind/feature_spec.h"
#include "agents/scenario/appearances.h"
#include "agents/script/call.h"

namespace agora::agents {
namespace {

// A plan goes on whether or not the region has the sound.
Routine PlaySound(Call& call) {
  const RegionState& town = call.town;
  v1::Command command;
  command.mutable_play_sound()->set_name(
      call[0].is_text() ? town.Wording(call[0]) : town.names.Spell(call[0]));
  call.actor.Send(std::move(command));
  return call.actor.Wait(absl::ZeroDuration());
}

// NPCs outlast a reload and a restart of the service, in the looks that they
// were spawned with.
class Looks : public Feature {
 public:
  Looks(RegionState& town, Population& population)
      : town_(town), population_(population) {}

  void Observe(const v1::Observation& seen) override {
    if (!seen.has_snapshot()) return;
    for (const Person& person : population_.people().all()) {
      if (person.origin == Origin::kAdopted ||
          town_.entities.Find(person.name) == nullptr) {
        continue;
      }
      v1::Command command;
      *command.mutable_dress() = LookOf(
          *person.character, town_.names.Spell(person.name), *town_.scenario);
      population_.MindOf(person).actor().Send(std::move(command));
    }
  }

 private:
  RegionState& town_;
  Population& population_;
};

}  // namespace

FeatureSpec LooksFeature() {
  return {.forms = {{PlaySound, "playSound", "SOUND"}},
          .add = [](RegionState& town, Population& population,
                    const SimulationOptions&) {
            town.features.Add<Looks>(town, population);
          }};
}

}  // namespace agora::agents
