// Marks a visitor's answer to a question.

#ifndef AGORA_AGENTS_SCENARIO_QUIZ_H_
#define AGORA_AGENTS_SCENARIO_QUIZ_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "agents/scenario/quest.h"
#include "agents/scenario/visitor_language.h"

namespace agora::agents {

enum class Marking : uint8_t {
  kRight,
  kWrong,
  // It is wrong if it was meant as an answer at all.
  kUnrelated,
};

// In an order of the visitor's own, so that a neighbour's letter tells nothing.
std::vector<std::string> ChoicesFor(const Quiz& quiz,
                                    absl::string_view visitor);

// `A` for the first.
std::string LetterOf(size_t choice);

// `choices` are the quiz's, as the visitor has heard them.
Marking MarkAnswer(const Quiz& quiz, const std::vector<std::string>& choices,
                   absl::string_view line, const VisitorLanguage& words);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_SCENARIO_QUIZ_H_
