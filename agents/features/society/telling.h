// Fills the blanks with which lines tell of what has happened: [news], [cause],
// [grounds], [did], [today] and [reply]. Each is true to its speaker's
// knowledge, and what the speaker was only told comes with the teller's name.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_TELLING_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_TELLING_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/features/society/memories.h"

namespace agora::agents {

class Telling : public Feature {
 public:
  Telling(RegionState& town, People& people, Memories& memories,
          const Ties& ties);

  void OnNotice(const Notice& notice) override;

 private:
  using Words = std::optional<Utterance>;

  // What is most worth telling `listener`, who may be a visitor or none. Null
  // if they have heard it all.
  Knowledge* BestNews(Value teller, Value listener);

  Words TellNews(const Actor& speaker, const Blanks& blanks);
  Words TellCause(const Actor& speaker, const Blanks& blanks);
  Words TellGrounds(const Actor& speaker, const Blanks& blanks);
  Words TellDid(const Actor& speaker, const Blanks& blanks);
  Words TellToday(const Actor& speaker, const Blanks& blanks);
  Words Reply(const Actor& speaker, const Blanks& blanks);

  // What happened, and how the speaker knows.
  Words Account(const Actor& speaker, const Knowledge& known,
                const Blanks& blanks);
  Words Clause(const Actor& speaker, const Happening& what);
  bool IsOwnToday(Value agent, const Happening& what) const;

  RegionState& town_;
  Memories& memories_;
  const Ties& ties_;
  Speech& speech_;
  // By visitor, the ids of the latest news that anyone has told them.
  absl::flat_hash_map<Value, std::vector<uint64_t>> told_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_TELLING_H_
