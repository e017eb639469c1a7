#include "agents/features/talk/words.h"

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"

namespace agora::agents {
namespace {

// Each apostrophe, however it is typed, becomes `with`.
Words SplitAtApostrophes(absl::string_view text, absl::string_view with = " ") {
  return Words(absl::StrReplaceAll(
      text, {{"'", with}, {"’", with}, {"ʼ", with}, {"`", with}}));
}

}  // namespace

std::string WithoutNames(absl::string_view line,
                         absl::Span<const std::string> display_names) {
  std::vector<Words> names;
  for (const absl::string_view name : display_names) {
    // A hypergrid guest is `Ann.Lee @example.org`.
    for (const absl::string_view part : absl::StrSplit(
             name.substr(0, name.find('@')), absl::ByAnyChar(" ._"))) {
      if (part.size() < 2) continue;
      names.push_back(SplitAtApostrophes(part));
      names.push_back(SplitAtApostrophes(part, ""));
      // "Zoes", typed with no apostrophe.
      names.push_back(SplitAtApostrophes(absl::StrCat(part, "s")));
    }
  }
  std::vector<std::string> tokens = absl::StrSplit(dialog::Tidy(line), ' ');
  for (std::string& token : tokens) {
    const Words words = SplitAtApostrophes(token);
    const auto is_in_token = [&](const Words& name) {
      return words.Contains(name);
    };
    if (absl::c_any_of(names, is_in_token)) token = "[name]";
  }
  return absl::StrJoin(tokens, " ");
}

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
