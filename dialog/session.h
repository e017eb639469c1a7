// What a bot remembers of one conversation. It is plain UTF-8 data that points
// into no bot, so it can be copied, saved, and kept when the bot is reloaded.

#ifndef AGORA_DIALOG_SESSION_H_
#define AGORA_DIALOG_SESSION_H_

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace agora::dialog {

// What the visitor said and what the bot answered.
struct Exchange {
  std::string request;
  std::string response;

  bool operator==(const Exchange&) const = default;
};

// A category from `<learn>`.
struct Lesson {
  // Its pattern, that and topic, as case-folded words and wildcards.
  std::string path;
  // Its `<category>` element.
  std::string aiml;

  bool operator==(const Lesson&) const = default;
};

// A default-constructed session is a fresh conversation.
struct Session {
  // The oldest exchanges and lessons make way for new ones. Predicates beyond
  // the limit are not set, longer texts are cut and longer lessons not learned.
  static constexpr size_t kMaxExchanges = 32;
  static constexpr size_t kMaxLessons = 256;
  static constexpr size_t kMaxPredicates = 512;
  static constexpr size_t kMaxTextBytes = 4096;

  // What `<id/>` gives.
  std::string id;
  // By name; `topic` is one of them. Defaults stay in the bot.
  std::map<std::string, std::string, std::less<>> predicates;
  // Both oldest first.
  std::vector<Exchange> history;
  std::vector<Lesson> lessons;

  bool operator==(const Session&) const = default;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_SESSION_H_
