#include "dialog/text/english.h"

#include <initializer_list>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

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

struct Endings {
  absl::string_view singular;
  absl::string_view plural;
};

// The first that fits wins. A space stands for the start of a word.
constexpr Endings kNounEndings[] = {{" person", " people"},
                                    {"child", "children"},
                                    {" man", " men"},
                                    {"woman", "women"},
                                    {"mouse", "mice"},
                                    {"foot", "feet"},
                                    {"tooth", "teeth"},
                                    {" goose", " geese"},
                                    {" ox", " oxen"},
                                    {"sheep", "sheep"},
                                    {"fish", "fish"},
                                    {"deer", "deer"},
                                    {"movie", "movies"},
                                    {"knife", "knives"},
                                    {"wife", "wives"},
                                    {" life", " lives"},
                                    {"leaf", "leaves"},
                                    {"lf", "lves"},
                                    {"ato", "atoes"},
                                    {"hero", "heroes"},
                                    {" bus", " buses"},
                                    {"ss", "sses"},
                                    {"sh", "shes"},
                                    {"ch", "ches"},
                                    {"x", "xes"},
                                    {"ay", "ays"},
                                    {"ey", "eys"},
                                    {"oy", "oys"},
                                    {"uy", "uys"},
                                    {"y", "ies"},
                                    {"", "s"}};

std::string Inflect(absl::string_view noun, absl::string_view Endings::* from,
                    absl::string_view Endings::* to) {
  const std::string padded = absl::StrCat(" ", noun);
  for (const Endings& endings : kNounEndings) {
    absl::string_view stem = padded;
    if (absl::ConsumeSuffix(&stem, endings.*from)) {
      return absl::StrCat(stem, endings.*to).substr(1);
    }
  }
  return std::string(noun);
}

}  // namespace

// The rules need no space after them, so they work before punctuation too.
Substitutions EnglishNormal() {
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
  for (const char* verb :
       {"are", "could", "did", "do", "does", "had", "has", "have", "is", "must",
        "should", "was", "were", "would"}) {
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

Substitutions EnglishPerson() {
  return OfWholeWords({{"I am", "you are"},
                       {"you are", "I am"},
                       {"am I", "are you"},
                       {"are you", "am I"},
                       {"I was", "you were"},
                       {"you were", "I was"},
                       {"I", "you"},
                       {"me", "you"},
                       {"you", "me"},
                       {"my", "your"},
                       {"your", "my"},
                       {"mine", "yours"},
                       {"yours", "mine"},
                       {"myself", "yourself"},
                       {"yourself", "myself"}});
}

Substitutions EnglishPerson2() {
  return OfWholeWords({{"I am", "he or she is"},
                       {"I", "he or she"},
                       {"me", "him or her"},
                       {"my", "his or her"},
                       {"mine", "his or hers"},
                       {"myself", "himself or herself"}});
}

Substitutions EnglishGender() {
  return OfWholeWords({{"he", "she"},
                       {"she", "he"},
                       {"him", "her"},
                       {"his", "her"},
                       {"to her", "to him"},
                       {"with her", "with him"},
                       {"for her", "for him"},
                       {"her", "his"},
                       {"hers", "his"},
                       {"himself", "herself"},
                       {"herself", "himself"}});
}

std::string EnglishPlural(absl::string_view noun) {
  if (noun.empty() || EnglishSingular(noun) != noun) return std::string(noun);
  return Inflect(noun, &Endings::singular, &Endings::plural);
}

std::string EnglishSingular(absl::string_view noun) {
  if (absl::EndsWith(noun, "ss") || absl::EndsWith(noun, "us")) {
    return std::string(noun);
  }
  return Inflect(noun, &Endings::plural, &Endings::singular);
}

}  // namespace agora::dialog
