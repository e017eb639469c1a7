// How the program that embeds a bot adds tags of its own, and lets the bot ask
// other bots.

#ifndef AGORA_DIALOG_HOST_H_
#define AGORA_DIALOG_HOST_H_

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace agora::dialog {

class Bot;
struct Session;

// A custom tag with its attributes and content evaluated to trimmed plain text.
// Either may hold a visitor's words, so treat them as values, never as code.
//
// Inside a custom tag, a child that is no tag of AIML, HTML or the host gives
// an attribute: `<way><to><star/></to></way>` has the attribute `to`.
struct CustomTag {
  std::string name;  // In lower case, as are the attributes' names.
  std::map<std::string, std::string, std::less<>> attributes;
  std::string content;

  // Empty if the tag has no such attribute.
  absl::string_view Attribute(const std::string& attribute) const {
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? absl::string_view() : found->second;
  }

  bool operator==(const CustomTag&) const = default;
};

struct TagResult {
  // Takes the tag's place, as plain text.
  std::string text;
  // True if something is to happen once `text` has been said. The tag then ends
  // a part of the reply, as its `action`. The whole reply is worded first, so
  // later tags see the world as it was before the action.
  bool is_action = false;
};

// Another bot, and the same visitor's conversation with it. Both must stay
// where they are until the reply is complete.
struct Colleague {
  const Bot* bot = nullptr;
  Session* session = nullptr;
};

// Called on the thread that asked for the reply, in the order of the template.
class Host {
 public:
  virtual ~Host() = default;

  // Evaluates one of the tags that were declared to Bot::Load.
  virtual TagResult Evaluate(const CustomTag& tag) = 0;

  // The bot that `<sraix bot="name">` asks, if there is one.
  virtual std::optional<Colleague> FindBot(absl::string_view name) = 0;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_HOST_H_
