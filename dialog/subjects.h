// What a line such as "where does she live?" may be about.

#ifndef AGORA_DIALOG_SUBJECTS_H_
#define AGORA_DIALOG_SUBJECTS_H_

#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "dialog/session.h"
#include "dialog/understand/language.h"
#include "dialog/understand/note_search.h"

namespace agora::dialog {

// The exchanges that the line may refer back to, the latest first.
std::vector<const Exchange*> ExchangesBehind(
    const Language& language, absl::string_view line,
    absl::Span<const Exchange> history);

struct Candidate {
  NoteSearch::Subject subject;
  // What is taken off the fit of a note that is found with it.
  double doubt = 0;
};

// Who or what those exchanges bring up, the likeliest first. None for a long
// line that stands by itself. They borrow from `history`.
std::vector<Candidate> SubjectsOf(const Language& language,
                                  absl::string_view line,
                                  absl::Span<const Exchange> history);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_SUBJECTS_H_
