// A scene as its author wrote it (docs/scenes.md).

#ifndef AGORA_AGENTS_FEATURES_SCENES_SCENE_H_
#define AGORA_AGENTS_FEATURES_SCENES_SCENE_H_

#include <optional>
#include <string>
#include <vector>

#include "agents/mind/feature_spec.h"
#include "agents/scenario/calendar.h"
#include "agents/scenario/lines.h"
#include "agora/v1/observation.pb.h"

namespace agora::agents {

struct Scene {
  // One of its `roles`. Elsewhere a role is a trade.
  struct Part {
    // Folded, as its blank is.
    std::string name;
    Value symbol;
    // Whoever stands by plays it, and no agent.
    bool is_for_visitors = false;
    Selection who;
    Condition when;
    int count = 1;
    int at_least = 1;
    // A good that each player has in hand.
    Value carries;
  };

  // Its players do these in this order. Parts are given by their indices.
  struct Step {
    bool Involves(int part) const {
      return who.empty() || absl::c_linear_search(who, part);
    }

    // Empty for all.
    std::vector<int> who;
    std::optional<int> to;
    Condition when;
    Value walk_to;
    Lines say;
    v1::Volume volume = v1::VOLUME_UNSPECIFIED;
    // The name of an activity.
    Value act;
    std::optional<double> seconds;
    Value put_on;
    std::optional<Formula> task;
    Value deed;
  };

  Value name;
  std::string title;
  Schedule schedule;
  Value place;
  // The activity of those who wait their turn, or none.
  Value meanwhile;
  std::vector<Part> parts;
  std::vector<Step> steps;
};

struct SceneRules {
  std::vector<Scene> all;
  Value motive;
};

void ReadScenes(const Loading& loading);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_SCENES_SCENE_H_
