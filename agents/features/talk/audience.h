// The visitors to whom one agent is talking, and how long they may hold it.

#ifndef AGORA_AGENTS_FEATURES_TALK_AUDIENCE_H_
#define AGORA_AGENTS_FEATURES_TALK_AUDIENCE_H_

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "agents/features/talk/answer.h"
#include "agents/features/talk/replies.h"
#include "agents/script/actor.h"

namespace agora::agents {

class Audience {
 public:
  struct Partner {
    Visitor visitor;
    const dialog::Bot* bot = nullptr;
    // When they will have fallen silent, unless the agent is still replying.
    absl::Duration until;
    // The agent's last words to them were a question.
    bool was_asked = false;
  };

  // The actor's fiber must be halted before this is destroyed.
  explicit Audience(Actor& actor)
      : actor_(actor),
        rules_(actor.town.scenario->settings.Get<TalkRules>()),
        replies_(actor.town.features.Get<Replies>()) {}

  // Null unless the agent is talking to that visitor.
  const Partner* Find(Value visitor) const;

  // What the agent was doing until it stopped to talk, or is doing now.
  Occupation occupation() const;

  bool has_plans() const { return !steps_.empty(); }

  // The visitor for whom it is to stop, if it can before listens_until().
  Value caller() const { return caller_; }
  absl::Duration listens_until() const { return listens_until_; }

  // Gives the start of the answer to Replies. Unless the agent is `in_haste` or
  // has talked for too long, it is then to stop, and Attend() does the rest.
  void Deliver(Partner partner, Answer answer, bool by_name, bool in_haste);

  // The visitor has turned to someone else.
  void Dismiss(Value visitor);

  // Drops the partners, and the words and plans for them, that this covers.
  void Forget(const notice::Forgetting& forgetting);

  // Faces the visitors and runs the answers' plans, until they have all left or
  // fallen silent or the time is up. Never fails.
  Routine Attend();

  // Takes leave, if Attend() is about to be halted for this motive.
  void Excuse(Value motive) const;

  // Lets the agent stop even if it has talked for too long.
  void EndPause() { pause_end_ = actor_.now(); }

 private:
  struct Step {
    Answer::Step step;
    Visitor visitor;
  };

  // Has `answer` make do with the plans that the agent is free to run.
  void Fit(Answer& answer, const Visitor& visitor, bool stops) const;
  // To its first words, which may follow a plan.
  void AddName(Answer& answer, const Visitor& visitor) const;
  void Say(const std::string& phrase, const Visitor& visitor) const;
  void DropAbsent();
  Routine Perform(Step next);
  Routine FaceLatest();
  void End(absl::Duration start);

  Actor& actor_;
  const TalkRules& rules_;
  Replies& replies_;

  // The one who spoke last is at the back.
  std::vector<Partner> partners_;
  // The one at the front may be under way.
  std::deque<Step> steps_;
  Occupation interrupted_;
  Value caller_;
  absl::Duration listens_until_;
  bool attending_ = false;
  std::optional<Vec3> faced_;

  // Talks add up unless a whole pause lies between them, so that saying goodbye
  // and hello does not win more time.
  absl::Duration talked_;
  absl::Duration last_end_;
  absl::Duration pause_end_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_AUDIENCE_H_
