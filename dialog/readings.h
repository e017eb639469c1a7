// The ways in which a bot with intents or notes may take a line.

#ifndef AGORA_DIALOG_READINGS_H_
#define AGORA_DIALOG_READINGS_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "dialog/reply.h"
#include "dialog/session.h"
#include "dialog/understand/knowledge.h"
#include "dialog/understand/meanings.h"

namespace agora::dialog {

// With neither an intent nor words, the line goes to the patterns as typed.
struct Reading {
  // What the patterns are to answer in its place.
  absl::string_view intent;
  // Or else what to say, with a newline between sentences.
  std::string words;
  // Those words do not answer it.
  bool is_miss = false;
  Source source;
  double fit = 0;
};

// The likeliest first, and never none. Each is for when those before it turn
// out to have no answer. `meaning` is empty, or as in a Completion.
std::vector<Reading> ReadingsOf(
    const Knowledge& knowledge, absl::string_view line,
    absl::Span<const Exchange> history, absl::Span<const Meaning> meaning,
    absl::FunctionRef<bool(absl::string_view)> has_clear_pattern);

// A few passages that come nearest to the line, however little they fit.
std::vector<std::string> NotesNear(const Knowledge& knowledge,
                                   absl::string_view line,
                                   absl::Span<const Exchange> history,
                                   absl::Span<const Meaning> meaning);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_READINGS_H_
