// Conversations between agents and visitors.

#ifndef AGORA_AGENTS_TALK_DIALOGS_H_
#define AGORA_AGENTS_TALK_DIALOGS_H_

#include <map>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "agents/mind/town.h"
#include "dialog/session.h"

namespace agora::agents {

class Dialogs {
 public:
  explicit Dialogs(Town& town) : town_(town) {}

  // The agent who answers a visitor's line: one in earshot whom it names, or
  // else one who is listening to them, or else one who stands close. Or null.
  Person* Addressee(const Entity& visitor, absl::string_view text) const;

  // What the agent's bot answers. `visitor_key` tells visitors apart. Returns
  // FailedPrecondition if the agent has no bot.
  absl::StatusOr<std::string> Answer(const Person& agent,
                                     const std::string& visitor_key,
                                     absl::string_view visitor_name,
                                     absl::string_view text);

 private:
  Town& town_;
  // By agent and visitor.
  std::map<std::pair<int, std::string>, dialog::Session> sessions_;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_TALK_DIALOGS_H_
