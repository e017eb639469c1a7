#include "agents/motions/own_motions.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/match.h"
#include "agents/motions/animation_file.h"
#include "agents/motions/built_ins.h"

namespace agora::agents {
namespace {

constexpr std::pair<absl::string_view, absl::string_view> kMotionFiles[] = {
#include "agents/motions/motions.inc"
};

}  // namespace

const std::vector<Motion>& OwnMotions() {
  static const auto* const all = [] {
    auto* motions = new std::vector<Motion>;
    for (const auto& [name, text] : kMotionFiles) {
      std::ranges::move(
          ReadMotions(TomlFile::Parse(text, name).value()).value(),
          std::back_inserter(*motions));
    }
    return motions;
  }();
  return *all;
}

const Motion* FindOwnMotion(absl::string_view name) {
  for (const Motion& motion : OwnMotions()) {
    if (absl::EqualsIgnoreCase(motion.name, name)) return &motion;
  }
  return nullptr;
}

void AddOwnMotions(v1::Welcome& welcome) {
  static const auto* const made = [] {
    auto* all = new v1::Welcome;
    for (const Motion& motion : OwnMotions()) {
      v1::Motion& message = *all->add_motions();
      message.set_name(motion.name);
      message.set_animation(AnimationFile(motion));
    }
    return all;
  }();
  welcome.MergeFrom(*made);
}

void UseStandIn(v1::Animate& animate) {
  if (const Motion* motion = FindOwnMotion(animate.name())) {
    animate.set_motion(motion->name);
    animate.set_name(motion->stand_in);
  }
  if (const BuiltIn* built_in = FindBuiltIn(animate.name());
      built_in != nullptr && animate.repeat()) {
    animate.set_seconds(built_in->seconds);
  }
}

}  // namespace agora::agents
