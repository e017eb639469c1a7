#include "dialog/subjects.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"

namespace agora::dialog {
namespace {

using Spellings = std::vector<std::string>;

constexpr size_t kMostCandidates = 8;
constexpr size_t kMostNames = 2;
constexpr size_t kMostWordsOfShortLine = 2;
// Of a part of what was asked about, of each further name in an answer, and of
// each exchange further back.
constexpr double kPartDoubt = 0.1;
constexpr double kNameDoubt = 0.05;
constexpr double kAgeDoubt = 0.03;
// That a short line with no pronoun, such as "how do you win?", goes on at all.
constexpr double kUnspokenDoubt = 0.12;

Spellings TellingWords(const Language& language, absl::string_view text) {
  Spellings words;
  language.ForEachSpelling(text, [&](const std::string& spelling) {
    if (language.WordOf(spelling).weight == Language::Weight::kFull) {
      words.push_back(spelling);
    }
  });
  return words;
}

// The words with a capital: names, and what its sentences start with.
Spellings NamesIn(const Language& language, absl::string_view text) {
  Spellings names;
  language.writing().ForEachWord(text, [&](absl::string_view word) {
    if (language.writing().Lowercase(word) == word) return;
    const Spellings parts = TellingWords(language, word);
    if (!parts.empty()) names.push_back(parts[0]);
  });
  return names;
}

struct Mentions {
  Spellings asked;
  Spellings names;  // In the answer.
};

// `first_asked` are the words of the line that a run of follow-ups began with.
Mentions BroughtUp(const Language& language, const Exchange& exchange,
                   const Spellings& first_asked) {
  Spellings asked = TellingWords(language, exchange.request);
  Spellings names = NamesIn(language, exchange.response);
  // After "who is Plato", "he" is not whoever else the answer names.
  if (const auto named = absl::c_find_first_of(asked, names);
      named != asked.end()) {
    return {asked, {*named}};
  }
  // Nor after "is he wise", if the answer is still about Plato.
  if (!names.empty() && absl::c_linear_search(first_asked, names[0])) {
    const Spellings said = TellingWords(language, exchange.response);
    std::erase_if(asked, [&](const std::string& word) {
      return !absl::c_linear_search(said, word);
    });
    return {asked, {names[0]}};
  }
  names.resize(std::min(names.size(), kMostNames));
  return {asked, names};
}

}  // namespace

std::vector<const Exchange*> ExchangesBehind(
    const Language& language, absl::string_view line,
    absl::Span<const Exchange> history) {
  constexpr size_t kFurthest = 4;
  std::vector<const Exchange*> found;
  for (auto before = history.rbegin();
       before != history.rend() && found.size() < kFurthest &&
       (language.RefersBack(line) || language.AsksForMore(line));
       ++before) {
    found.push_back(&*before);
    line = before->request;
  }
  return found;
}

std::vector<Candidate> SubjectsOf(const Language& language,
                                  absl::string_view line,
                                  absl::Span<const Exchange> history) {
  if (history.empty()) return {};
  const std::vector<const Exchange*> behind =
      ExchangesBehind(language, line, history);
  if (behind.empty()) {
    const std::string& request = history.back().request;
    const Spellings asked = TellingWords(language, request);
    if (asked.empty() ||
        TellingWords(language, line).size() > kMostWordsOfShortLine)
      return {};
    return {{{absl::StrJoin(asked, " "), request}, kUnspokenDoubt}};
  }

  const bool has_pronoun = absl::c_any_of(
      language.Words(line),
      [&](const auto& word) { return language.IsPronoun(word); });
  const Spellings first_asked = TellingWords(language, behind.back()->request);
  std::vector<Candidate> all;
  double age = 0;
  for (const Exchange* before : behind) {
    const auto add = [&](std::string words, double doubt) {
      const auto is_same = [&](const Candidate& other) {
        return other.subject.words == words;
      };
      if (words.empty() || absl::c_any_of(all, is_same)) return;
      all.push_back({{std::move(words), before->request}, age + doubt});
    };
    // "Why not?" asks the whole question again.
    if (!has_pronoun) add(before->request, 0);
    const auto [asked, names] = BroughtUp(language, *before, first_asked);
    add(absl::StrJoin(asked, " "), 0);
    for (size_t i = 0; i < names.size(); ++i) {
      add(names[i], kNameDoubt * static_cast<double>(i));
    }
    for (const std::string& word : asked) add(word, kPartDoubt);
    age += kAgeDoubt;
  }
  std::ranges::stable_sort(all, {}, &Candidate::doubt);
  all.resize(std::min(all.size(), kMostCandidates));
  return all;
}

}  // namespace agora::dialog
