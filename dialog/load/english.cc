#include "dialog/load/english.h"

#include <initializer_list>
#include <utility>

#include "absl/strings/str_cat.h"

namespace agora::dialog {
namespace {

using Pairs =
    std::initializer_list<std::pair<absl::string_view, absl::string_view>>;

// Earlier rules win, so phrases stand before their words.
Substitutions OfWholeWords(Pairs pairs) {
  Substitutions table;
  for (const auto& [from, to] : pairs) {
    table.Add(absl::StrCat(" ", from, " "), absl::StrCat(" ", to, " "));
  }
  return table;
}

// These need no space after them, so they work before punctuation too.
Substitutions Contractions() {
  Substitutions table;
  for (const auto& [from, to] : Pairs{{" can't", " can not"},
                                      {" cannot", " can not"},
                                      {" won't", " will not"},
                                      {" shan't", " shall not"},
                                      {" ain't", " is not"},
                                      {" let's", " let us"},
                                      {" I'm", " I am"}}) {
    table.Add(from, to);
  }
  const auto add = [&table](absl::string_view word, absl::string_view ending,
                            absl::string_view meaning) {
    table.Add(absl::StrCat(" ", word, ending),
              absl::StrCat(" ", word, " ", meaning));
  };
  for (const char* verb : {"are", "could", "did", "do", "does", "had", "has",
                           "have", "is", "must", "should", "was", "were",
                           "would"}) {
    add(verb, "n't", "not");
  }
  for (const char* word : {"he", "here", "how", "it", "she", "that", "there",
                           "what", "when", "where", "who"}) {
    add(word, "'s", "is");
  }
  for (const char* word : {"I", "he", "she", "they", "we", "you"}) {
    add(word, "'d", "would");
    add(word, "'ll", "will");
  }
  for (const char* word : {"I", "they", "we", "you"}) add(word, "'ve", "have");
  for (const char* word : {"they", "we", "you"}) add(word, "'re", "are");
  return table;
}

}  // namespace

void AddEnglishSubstitutions(Lexicon& lexicon) {
  lexicon.normal = Contractions();
  lexicon.person = OfWholeWords(
      {{"I am", "you are"}, {"you are", "I am"}, {"am I", "are you"},
       {"are you", "am I"}, {"I was", "you were"}, {"you were", "I was"},
       {"I", "you"}, {"me", "you"}, {"you", "me"}, {"my", "your"},
       {"your", "my"}, {"mine", "yours"}, {"yours", "mine"},
       {"myself", "yourself"}, {"yourself", "myself"}});
  lexicon.person2 = OfWholeWords(
      {{"I am", "he or she is"}, {"I", "he or she"}, {"me", "him or her"},
       {"my", "his or her"}, {"mine", "his or hers"},
       {"myself", "himself or herself"}});
  lexicon.gender = OfWholeWords(
      {{"he", "she"}, {"she", "he"}, {"him", "her"}, {"his", "her"},
       {"to her", "to him"}, {"with her", "with him"}, {"for her", "for him"},
       {"her", "his"}, {"hers", "his"}, {"himself", "herself"},
       {"herself", "himself"}});
}

}  // namespace agora::dialog
