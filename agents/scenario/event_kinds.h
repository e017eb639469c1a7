// Every kind of event. docs/api.md says what each one means.

#ifndef AGORA_AGENTS_SCENARIO_EVENT_KINDS_H_
#define AGORA_AGENTS_SCENARIO_EVENT_KINDS_H_

#include "absl/strings/string_view.h"

namespace agora::agents {

struct EventKind {
  friend bool operator==(EventKind kind, absl::string_view text) {
    return kind.name == text;
  }

  absl::string_view name;
};

namespace events {

inline constexpr EventKind kGoalStarted = {"goal_started"};
inline constexpr EventKind kGoalDone = {"goal_done"};
inline constexpr EventKind kGoalFailed = {"goal_failed"};
inline constexpr EventKind kGoalInterrupted = {"goal_interrupted"};
inline constexpr EventKind kActionStarted = {"action_started"};
inline constexpr EventKind kActionDone = {"action_done"};
inline constexpr EventKind kActionFailed = {"action_failed"};
inline constexpr EventKind kQueued = {"queued"};
inline constexpr EventKind kTurnCame = {"turn_came"};
inline constexpr EventKind kSaid = {"said"};
inline constexpr EventKind kMessage = {"message"};
inline constexpr EventKind kMade = {"made"};
inline constexpr EventKind kUsedUp = {"used_up"};
inline constexpr EventKind kGave = {"gave"};
inline constexpr EventKind kPaid = {"paid"};
inline constexpr EventKind kDeed = {"deed"};
inline constexpr EventKind kNews = {"news"};
inline constexpr EventKind kSaw = {"saw"};
inline constexpr EventKind kHeard = {"heard"};
inline constexpr EventKind kFelt = {"felt"};
inline constexpr EventKind kConversation = {"conversation"};
inline constexpr EventKind kSignalSet = {"signal_set"};
inline constexpr EventKind kSignalCleared = {"signal_cleared"};
inline constexpr EventKind kSignalFailed = {"signal_failed"};
inline constexpr EventKind kSceneStarted = {"scene_started"};
inline constexpr EventKind kSceneDone = {"scene_done"};
inline constexpr EventKind kSceneCancelled = {"scene_cancelled"};
inline constexpr EventKind kRolePlayed = {"role_played"};

inline constexpr EventKind kPlanned = {"planned"};
inline constexpr EventKind kGrew = {"grew"};
inline constexpr EventKind kWrote = {"wrote"};
inline constexpr EventKind kReplyFailed = {"reply_failed"};
inline constexpr EventKind kAppeared = {"appeared"};
inline constexpr EventKind kSpawnFailed = {"spawn_failed"};
inline constexpr EventKind kAdoptionFailed = {"adoption_failed"};
inline constexpr EventKind kRemoved = {"removed"};
inline constexpr EventKind kEmbodied = {"embodied"};
inline constexpr EventKind kReleased = {"released"};
inline constexpr EventKind kForgotten = {"forgotten"};
inline constexpr EventKind kDormant = {"dormant"};
inline constexpr EventKind kRevived = {"revived"};

// What visitors do. The first parameter of each one's name is the visitor.
inline constexpr EventKind kVisitorBought = {"visitor_bought"};
inline constexpr EventKind kVisitorBartered = {"visitor_bartered"};
inline constexpr EventKind kVisitorGave = {"visitor_gave"};
inline constexpr EventKind kVisitorOffered = {"visitor_offered"};
inline constexpr EventKind kVisitorPaid = {"visitor_paid"};
inline constexpr EventKind kGranted = {"granted"};
inline constexpr EventKind kQuestStarted = {"quest_started"};
inline constexpr EventKind kStepDone = {"step_done"};
inline constexpr EventKind kQuestFinished = {"quest_finished"};

}  // namespace events

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_EVENT_KINDS_H_
