// Lets the other features, such as the market, answer a visitor's line.

#ifndef AGORA_AGENTS_FEATURES_TALK_HEARING_H_
#define AGORA_AGENTS_FEATURES_TALK_HEARING_H_

#include <optional>

#include "absl/strings/string_view.h"
#include "agents/features/talk/answer.h"
#include "agents/world/visitor_line.h"

namespace agora::agents {

// The fields of a VisitorLine that talk knows without working them out.
struct Heard {
  Value visitor;
  absl::string_view display_name;
  absl::string_view text;
  VisitorLine::Address address;
  bool is_by_director = false;
  bool was_missed = false;
};

// None if they all leave it to the bot.
std::optional<Answer> AskFeatures(const Actor& agent, const Heard& heard);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_HEARING_H_
