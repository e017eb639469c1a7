// Turns a scenario's lines into words, and knows what has lately been said
// where, so that no one repeats it or talks over a visitor.
//
//   speech.Say(actor, lines, {{"other", listener}});

#ifndef AGORA_AGENTS_SCRIPT_SPEECH_H_
#define AGORA_AGENTS_SCRIPT_SPEECH_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/time/time.h"
#include "agents/person/people.h"
#include "agents/scenario/lines.h"
#include "agents/script/actor.h"
#include "agents/world/feature.h"

namespace agora::agents {

// A variable of a line or a Condition.
struct Blank {
  // Folded. Borrowed from the scenario, or a constant.
  absl::string_view name;
  Value value;
  // If not empty, what is said in the place of the value's own name.
  std::string words;
};

// Of two with one name, the later counts.
using Blanks = std::vector<Blank>;

// Null if there is none.
const Blank* FindBlank(const Blanks& blanks, absl::string_view name);

// If the condition holds for the agent, adds one of its solutions to `blanks`,
// drawn by lot. A blank that has no value is False there.
bool Holds(const Actor& actor, const Condition& condition, Blanks& blanks);
bool Holds(const Actor& actor, const Condition& condition);

struct Utterance {
  std::string text;
  // As `Event.about`.
  uint64_t about = 0;
};

std::string Capitalised(absl::string_view words);

// How long a line is left for those who read it.
absl::Duration ReadingTime(absl::string_view text);

class Speech : public Feature {
 public:
  // How far ordinary chat carries.
  static constexpr double kRangeMetres = 20;

  // None if the speaker has nothing to put there.
  using Filler =
      std::function<std::optional<Utterance>(const Actor&, const Blanks&)>;

  Speech(RegionState& town, const People& people)
      : town_(town), people_(people) {
    town.features.AddListener(*this);
  }

  // For a name that was given to LineBook::DeclareBlank().
  void AddBlank(std::string name, Filler filler) {
    fillers_[std::move(name)] = std::move(filler);
  }

  // One of the lines whose `when` holds and whose blanks can be filled, if any.
  // One with a `when` comes first, and no wording is used again within earshot
  // while others remain.
  std::optional<Utterance> Word(const Actor& speaker, const Lines& lines,
                                const Blanks& blanks);
  // The same for a folded key of `[lines]`, which need not exist.
  std::optional<Utterance> Word(const Actor& speaker, absl::string_view name,
                                const Blanks& blanks);

  // Has the speaker say what Word() gives.
  template <typename Source>
  std::optional<Utterance> Say(const Actor& speaker, const Source& lines,
                               const Blanks& blanks,
                               v1::Volume volume = v1::VOLUME_UNSPECIFIED) {
    std::optional<Utterance> said = Word(speaker, lines, blanks);
    if (said) speaker.Say(said->text, volume, said->about);
    return said;
  }

  // For how long nothing has been said so near `point`, up to five minutes.
  // Zero while IsHushed().
  absl::Duration QuietAt(Vec3 point, double metres = kRangeMetres) const;

  // Whether a visitor in earshot has just spoken, or has just been answered.
  bool IsAnswering(Vec3 point) const;

  // Whether IsAnswering(), or someone in earshot has stopped for a visitor.
  bool IsHushed(Vec3 point) const;

  void Observe(const v1::Observation& seen) override;
  void OnEvent(const v1::Event& event) override;

 private:
  struct Sound {
    absl::Duration time;
    Vec3 position;
    bool is_with_visitor = false;
  };

  // A use of a line.
  struct Echo {
    absl::Duration time;
    Vec3 position;
    uint32_t wording = 0;
  };

  struct Candidate;

  Vec3 PositionOf(const Actor& speaker) const;
  void Hear(Vec3 position, bool is_with_visitor);
  Candidate Weigh(const Line& line, Vec3 position);
  uint32_t UseWording(const Line& line, Vec3 position);
  std::optional<Utterance> Fill(const Actor& speaker, absl::string_view text,
                                const Blanks& blanks);
  std::optional<Utterance> FillOne(const Actor& speaker, absl::string_view name,
                                   const Blanks& blanks);

  RegionState& town_;
  const People& people_;
  std::map<std::string, Filler, std::less<>> fillers_;
  // Both oldest first.
  std::deque<Sound> sounds_;
  absl::flat_hash_map<const Line*, std::vector<Echo>> echoes_;
  // Of Word() within Word().
  int depth_ = 0;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCRIPT_SPEECH_H_
