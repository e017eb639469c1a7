#include "dialog/understand/language.h"

#include <libstemmer.h>

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status_macros.h"
#include "base/unicode.h"

namespace agora::dialog {
namespace {

// By code.
constexpr std::pair<absl::string_view, absl::string_view> kLanguageFiles[] = {
#include "dialog/understand/languages.inc"
};

// ICU would end a sentence in "am 3. Mai", "J. Smith" and "Dr. Lee".
bool EndsInOrdinalOrInitial(absl::string_view sentence) {
  absl::string_view last = sentence.substr(sentence.rfind(' ') + 1);
  if (!absl::ConsumeSuffix(&last, ".") || last.empty()) return false;
  return last.size() == 1 ||
         (last.size() == 2 &&
          (absl::c_all_of(last, absl::ascii_isdigit) ||
           (absl::ascii_isupper(last[0]) && absl::ascii_islower(last[1]))));
}

}  // namespace

absl::StatusOr<Language> Language::Named(absl::string_view name) {
  ASSIGN_OR_RETURN(Writing writing, Writing::Named(name));
  return Language(std::move(writing));
}

Language::Language(Writing writing) : writing_(std::move(writing)) {
  for (const auto& [file_code, text] : kLanguageFiles) {
    if (file_code == code()) Read(TomlFile::Parse(text, code())->root());
  }
}

void Language::Read(const TomlValue& root) {
  Equate(root["same"].Texts());
  // A word may be typed without its marks, but "té" is not "te".
  const auto each = [&](const char* key, const auto& add) {
    ForEachSpelling(root[key].TextOr(""), [&](const std::string& spelling) {
      add(spelling);
      add(writing_.Bare(spelling));
    });
  };
  each("common", [&](const auto& word) { common_[word] = Weight::kCommon; });
  each("asking", [&](const auto& word) { common_[word] = Weight::kAsking; });
  each("light", [&](const auto& word) { light_.insert(WordOf(word).stem); });
  for (const auto& [key, kind] : {std::pair("pronouns", Referent::kAny),
                                  {"for_things", Referent::kThing},
                                  {"for_males", Referent::kMale},
                                  {"for_females", Referent::kFemale}}) {
    const Referent referent = kind;
    each(key, [&](const auto& word) { pronouns_[word] = referent; });
  }
  for (const std::string& group : root["sounds"].Texts()) {
    const std::vector<std::string> alike =
        absl::StrSplit(writing_.Fold(group), ' ', absl::SkipEmpty());
    for (const std::string& letters : alike)
      sounds_.emplace_back(letters, alike[0]);
  }
  for (const auto& [key, lines] : {std::pair("yes", &yes_),
                                   {"fillers", &fillers_},
                                   {"openings", &openings_},
                                   {"more", &more_},
                                   {"again", &again_}}) {
    for (const std::string& line : root[key].Texts()) {
      lines->push_back(Spaced(line));
    }
  }
  const TomlValue phrases = root["phrases"];
  phrases_.miss = phrases["miss"].TextOr(phrases_.miss);
  phrases_.no_more = phrases["no_more"].TextOr(phrases_.no_more);
  phrases_.unsure = phrases["unsure"].TextOr(phrases_.unsure);
  phrases_.which = phrases["which"].TextOr(phrases_.which);
  caution_ = {root["caution"]["intents"].NumberOr(0, {-0.2, 0.5}),
              root["caution"]["notes"].NumberOr(0, {-0.2, 0.5})};
}

void Language::Equate(const std::vector<std::string>& groups) {
  for (const std::string& group : groups) {
    const std::vector<Word> words = Words(group);
    for (const Word& word : words) {
      for (auto& [stem, standing_for] : same_) {
        if (standing_for == word.stem) standing_for = words[0].stem;
      }
      same_[word.stem] = words[0].stem;
    }
  }
}

// --- Words and sentences ---

void Language::ForEachSpelling(
    absl::string_view text,
    absl::FunctionRef<void(const std::string&)> visit) const {
  // ICU would keep "potter's" and "l'eau" whole.
  const std::string parted =
      absl::StrReplaceAll(text, {{"'", " "}, {"’", " "}});
  writing_.ForEachWord(
      parted, [&](absl::string_view word) { visit(writing_.Fold(word)); });
}

std::string Language::Stem(const std::string& spelling) const {
  const std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)> stemmer(
      sb_stemmer_new(code().c_str(), "UTF_8"), sb_stemmer_delete);
  if (stemmer == nullptr) return spelling;
  const sb_symbol* stem = sb_stemmer_stem(
      stemmer.get(), reinterpret_cast<const sb_symbol*>(spelling.data()),
      static_cast<int>(spelling.size()));
  return {stem, stem + sb_stemmer_length(stemmer.get())};
}

Language::Word Language::WordOf(const std::string& spelling) const {
  Word word = {writing_.Bare(spelling), writing_.Bare(Stem(spelling)),
               Weight::kFull};
  if (const auto same = same_.find(word.stem); same != same_.end()) {
    word.stem = same->second;
  }
  if (const auto common = common_.find(spelling); common != common_.end()) {
    word.weight = common->second;
  } else if (light_.contains(word.stem)) {
    word.weight = Weight::kLight;
  }
  return word;
}

std::string Language::SoundOf(absl::string_view spelling) const {
  if (sounds_.empty()) return "";
  std::string sound = absl::StrReplaceAll(spelling, sounds_);
  sound.erase(std::ranges::unique(sound).begin(), sound.end());
  // A vowel at the end may be silent.
  return std::string(absl::StripSuffix(sound, sounds_[0].second));
}

std::vector<Language::Word> Language::Words(absl::string_view text) const {
  std::vector<Word> words;
  ForEachSpelling(text, [&](const std::string& spelling) {
    words.push_back(WordOf(spelling));
  });
  return words;
}

std::vector<absl::string_view> Language::Sentences(
    absl::string_view text) const {
  std::vector<absl::string_view> sentences;
  writing_.ForEachSentence(text, [&](absl::string_view piece) {
    if (!sentences.empty() && EndsInOrdinalOrInitial(sentences.back())) {
      const char* begin = sentences.back().data();
      sentences.back() = {begin, static_cast<size_t>(piece.end() - begin)};
    } else {
      sentences.push_back(piece);
    }
  });
  return sentences;
}

// --- Lines that lean on the one before ---

std::string Language::Spaced(absl::string_view text) const {
  std::string spaced;
  ForEachSpelling(text, [&](const std::string& spelling) {
    absl::StrAppend(&spaced, writing_.Bare(spelling), " ");
  });
  return spaced;
}

// Of the filler or opening that the line starts with, and the space after it.
size_t Language::LengthOfLeadIn(absl::string_view line) const {
  constexpr int kMostWords = 6;
  size_t end = line.find(' ');
  for (int i = 0; i < kMostWords && end != absl::string_view::npos; ++i) {
    const std::string start = Spaced(line.substr(0, end));
    const size_t next = line.find(' ', end + 1);
    if (absl::c_linear_search(fillers_, start)) return end + 1;
    if (absl::c_linear_search(openings_, start)) {
      const std::vector<Word> after = Words(line.substr(end, next - end));
      if (!after.empty() && after[0].weight == Weight::kAsking) return end + 1;
    }
    const auto goes_on = [&](const std::string& one) {
      return one.starts_with(start);
    };
    if (absl::c_none_of(fillers_, goes_on) &&
        absl::c_none_of(openings_, goes_on))
      break;
    end = next;
  }
  return 0;
}

absl::string_view Language::WithoutFillers(absl::string_view line) const {
  while (absl::StrContains(line, ' ')) {
    if (const size_t lead_in = LengthOfLeadIn(line); lead_in > 0) {
      line.remove_prefix(lead_in);
    } else if (const size_t last = line.rfind(' ');
               absl::c_linear_search(fillers_, Spaced(line.substr(last)))) {
      line = line.substr(0, last);
    } else {
      break;
    }
  }
  return line;
}

Language::Referent Language::ReferentOf(absl::string_view line) const {
  for (const Word& word : Words(line)) {
    const auto pronoun = pronouns_.find(word.spelling);
    if (pronoun != pronouns_.end()) return pronoun->second;
  }
  return Referent::kAny;
}

bool Language::RefersBack(absl::string_view line) const {
  const std::vector<Word> words = Words(line);
  const auto is_pronoun = [&](const Word& word) { return IsPronoun(word); };
  return std::ranges::all_of(words, &Word::is_common) ||
         (words.size() == 2 && words[0].weight == Weight::kAsking) ||
         absl::c_any_of(words, is_pronoun);
}

bool Language::Agrees(absl::string_view line) const {
  return absl::c_linear_search(yes_, Spaced(line));
}

bool Language::AsksForMore(absl::string_view line) const {
  const std::string spaced = Spaced(line);
  return absl::c_any_of(more_, [&](const std::string& phrase) {
    // "And" and "really" ask for more only by themselves.
    if (absl::c_count(phrase, ' ') < 2) return spaced == phrase;
    const size_t place = absl::StrCat(" ", spaced).find(" " + phrase);
    return place != std::string::npos &&
           absl::c_all_of(
               Words(std::string(spaced).erase(place, phrase.size())),
               [](const Word& word) { return word.is_common(); });
  });
}

bool Language::AsksAgain(absl::string_view line) const {
  constexpr int kMostWords = 3;
  const std::string spaced = Spaced(line);
  return absl::c_any_of(again_, [&](const std::string& start) {
    return spaced.size() > start.size() && spaced.starts_with(start) &&
           absl::c_count(spaced, ' ') <= absl::c_count(start, ' ') + kMostWords;
  });
}

void ForEachGram(absl::string_view word, size_t length,
                 absl::FunctionRef<void(absl::string_view)> visit) {
  const std::string padded = absl::StrCat(" ", word, " ");
  absl::InlinedVector<size_t, 32> starts = {0};
  for (size_t position = 0; position < padded.size();) {
    NextCharacter(padded, position);
    starts.push_back(position);
  }
  for (size_t i = 0; i + length < starts.size(); ++i) {
    visit(absl::string_view(padded).substr(starts[i],
                                           starts[i + length] - starts[i]));
  }
}

}  // namespace agora::dialog
