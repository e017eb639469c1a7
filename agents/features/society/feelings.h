// What each agent feels, and why.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_FEELINGS_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_FEELINGS_H_

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "agents/features/society/emotions.h"
#include "agents/features/society/happening.h"
#include "agents/features/society/ties.h"
#include "agents/mind/population.h"

namespace agora::agents {

class Feelings {
 public:
  // When an agent has so many, the faintest makes way.
  static constexpr size_t kMaxFeelings = 8;

  struct Feeling {
    // Whom it is about, or none.
    Value toward() const;

    Emotion emotion;
    Level level;
    Knowledge cause;
  };

  Feelings(RegionState& town, Population& population, Ties& ties);

  // Has the agent take to heart what it has just learned. Returns how far that
  // moved its liking for the doer.
  double Appraise(const Person& person, const Knowledge& known);

  // Those that have not faded, the strongest first.
  std::vector<const Feeling*> Of(Value agent) const;
  double IntensityOf(const Feeling& feeling) const {
    return IntensityAt(feeling.level, tick());
  }
  double MoodOf(Value agent) const;
  Value NameOf(Emotion emotion) const {
    return rules_.emotions[static_cast<int>(emotion)];
  }

  // Whether `word` is the emotion's name, or that of its Temper.
  bool Is(Emotion emotion, Value word) const {
    return word == NameOf(emotion) ||
           word == rules_.tempers[static_cast<int>(TemperOf(emotion))];
  }

  void Remove(Value agent) { hearts_.erase(agent); }
  // Drops the feelings whose cause is meant.
  void Forget(absl::FunctionRef<bool(const Happening&)> is_meant);
  // Stops the gestures that are being made.
  void BeStill();

  void Describe(Value agent, v1::Agent& about) const;
  // The causes are for the caller to save, and to find again by their ids.
  void Save(const Person& person, Record& record) const;
  void Restore(Value agent, const Record& record,
               absl::FunctionRef<std::optional<Knowledge>(uint64_t)> find);

 private:
  struct Heart {
    Level mood;
    std::vector<Feeling> feelings;
  };

  struct Gesture {
    Value agent;
    const std::string* animation;
    absl::Duration end;
  };

  double tick() const { return TickAt(town_.clock.now()); }
  double TickAt(absl::Duration time) const;
  Appraisal Weigh(const Person& person, const Knowledge& known) const;
  void Add(const Person& person, Feeling feeling);
  void Show(const Person& person, const std::string& animation);
  void EndGestures(absl::Duration until);

  RegionState& town_;
  Population& population_;
  Ties& ties_;
  const SocietyRules& rules_;
  const int place_ =
      town_.agenda.Add([this] { EndGestures(town_.clock.now()); });
  absl::flat_hash_map<Value, Heart> hearts_;
  // In the order in which they end.
  std::deque<Gesture> gestures_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_FEELINGS_H_
