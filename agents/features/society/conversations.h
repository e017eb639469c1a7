// Talk among agents. One starts wherever it has been quiet for a while and
// someone is at leisure. Idlers walk over; those who sit or work talk from
// where they are, and leave when they have something else to do.

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_CONVERSATIONS_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_CONVERSATIONS_H_

#include <list>
#include <map>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agents/features/society/memories.h"
#include "agents/script/call.h"

namespace agora::agents {

// The command `converse with AGENT`.
Routine Converse(Call& call);

class Conversations : public Feature {
 public:
  Conversations(RegionState& town, Population& population,
                const Memories& memories, Ties& ties);

  // Ends when the two have talked, which they do as soon as there is a lull.
  Routine TalkWith(Actor& actor, Value other);

  void OnNotice(const Notice& notice) override;

 private:
  class Motive;

  struct Conversation {
    const Script* script = nullptr;
    // By speaker; none for one who has left.
    std::vector<Value> members;
    // Whom the walkers gather round, and who they are.
    Value host;
    std::vector<Value> walkers;
    // Those who took up the activity of talking beside a goal of their own.
    std::vector<Value> chatting;
    Blanks blanks;
    // The `about` of the last line that had one.
    uint64_t topic = 0;
    size_t turn = 0;
    Value last_speaker;
    absl::Duration next_time;
    // When it will wait no longer, for walkers or for a visitor.
    absl::Duration patience;
  };

  void TakeTurn();
  void LookForTalk();
  bool IsAtLeisure(const Person& person) const;
  bool IsFree(const Person& person) const;
  bool IsNearTalk(Vec3 point, double metres) const;
  std::vector<Value> Company(const Person& host) const;
  bool Start(std::vector<Value> members);
  const Script* ChooseScript(std::vector<Value>& members, Blanks& blanks);

  // Returns false when it is over.
  bool Continue(Conversation& talk);
  bool Speak(Conversation& talk, const Script::Turn& turn);
  void Leave(Conversation& talk, Value member);
  void End(Conversation& talk);
  Routine Attend(Actor& actor);
  Actor& ActorOf(Value agent) const;
  Vec3 PositionOf(Value agent) const {
    return town_.entities.Find(agent)->position;
  }
  const Activity& activity() const;

  RegionState& town_;
  Population& population_;
  const People& people_;
  const Memories& memories_;
  Ties& ties_;
  Speech& speech_;
  const SocietyRules& rules_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  std::list<Conversation> talks_;
  // By member.
  absl::flat_hash_map<Value, Conversation*> talking_;
  // By an agent's index, when it is next worth seeing whether it would talk.
  std::vector<absl::Duration> next_looks_;
  absl::Duration next_look_;
  // By script and district.
  std::map<std::pair<const Script*, int>, absl::Duration> rests_until_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_CONVERSATIONS_H_
