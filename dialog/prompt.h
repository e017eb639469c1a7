// What a bot's host asks of a model about one line (docs/models.md).

#ifndef AGORA_DIALOG_PROMPT_H_
#define AGORA_DIALOG_PROMPT_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "dialog/session.h"
#include "dialog/understand/meanings.h"

namespace agora::dialog {

// No text in it has a visitor's name.
struct Prompt {
  // In the line and the history.
  void Hide(absl::Span<const std::string> names);

  std::string line;

  // Unless this is null, it is the line's meaning that is wanted.
  std::shared_ptr<const Knowledge> knowledge;

  // Or else words, from these.
  std::string instructions;
  // Who is speaking, and what they are doing, feel and remember.
  std::map<std::string, std::string> character;
  std::vector<std::string> notes;
  std::vector<Exchange> history;
  // By pattern, when the line should be answered as that in place of words.
  std::map<std::string, std::string> offers;
};

// All empty if the model has given nothing.
struct Completion {
  std::optional<std::string> words;
  // A key of the prompt's offers.
  std::string offer;
  // For its knowledge, and then for each base of that.
  std::vector<Meaning> meaning;
};

// Drops the bot's miss for `line` from the session, since it is never said.
void TakeBackMiss(Session& session, absl::string_view line);

// Records a model's words in the place of that miss. Returns them, with what
// the visitor is `called` for each hidden name, or without it if that is empty.
std::string ReplaceMiss(Session& session, absl::string_view line,
                        absl::string_view words, absl::string_view called);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_PROMPT_H_
