// A line of a visitor's, as features hear it before any bot does.

#ifndef AGORA_AGENTS_WORLD_VISITOR_LINE_H_
#define AGORA_AGENTS_WORLD_VISITOR_LINE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "agents/scenario/visitor_language.h"
#include "planner/value.h"

namespace agora::agents {

struct VisitorLine {
  enum class Address : uint8_t {
    kAgent,
    // It may have been meant for a friend.
    kUnclear,
    // No agent would answer it. `agent` is the nearest, however far.
    kNoOne,
  };

  // The first feature to answer keeps the line from the rest, and from the bot.
  // An empty text will do for one that has sent a notice::Aside.
  void Answer(std::string words) { reply = std::move(words); }

  planner::Value agent;
  // The region may have no such entity, if the director speaks for them.
  planner::Value visitor;
  absl::string_view display_name;
  // Without the agent's name.
  absl::string_view text;
  Address address = Address::kAgent;
  // Whether the two are near enough to hand something over.
  bool is_at_hand = false;
  // The bot has been asked since the features first heard it, and has missed.
  bool was_missed = false;

  // Both are worked out when first asked for. The goods, people and places
  // that it names come in its order.
  absl::FunctionRef<Act()> act;
  absl::FunctionRef<const std::vector<planner::Value>&()> mentions;

  // In the agent's words: what a thing is called, and the way to it.
  absl::FunctionRef<std::string(planner::Value)> say;
  absl::FunctionRef<std::string(planner::Value)> way_to;

  std::optional<std::string> reply;
  // As in TalkResponse.
  std::string source;
};

}  // namespace agora::agents

#endif  // AGORA_AGENTS_WORLD_VISITOR_LINE_H_
