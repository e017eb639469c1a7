// Gives replies at a person's pace: after a pause, and a long one a sentence at
// a time (docs/dialog.md).
//
// An agent is at one reply at a time, and so is a visitor. A new one hurries
// the last to its end, so that replies are never mixed and no queue builds up
// in front of a class.

#ifndef AGORA_AGENTS_FEATURES_TALK_REPLIES_H_
#define AGORA_AGENTS_FEATURES_TALK_REPLIES_H_

#include <cstdint>
#include <list>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"
#include "agents/mind/population.h"
#include "dialog/text/writing.h"

namespace agora::agents {

class Replies : public Feature {
 public:
  struct Reply {
    Value agent;
    Value visitor;
    std::string text;
    // As in Event.
    uint64_t about = 0;
    // An instant message, which comes whole.
    bool is_private = false;
    // Knows where its sentences end.
    dialog::Writing writing;
  };

  Replies(RegionState& town, Population& population);

  // The answer to a new line.
  void Give(Reply reply);
  // Comes after all that the visitor is still to be told.
  void Add(Reply reply);

  // Whether the agent has more to say aloud. It is woken when it has not.
  bool IsSpeaking(Value agent) const;

  // Give the rest at once.
  void Finish(Value agent);
  void FinishAll();

  void OnNotice(const Notice& notice) override;

 private:
  struct Pending {
    Reply reply;
    // Of its next line, once those before it for the same visitor are over.
    absl::Duration due;
    bool is_long = false;
  };

  void FinishIf(absl::FunctionRef<bool(const Reply&)> is_meant);
  void TakeTurn();
  void PutOff(Value visitor, absl::Duration until);
  // Whether the visitor can be expected to hear a later sentence too.
  bool CanTakeItsTime(const Reply& reply) const;
  void Deliver(const Reply& reply, absl::string_view text) const;

  RegionState& town_;
  Population& population_;
  const absl::Duration longest_pause_;
  const int place_ = town_.agenda.Add([this] { TakeTurn(); });
  // Oldest first.
  std::list<Pending> pending_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_REPLIES_H_
