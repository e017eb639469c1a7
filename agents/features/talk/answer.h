// Words one reply: a bot's templates, with the custom tags filled in from the
// agent's world.

#ifndef AGORA_AGENTS_FEATURES_TALK_ANSWER_H_
#define AGORA_AGENTS_FEATURES_TALK_ANSWER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "agents/features/talk/phrasebook.h"
#include "agents/features/talk/sessions.h"
#include "agents/script/actor.h"
#include "planner/plan.h"

namespace agora::agents {

struct Visitor {
  // As plans know them. The region may have no such entity.
  Value name;
  // What the agent calls them.
  std::string called;
};

struct Question {
  Visitor visitor;
  const dialog::Bot& bot;
  absl::string_view text;
  // What the agent was at when it stopped to talk.
  Occupation occupation;
  // The line may have been meant for someone else.
  bool overheard = false;
  // As in a dialog::Context.
  absl::Span<const dialog::Meaning> meaning;
  absl::string_view offer;
};

struct Answer {
  // A `<run>`, and what is said after it.
  struct Step {
    // Has no definition if the tag found nothing to run it with.
    planner::GroundTask plan;
    bool optional = false;
    std::string speech;
  };

  bool needs_plan() const;

  // Drops the plans, or only the optional ones, and keeps the words.
  void SkipPlans(bool only_optional);

  std::string speech;
  std::vector<Step> steps;
  std::vector<planner::GroundTask> goals;
  // The bot has ended the talk.
  bool leaves = false;
  // The bot did not understand the line.
  bool is_default = false;
  // What the agent was doing for an earlier answer is to end.
  bool stops_plans = false;
  // As in Event, of `speech`.
  uint64_t about = 0;
  // As in TalkResponse.
  std::string source;
};

// Records the exchange in `conversation`, and stores the memories that its tags
// ask for. An overheard line that the bot does not understand gets no answer
// and leaves no trace.
std::optional<Answer> Respond(Actor& actor, const Question& question,
                              Conversation& conversation);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_ANSWER_H_
