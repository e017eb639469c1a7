// The blanks in what an agent says.

#ifndef AGORA_AGENTS_FEATURES_TALK_WORDS_H_
#define AGORA_AGENTS_FEATURES_TALK_WORDS_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "dialog/text/names.h"

namespace agora::agents {

using dialog::FirstName;
using dialog::Words;

// The `name` of each `[name]` in a phrase.
std::vector<absl::string_view> BlanksIn(absl::string_view phrase);

// Fills in the blanks, whatever their case. The fillings are not searched for
// more of them.
using Fillings = std::vector<std::pair<std::string, std::string>>;
std::string Fill(absl::string_view phrase, const Fillings& fillings);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_FEATURES_TALK_WORDS_H_
