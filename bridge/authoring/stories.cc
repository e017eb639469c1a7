#include "bridge/authoring/stories.h"

#include <algorithm>
#include <iterator>

#include "absl/algorithm/container.h"
#include "agents/scenario/event_kinds.h"

namespace agora::bridge {

void Stories::Take(const v1::Event& event,
                   absl::FunctionRef<std::string()> words) {
  const bool is_told = event.kind() == agents::events::kHeard;
  if (!is_told && event.kind() != agents::events::kSaw) return;
  if (event.about() <= last_dropped_ && !followed_.contains(event.about())) {
    return;
  }
  auto& [story, tellings] = followed_[event.about()];
  // One who has forgotten it may hear it again.
  if (absl::c_any_of(story.knowers(), [&](const page::Story::Knower& knower) {
        return knower.agent() == event.agent();
      })) {
    return;
  }
  page::Story::Knower& knower = *story.add_knowers();
  knower.set_agent(event.agent());
  knower.set_time(static_cast<float>(event.time()));
  if (is_told) {
    knower.set_source(event.reason());
    story.set_name(event.name());
    if (story.text().empty()) story.set_text(words());
    ++tellings;
  }
  if (followed_.size() > kMaxFollowed) Thin();
}

std::vector<uint64_t> Stories::MostTold() const {
  std::vector<uint64_t> ids;
  for (const auto& [id, followed] : followed_) {
    if (followed.tellings > 0) ids.push_back(id);
  }
  absl::c_stable_sort(ids, [&](uint64_t a, uint64_t b) {
    return followed_.at(a).tellings > followed_.at(b).tellings;
  });
  ids.resize(std::min(ids.size(), kMaxShown));
  return ids;
}

void Stories::Thin() {
  const std::vector<uint64_t> best = MostTold();
  last_dropped_ = std::next(followed_.begin(), kMaxFollowed / 2)->first;
  std::erase_if(followed_, [&](const auto& entry) {
    return entry.first <= last_dropped_ &&
           !absl::c_linear_search(best, entry.first);
  });
}

void Stories::Write(page::Report& report) const {
  for (const uint64_t id : MostTold()) {
    *report.add_stories() = followed_.at(id).story;
  }
}

}  // namespace agora::bridge
