// How a scenario's people stand to each other, what is news to them and what
// they talk about (docs/society.md).

#ifndef AGORA_AGENTS_FEATURES_SOCIETY_RULES_H_
#define AGORA_AGENTS_FEATURES_SOCIETY_RULES_H_

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "agents/features/society/emotions.h"
#include "agents/mind/feature_spec.h"
#include "agents/scenario/calendar.h"
#include "agents/scenario/lines.h"

namespace agora::agents {

// Liking, and what an event means to someone, go from minus this to this.
inline constexpr double kUtmost = 10;

// That `other` is something to `character`.
struct TieRule {
  Value character;
  Value other;
  std::vector<Value> kinds;
  double liking = 0;
};

// A kind of happening: one of `[news]`.
struct NewsKind {
  // A parameter of the events that make it.
  struct Parameter {
    // Folded. Empty for a constant.
    std::string variable;
    Value constant;
  };

  Value name;
  // The events that make it. With no `major`, only its `deed` does.
  std::string event_kind;
  std::string major;
  std::vector<Parameter> parameters;

  // For news that the clock brings, to `known_to`. Its `when` also decides
  // whether an event counts.
  Schedule schedule;
  std::optional<Selection> known_to;
  Value who;
  Value whom;
  // Whom those have it from.
  std::string source;

  // 0 if only those whom it concerns notice it.
  double interest = 3;
  std::optional<Formula> for_who;
  std::optional<Formula> for_whom;
  std::optional<Formula> for_others;
  std::optional<Formula> praise;

  // As told by a third person, by `who` and by `whom`.
  Lines tell;
  Lines tell_mine;
  Lines tell_to_me;
  Lines replies;
};

// One of `[conversations]`.
struct Script {
  static constexpr std::array<absl::string_view, 4> kSpeakers = {"a", "b", "c",
                                                                 "d"};

  struct Turn {
    int speaker = 0;
    Lines say;
  };

  Value name;
  Condition when;
  double weight = 1;
  absl::Duration rest;
  // Only `a` speaks, and needs no one.
  bool is_solo = true;
  std::vector<Turn> turns;
  Value deed;
};

struct SocietyRules {
  struct Talk {
    Condition when;
    absl::Duration quiet = absl::Seconds(35);
    double metres = 12;
    // The actions during which one can talk.
    std::vector<Value> during;
    Value activity;
  };

  bool is_on = false;
  double notice_metres = 10;
  double threshold = 0;
  double tick_minutes = 2;
  double forgive_days = 4;
  Talk talk;
  // By Emotion.
  std::array<Value, kEmotionNames.size()> emotions;
  std::array<std::string, kEmotionNames.size()> gestures;
  // By Temper.
  std::array<Value, kTemperNames.size()> tempers;
  std::vector<TieRule> ties;
  // The first is for what a director tells.
  std::vector<NewsKind> news;
  std::vector<Script> scripts;
  // The name of the motive to talk, and of no emotion.
  Value motive;
  Value nothing;
};

void ReadSociety(const Loading& loading);

// Parts of that, for which a later file changes an earlier one key by key.
void ReadTies(absl::Span<const TomlValue> files, Scenario& scenario,
              SocietyRules& rules);
void ReadNews(absl::Span<const TomlValue> files, Scenario& scenario,
              SocietyRules& rules);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SOCIETY_RULES_H_
