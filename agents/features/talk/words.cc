#include "agents/features/talk/words.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/unicode.h"

namespace agora::agents {

std::vector<absl::string_view> BlanksIn(absl::string_view phrase) {
  std::vector<absl::string_view> blanks;
  for (const absl::string_view part : absl::StrSplit(phrase, ']')) {
    const size_t open = part.rfind('[');
    if (open != absl::string_view::npos && part.end() != phrase.end()) {
      blanks.push_back(part.substr(open + 1));
    }
  }
  return blanks;
}

std::string Fill(absl::string_view phrase, const Fillings& fillings) {
  Fillings as_written;
  for (const absl::string_view blank : BlanksIn(phrase)) {
    for (const auto& [name, filling] : fillings) {
      if (FoldCase(name) == FoldCase(blank)) {
        as_written.emplace_back(absl::StrCat("[", blank, "]"), filling);
      }
    }
  }
  return absl::StrReplaceAll(phrase, as_written);
}

}  // namespace agora::agents
