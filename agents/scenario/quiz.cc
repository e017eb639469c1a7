#include "agents/scenario/quiz.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/random.h"
#include "base/stable_hash.h"
#include "base/unicode.h"

namespace agora::agents {
namespace {

// Beyond those of the answer. A list of guesses is no answer.
constexpr int kMostOtherWords = 4;
// "I think it is B."
constexpr size_t kMostWordsWithLetter = 5;

std::optional<size_t> FewestSlips(const std::vector<std::string>& phrases,
                                  absl::string_view line,
                                  const VisitorLanguage& words) {
  std::optional<size_t> fewest;
  for (const std::string& phrase : phrases) {
    const std::optional<size_t> slips = words.Slips(line, phrase);
    if (slips && (!fewest || slips < fewest)) fewest = slips;
  }
  return fewest;
}

// Those that say something, and that are not the question's.
int CountOwnWords(absl::string_view text, const Quiz& quiz,
                  const VisitorLanguage& words) {
  return static_cast<int>(
      absl::c_count_if(words.language().Words(text), [&](const auto& word) {
        return word.weight == dialog::Language::Weight::kFull &&
               !words.Slips(quiz.question, word.spelling);
      }));
}

Marking MarkFreeAnswer(const Quiz& quiz, absl::string_view line,
                       const VisitorLanguage& words) {
  const std::optional<size_t> right = FewestSlips(quiz.answers, line, words);
  const std::optional<size_t> wrong = FewestSlips(quiz.wrong, line, words);
  if (wrong && (!right || wrong <= right)) return Marking::kWrong;
  if (!right) return Marking::kUnrelated;
  const auto numbers_in = [&](absl::string_view text) {
    return absl::c_count_if(words.language().Words(text),
                            [&](const auto& word) {
                              return words.NumberIn(word.spelling) &&
                                     !words.Slips(quiz.question, word.spelling);
                            });
  };
  const bool fits = absl::c_any_of(quiz.answers, [&](const auto& answer) {
    return words.Slips(line, answer) &&
           words.Denies(line) == words.Denies(answer) &&
           (numbers_in(answer) == 0 ||
            numbers_in(line) <= numbers_in(answer)) &&
           CountOwnWords(line, quiz, words) <=
               CountOwnWords(answer, quiz, words) + kMostOtherWords;
  });
  return fits ? Marking::kRight : Marking::kUnrelated;
}

// The choices that the line names: in full, or else by a word that no other
// has.
std::vector<size_t> NamedChoices(const std::vector<std::string>& choices,
                                 absl::string_view line,
                                 const VisitorLanguage& words) {
  std::vector<size_t> named;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (words.language().Spaced(line) == words.language().Spaced(choices[i])) {
      return {i};
    }
    const auto tells = [&](const dialog::Language::Word& word) {
      const auto has_it = [&](const std::string& choice) {
        return words.Slips(choice, word.spelling).has_value();
      };
      return !word.is_common() && words.Slips(line, word.spelling) &&
             absl::c_count_if(choices, has_it) == 1;
    };
    if (words.Slips(line, choices[i]) ||
        absl::c_any_of(words.language().Words(choices[i]), tells)) {
      named.push_back(i);
    }
  }
  return named;
}

// By its letter, or by its number.
std::optional<size_t> PointedChoice(size_t choices, absl::string_view line,
                                    const VisitorLanguage& words) {
  const auto typed = words.language().Words(line);
  if (typed.empty() || typed.size() > kMostWordsWithLetter) return std::nullopt;
  // "A or B" is none.
  const auto is_letter = [&](const dialog::Language::Word& word) {
    return word.spelling.size() == 1 && word.spelling[0] >= 'a' &&
           std::cmp_less(word.spelling[0] - 'a', choices);
  };
  if (absl::c_count_if(typed, is_letter) > 1) return std::nullopt;
  for (size_t i = 0; i < choices; ++i) {
    if (typed.back().spelling == FoldCase(LetterOf(i)) ||
        (typed.size() == 1 && words.NumberIn(line) == i + 1)) {
      return i;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> ChoicesFor(const Quiz& quiz,
                                    absl::string_view visitor) {
  std::vector<std::string> choices = quiz.choices;
  Random random(StableHash(absl::StrCat(visitor, quiz.question)));
  for (size_t left = choices.size(); left > 1; --left) {
    std::swap(choices[left - 1], choices[random.Below(left)]);
  }
  return choices;
}

std::string LetterOf(size_t choice) {
  return {static_cast<char>('A' + choice)};
}

Marking MarkAnswer(const Quiz& quiz, const std::vector<std::string>& choices,
                   absl::string_view line, const VisitorLanguage& words) {
  if (choices.empty()) return MarkFreeAnswer(quiz, line, words);
  std::vector<size_t> named = NamedChoices(choices, line, words);
  if (named.empty()) {
    const auto pointed = PointedChoice(choices.size(), line, words);
    if (!pointed) return Marking::kUnrelated;
    named = {*pointed};
  }
  const bool is_right = absl::c_all_of(named, [&](size_t choice) {
    return absl::c_linear_search(quiz.answers, choices[choice]) &&
           (!words.Denies(line) || words.Denies(choices[choice]));
  });
  return is_right ? Marking::kRight : Marking::kWrong;
}

}  // namespace agora::agents
