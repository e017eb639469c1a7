// Something that has happened, and what one agent knows of it.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_HAPPENING_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_HAPPENING_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "agents/features/society/rules.h"
#include "agents/script/speech.h"

namespace agora::agents {

// All who know of it share one. It holds nothing that a visitor has typed.
struct Happening {
  // None if the scenario no longer has its kind.
  static std::optional<Happening> Restore(RegionState& town,
                                          const RecordKey& key,
                                          const Record& record);
  void Save(const RegionState& town, Records& records) const;

  // Such as `quarrel(Myrto,Phaidra)`.
  std::string Name(const RegionState& town) const;

  // `topic`, `who`, `whom` and the details.
  Blanks AsBlanks() const;

  // As a third person would first put it. Empty if it has no words.
  std::string Plainly(const RegionState& town) const;

  // How much it is worth telling now. At 0 it is forgotten.
  double WorthAt(const Clock& clock) const;

  // Whether only the time tells the two apart.
  bool Repeats(const Happening& other) const;

  // The `Event.id` that made it.
  uint64_t id = 0;
  const NewsKind* kind = nullptr;
  absl::Duration time;
  int day = 0;
  // Who did it, and to whom. Either may be none.
  Value who;
  Value whom;
  // By the kind's parameters.
  std::vector<Value> details;
  // The one of all those who is a visitor, if any.
  Value visitor;
  std::string visitor_name;
  // A director's own words for it.
  std::string text;
  // When anyone last told it, so that a bystander does not hear it from all.
  mutable absl::Duration last_told = -absl::InfiniteDuration();
};

struct Knowledge {
  std::shared_ptr<const Happening> what;
  // The agent who told it. None for one who was there, or knew it first.
  Value source;
  absl::Duration time;
  // How far it has moved the agent's liking for the doer.
  float effect = 0;
  // Whether the agent has spoken of it.
  bool is_told = false;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_HAPPENING_H_
