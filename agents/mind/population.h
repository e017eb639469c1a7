// The agents of a region: its cast, and those who come and go while it runs.

#ifndef AGORA_AGENTS_MIND_POPULATION_H_
#define AGORA_AGENTS_MIND_POPULATION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "agents/mind/mind.h"
#include "agents/world/region_state.h"

namespace agora::agents {

struct Newcomer {
  // A symbol. The rest may be left out, as in director.proto.
  absl::string_view name;
  absl::string_view role;
  absl::string_view display_name;
  std::optional<Vec3> position;
  Origin origin = Origin::kSpawned;
};

// Neither Add() nor Remove() may be called during an agent's turn.
class Population : public Feature {
 public:
  // Add() refuses more. A crowd that is asked for at the start may be larger.
  static constexpr size_t kMaxAgents = 1000;

  // Has `size` agents, or the cast as written if that is 0. It borrows `log`,
  // which is null where no one can ask why.
  Population(RegionState& town, int size, DecisionLog* log);

  People& people() { return people_; }
  const People& people() const { return people_; }

  Mind& MindOf(const Person& person) const {
    return *seats_[person.index].mind;
  }

  // How many times the whole cast was there at the start, and at least 1.
  int whole_districts() const { return whole_districts_; }

  // Before any agent takes a turn.
  void AddSource(std::unique_ptr<MotiveSource> source);

  // The agent gets itself a body, unless it is adopted. The name of a character
  // who was removed brings that character back. Fails with InvalidArgument,
  // AlreadyExists or ResourceExhausted, in a message that starts with the
  // field's name.
  absl::StatusOr<Person*> Add(const Newcomer& newcomer);

  // Stops the agent, and despawns its NPC unless that is adopted.
  void Remove(Person& person);

  // `role` if the scenario has it, or else empty for the usual one.
  absl::string_view RoleOrNone(absl::string_view role) const;

  // Stops every agent, as Mind::Stop() does.
  void StopAll(const absl::Status& why);

  // Before a snapshot is taken in: whoever it has out of reach of their last
  // known place plans afresh.
  void NoticeMoves(const v1::Snapshot& snapshot);

  // False while goods or money are changing hands.
  bool IsSettled() const override;
  void Observe(const v1::Observation& seen) override;
  void OnNotice(const Notice& notice) override;

 private:
  struct Seat {
    // Unless the cast has it.
    std::unique_ptr<const Character> character;
    std::unique_ptr<Mind> mind;
  };

  absl::StatusOr<Value> NameFor(const Newcomer& newcomer);
  absl::StatusOr<Character> CharacterFor(const Newcomer& newcomer,
                                         Value name) const;
  Person& Admit(const Character& character, Value name, int district);
  int FreeIndex();
  void DismissStranger(const v1::Entity& report);
  void Despawn(std::string character);

  RegionState& town_;
  People people_{town_};
  Mind::Shared shared_;
  int whole_districts_ = 1;
  uint32_t next_rank_ = 0;
  // Those that removed agents had.
  std::vector<int> free_indices_;
  // By index.
  std::vector<Seat> seats_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MIND_POPULATION_H_
