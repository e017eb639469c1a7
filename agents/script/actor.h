// An agent at work: what every routine needs in order to act and to wait.

#ifndef AGORA_AGENTS_SCRIPT_ACTOR_H_
#define AGORA_AGENTS_SCRIPT_ACTOR_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "agents/person/people.h"
#include "agents/person/view.h"
#include "agents/script/routine.h"
#include "agents/world/region_state.h"
#include "agora/v1/command.pb.h"

namespace agora::agents {

struct Actor;

// While it lives, the actor is engaged in an activity and plays its animation.
// It ends what the actor was `busy` with.
class Engagement {
 public:
  Engagement(Actor& actor, const Activity& activity);
  Engagement(const Engagement&) = delete;
  Engagement& operator=(const Engagement&) = delete;
  ~Engagement();

 private:
  Actor& actor_;
  const Activity& activity_;
};

struct Actor {
  Actor(RegionState& its_town, People& its_people, Person& its_person)
      : town(its_town),
        people(its_people),
        person(its_person),
        view(its_town, its_people, its_person) {}
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;

  // Its NPC. A goal's routines run only while there is one.
  Entity& avatar() const { return *town.entities.Find(person.name); }
  absl::Duration now() const { return town.clock.now(); }

  // Has its NPC, unless the command names another, carry out a command, and
  // ends as that does. A halt cancels it. `created` gets the id of what it
  // spawned or made.
  Routine Do(v1::Command command, std::string* created = nullptr);

  // Sends a command and does not wait for it.
  void Send(v1::Command command) const;

  // Lasts at least a tenth of a second, so that no loop spins.
  Routine Wait(absl::Duration length);

  Routine Face(Vec3 target);

  // Speaks, in as many lines as the text needs, and does not wait. `about` is
  // as in `Event`.
  void Say(absl::string_view text, v1::Volume volume, uint64_t about = 0) const;
  // As instant messages.
  void Write(const Entity& visitor, absl::string_view text) const;

  void Animate(const std::string& animation, bool stop) const;
  // Stops all but the first `count` of `animations`.
  void KeepAnimations(size_t count);
  void SetActivity(const Activity& activity) const;

  // Whether the statement under way is a command with this verb.
  bool IsRunning(Verb verb) const;

  v1::Event& Emit(EventKind kind, std::string name) const {
    return town.Emit(person.name, kind, std::move(name));
  }

  RegionState& town;
  People& people;
  Person& person;
  const View view;

  // Statements run since the fiber last paused.
  int steps = 0;
  // The statement under way, or null.
  const planner::Statement* statement = nullptr;
  // Those of each action and plan that is running.
  std::vector<const std::vector<Value>*> variables;
  // Set while goods or money change hands, which nothing may interrupt.
  bool committed = false;
  bool seated = false;
  // Those that `animate` started. They end with the action.
  std::vector<std::string> animations;

  // What it does while it waits, until the action ends.
  std::optional<Engagement> busy;
  // In metres a second, while it keeps in step with others.
  std::optional<double> pace;
  // Last, since halting it uses the members above.
  Fiber fiber;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCRIPT_ACTOR_H_
