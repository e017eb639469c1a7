// Between an agent's world and its language: what a visitor's words refer to,
// and how things, activities, reasons and ways are spoken.

#ifndef AGORA_AGENTS_FEATURES_TALK_PHRASEBOOK_H_
#define AGORA_AGENTS_FEATURES_TALK_PHRASEBOOK_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "agents/features/talk/rules.h"
#include "agents/script/actor.h"

namespace agora::agents {

// What an agent is doing, as it was at some moment.
struct Occupation {
  static Occupation Of(const Person& person) {
    return {person.motive, person.doing, person.body.activity().name};
  }

  Value motive;
  std::vector<const planner::Definition*> doing;
  Value activity;
};

// Borrows the speaker. Each text is empty if the scenario has no words for it.
class Phrasebook {
 public:
  explicit Phrasebook(const Actor& speaker)
      : town_(speaker.town),
        people_(speaker.people),
        rules_(town_.scenario->settings.Get<TalkRules>()),
        speaker_(speaker.person) {}

  // The things, goods and people that `text` names, in its order. A kind or a
  // role stands for the nearest one. Learns no word.
  std::vector<Value> Mentions(absl::string_view text,
                              const dialog::Writing& writing,
                              Words::Finder find) const;

  std::string Say(Value value) const;
  std::string List(const std::vector<std::string>& items) const;

  std::string Activity(const Occupation& occupation) const;
  std::string Reason(const Occupation& occupation) const;
  std::string PressingNeeds() const;

  // The way to a place or an avatar for `visitor`, or, if that is null, from
  // where the speaker stands.
  std::string Directions(Value place, const Entity* visitor) const;

  // From the speaker, on the map. Infinite unless both are in the region.
  double DistanceTo(Value thing) const;

  // For a kind or a role, the nearest one.
  Value Referent(Value symbol) const;

 private:
  const TalkRules::Name* NameOf(Value value) const;
  std::string Landmark(const Entity& place) const;

  RegionState& town_;
  const People& people_;
  const TalkRules& rules_;
  const Person& speaker_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_PHRASEBOOK_H_
