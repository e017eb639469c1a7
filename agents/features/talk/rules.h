// How a scenario's agents talk: its talk.toml, its bots and the PDL in their
// tags (docs/dialog.md). The bots have all other words.

#ifndef AGORA_AGENTS_FEATURES_TALK_RULES_H_
#define AGORA_AGENTS_FEATURES_TALK_RULES_H_

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/time/time.h"
#include "agents/features/talk/query.h"
#include "agents/features/talk/words.h"
#include "agents/mind/feature_spec.h"
#include "dialog/bot.h"
#include "planner/value.h"

namespace agora::agents {

// How far ordinary chat carries.
inline constexpr double kEarshotMetres = 20;

struct TalkRules {
  struct Attention {
    // An agent this near need not be named.
    double near_metres = 5;
    // From so many visitors in earshot of one another, it must be.
    int crowd = 4;
    absl::Duration silence = absl::Seconds(30);
    // After talking for `limit`, an agent stops for no one during `pause`.
    absl::Duration limit = absl::Minutes(4);
    absl::Duration pause = absl::Minutes(2);
    // The activities during which an agent hears only its name.
    std::vector<planner::Value> asleep;
  };

  // One that is empty is not said.
  struct Phrases {
    std::string default_reply;
    std::string by_name = "[visitor]: [reply]";
    std::string time_up;
    std::string called_away;
    std::string busy;
    std::string failed;
    // Not said but heard: what a click on an agent counts as.
    std::string touch = "Hello";
    // Between the last two items of a list, in place of a comma.
    std::string conjunction;
    std::string decimal_mark = ".";
  };

  struct Directions {
    std::string here;
    std::string way;
    std::string landmark;
    // Both divide the circle evenly, clockwise: from north, and from ahead.
    std::vector<std::string> compass;
    std::vector<std::string> sides;
  };

  // What a chat model is told, as in a dialog::Prompt.
  struct Model {
    std::string instructions;
    std::map<std::string, std::string> offers;
  };

  struct Name {
    planner::Value symbol;
    std::string spoken;
    // What visitors may call it.
    std::vector<std::string> heard;
  };

  using Wordings = absl::flat_hash_map<planner::Value, std::string>;

  // Null for one who does not talk.
  const dialog::Bot* BotOf(const Character& character) const;

  // Its key in `bots`.
  const std::string& NameOf(const dialog::Bot& bot) const;

  // By folded name. One that could not be loaded is null.
  std::map<std::string, std::shared_ptr<const dialog::Bot>> bots;
  // By character and by role, a key of `bots`.
  Wordings characters_bots;
  Wordings roles_bots;

  Attention attention;
  // The longest before a reply. With none, a reply is also given whole.
  absl::Duration reply_pause = absl::Seconds(1.5);
  Phrases phrases;
  Directions directions;
  Model model;
  std::vector<Name> names;
  Wordings activities;
  Wordings reasons;
  Wordings needs;
  // By Query::KeyOf() their tags.
  std::map<std::string, Query> queries;
};

// Reads talk.toml. A wording that nothing uses is only a warning.
void ReadTalkFile(const Loading& loading, TalkRules& rules);

// Loads the bots and finds who has which, and the mistakes in their custom tags
// and in each use of the verb `talk_to`.
void ReadBots(const Loading& loading, Verb talk_to, TalkRules& rules);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_RULES_H_
