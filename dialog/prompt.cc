#include "dialog/prompt.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "dialog/text/names.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

// A model may write the blank with a capital.
std::string WithName(absl::string_view words, absl::string_view called) {
  const std::string lowercase = absl::AsciiStrToLower(words);
  std::string filled;
  for (size_t done = 0; done < words.size();) {
    const size_t blank = lowercase.find(kHiddenName.data(), done);
    absl::StrAppend(&filled, words.substr(done, blank - done));
    if (blank == std::string::npos) break;
    done = blank + kHiddenName.size();
    if (!called.empty()) {
      absl::StrAppend(&filled, called);
    } else if (filled.empty()) {
      done = words.find_first_not_of(",:! ", done);
    } else {
      filled.resize(filled.find_last_not_of(", ") + 1);
    }
  }
  return filled;
}

}  // namespace

void Prompt::Hide(absl::Span<const std::string> names) {
  line = WithoutNames(line, names);
  for (auto& [request, response] : history) {
    request = WithoutNames(request, names);
    response = WithoutNames(response, names);
  }
}

void TakeBackMiss(Session& session, absl::string_view line) {
  std::vector<Exchange>& history = session.history;
  if (!history.empty() && history.back().request == Tidy(line)) {
    history.pop_back();
  }
}

std::string ReplaceMiss(Session& session, absl::string_view line,
                        absl::string_view words, absl::string_view called) {
  TakeBackMiss(session, line);
  session.history.push_back({Tidy(line), WithName(words, called)});
  return session.history.back().response;
}

}  // namespace agora::dialog
