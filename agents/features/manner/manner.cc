// Whoever speaks makes gestures, and those who stand idle close by turn to
// listen. It is all for show, so it is done only while a visitor is there.

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <utility>
#include <variant>

#include "absl/algorithm/container.h"
#include "agents/mind/feature_spec.h"
#include "agents/motions/own_motions.h"
#include "agents/script/speech.h"
#include "agents/space/messages.h"

namespace agora::agents {
namespace {

// A scenario replaces them under [animations].
constexpr char kTalking[] = "talk";
constexpr char kListening[] = "listen";

constexpr double kListeningMetres = 5;
// A listener waits so long for more before it turns back.
constexpr absl::Duration kLingering = absl::Seconds(4);
// Less than these is neither a turn nor a step.
constexpr double kLeastTurnRadians = 0.3;
constexpr double kLeastStepMetres = 0.3;

bool IsSameWay(double heading, double other) {
  return std::abs(std::remainder(heading - other, 2 * std::numbers::pi)) <
         kLeastTurnRadians;
}

bool LeavesHandsFree(const std::string& animation) {
  const Motion* motion = FindOwnMotion(animation);
  if (motion == nullptr) return animation.empty();
  return !motion->used[Pose::kRight] && !motion->used[Pose::kLeft];
}

class Manner : public Feature {
 public:
  Manner(RegionState& town, Population& population)
      : town_(town), population_(population) {
    town.features.AddListener(*this);
  }

  void OnEvent(const v1::Event& event) override {
    if (town_.entities.visitors().empty() || events::kSaid != event.kind()) {
      return;
    }
    const Person* speaker = population_.people().Find(event.agent());
    if (speaker == nullptr) return;
    const absl::Duration end = town_.clock.now() + ReadingTime(event.text());
    const Vec3 voice = FromMessage(event.position());
    for (const Entity* near :
         town_.entities.AvatarsNear(voice, kListeningMetres)) {
      const Actor* actor = ActorOf(near->name);
      if (actor == nullptr) continue;
      if (&actor->person == speaker) {
        Gesture(*actor, end);
      } else if (IsFreeToTurn(*actor)) {
        Listen(*actor, voice, end + kLingering);
      }
    }
  }

  void OnNotice(const Notice& notice) override {
    if (std::holds_alternative<notice::Closing>(notice)) {
      EndAllBy(absl::InfiniteDuration());
    }
  }

 private:
  // A listener who has turned.
  struct Turn {
    Vec3 position;
    double from_heading = 0;
    double to_heading = 0;
    absl::Duration end;
  };

  // Null for one who has no body, or whose body another mind moves.
  const Actor* ActorOf(Value name) const {
    const Person* person = population_.people().Find(name);
    if (person == nullptr || town_.entities.Find(name) == nullptr) {
      return nullptr;
    }
    Mind& mind = population_.MindOf(*person);
    return mind.pilot() == nullptr ? &mind.actor() : nullptr;
  }

  bool IsFreeToTurn(const Actor& actor) const {
    const Person& person = actor.person;
    const Activity& doing = person.body.activity();
    const Scenario& scenario = *town_.scenario;
    if (actor.seated || person.motive == scenario.words.visitor) return false;
    return doing.animation == kTalking || doing.animation == kListening ||
           (&doing == &scenario.activities[kStanding] &&
            person.motive == scenario.words.idle);
  }

  // Hands that are at work stay at work.
  void Gesture(const Actor& speaker, absl::Duration end) {
    if (!speaker.animations.empty() ||
        !LeavesHandsFree(speaker.person.body.activity().animation)) {
      return;
    }
    speaker.Animate(kTalking, /*stop=*/false);
    absl::Duration& until = gestures_[speaker.person.name];
    until = std::max(until, end);
    town_.agenda.WakeBy(place_, until);
  }

  void Listen(const Actor& listener, Vec3 voice, absl::Duration end) {
    const Entity& body = listener.avatar();
    const double heading = HeadingTo(body.position, voice);
    Turn& turn =
        turns_.try_emplace(body.name, Turn{body.position, body.heading})
            .first->second;
    turn.to_heading = heading;
    turn.end = end;
    if (!IsSameWay(body.heading, heading)) TurnTo(listener, heading);
    town_.agenda.WakeBy(place_, end);
  }

  static void TurnTo(const Actor& actor, double heading) {
    v1::Command command;
    ToMessage(actor.avatar().position + Turned({1, 0, 0}, heading),
              command.mutable_face()->mutable_target());
    actor.Send(std::move(command));
  }

  // Unless its plan has taken up the same gesture meanwhile.
  static void EndGesture(const Actor& speaker) {
    if (speaker.person.body.activity().animation != kTalking &&
        !absl::c_linear_search(speaker.animations, kTalking)) {
      speaker.Animate(kTalking, /*stop=*/true);
    }
  }

  // A keeper faces the counter again. One who has moved since is left alone.
  void EndTurn(const Actor& listener, const Turn& turn) const {
    const Entity& body = listener.avatar();
    if (GroundDistance(body.position, turn.position) < kLeastStepMetres &&
        IsSameWay(body.heading, turn.to_heading) &&
        !IsSameWay(body.heading, turn.from_heading) &&
        listener.person.motive != town_.scenario->words.visitor) {
      TurnTo(listener, turn.from_heading);
    }
  }

  void EndAllBy(absl::Duration time) {
    const auto is_over = [&](absl::Duration end) {
      if (end > time) town_.agenda.WakeBy(place_, end);
      return end <= time;
    };
    std::erase_if(gestures_, [&](const auto& entry) {
      if (!is_over(entry.second)) return false;
      if (const Actor* speaker = ActorOf(entry.first)) EndGesture(*speaker);
      return true;
    });
    std::erase_if(turns_, [&](const auto& entry) {
      if (!is_over(entry.second.end)) return false;
      if (const Actor* one = ActorOf(entry.first)) EndTurn(*one, entry.second);
      return true;
    });
  }

  RegionState& town_;
  Population& population_;
  const int place_ = town_.agenda.Add([this] { EndAllBy(town_.clock.now()); });
  // By agent.
  std::map<Value, absl::Duration> gestures_;
  std::map<Value, Turn> turns_;
};

}  // namespace

FeatureSpec MannerFeature() {
  return {.add = [](RegionState& town, Population& population,
                    const SimulationOptions&) {
    town.features.Add<Manner>(town, population);
  }};
}

}  // namespace agora::agents
