// Follows each piece of news from mouth to mouth, and keeps those that were
// passed on most.

#ifndef AGORA_BRIDGE_AUTHORING_STORIES_H_
#define AGORA_BRIDGE_AUTHORING_STORIES_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "agora/v1/agent.pb.h"
#include "bridge/authoring/report.pb.h"

namespace agora::bridge {

class Stories {
 public:
  static constexpr size_t kMaxShown = 30;
  // Beyond so many, the older half is let go, but for the kMaxShown best.
  static constexpr size_t kMaxFollowed = 4'000;

  // `words` gives the news of a `heard` event in the scenario's words.
  void Take(const v1::Event& event, absl::FunctionRef<std::string()> words);

  // The most told first.
  void Write(page::Report& report) const;

 private:
  struct Followed {
    page::Story story;
    int tellings = 0;
  };

  std::vector<uint64_t> MostTold() const;
  void Thin();

  // By the id of the event that it is about.
  std::map<uint64_t, Followed> followed_;
  // The beginning of one up to here that is not followed has been let go.
  uint64_t last_dropped_ = 0;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_AUTHORING_STORIES_H_
