#include "dialog/text/writing.h"

#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/unicode.h"
#include "unicode/brkiter.h"
#include "unicode/bytestream.h"
#include "unicode/casemap.h"
#include "unicode/coll.h"
#include "unicode/locid.h"
#include "unicode/stringoptions.h"
#include "unicode/uchar.h"
#include "unicode/ulocdata.h"
#include "unicode/uniset.h"
#include "unicode/usetiter.h"

namespace agora::dialog {
namespace {

icu::StringPiece Piece(absl::string_view text) {
  return {text.data(), static_cast<int32_t>(text.size())};
}

bool IsCalled(const char* code, const icu::UnicodeString& name) {
  const icu::Locale locale(code);
  icu::UnicodeString in_english;
  icu::UnicodeString in_itself;
  locale.getDisplayLanguage(icu::Locale::getEnglish(), in_english);
  locale.getDisplayLanguage(locale, in_itself);
  return name.caseCompare(in_english, 0) == 0 ||
         name.caseCompare(in_itself, 0) == 0;
}

// Empty if there is none.
std::string CodeOf(absl::string_view name) {
  const std::string first(name.substr(0, name.find_first_of("-_ ")));
  std::vector<const char*> codes;
  for (const auto* code = icu::Locale::getISOLanguages(); *code; ++code) {
    if (absl::EqualsIgnoreCase(*code, first)) return *code;
    codes.push_back(*code);
  }
  const icu::UnicodeString wanted = icu::UnicodeString::fromUTF8(first);
  const auto found = absl::c_find_if(
      codes, [&](const char* code) { return IsCalled(code, wanted); });
  return found == codes.end() ? "" : *found;
}

// The letters and marks beyond ASCII that the language uses or borrows.
std::vector<icu::UnicodeString> LettersOf(const std::string& code) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalULocaleDataPointer data(ulocdata_open(code.c_str(), &error));
  icu::UnicodeSet letters;
  for (const auto kind : {ULOCDATA_ES_STANDARD, ULOCDATA_ES_AUXILIARY}) {
    icu::UnicodeSet some;
    ulocdata_getExemplarSet(data.getAlias(), some.toUSet(), 0, kind, &error);
    for (icu::UnicodeSetIterator one(some); one.next();) {
      letters.addAll(one.getString());
    }
  }
  std::vector<icu::UnicodeString> list;
  for (icu::UnicodeSetIterator one(letters); one.next();) {
    // The marks of Thai and of kana sort as accents, but no writer drops them.
    const Character letter = one.getCodepoint();
    const bool is_syllable =
        u_getIntPropertyValue(letter, UCHAR_HANGUL_SYLLABLE_TYPE) != 0;
    if (letter >= 0x80 && !IsUnspaced(letter) && !is_syllable) {
      list.push_back(one.getString());
    }
  }
  return list;
}

// For each letter, the plainest spelling that a search in this language takes
// for the same: nothing, one or two of a to z, or else the first that sorts.
absl::flat_hash_map<Character, std::string> BareLettersOf(
    const std::string& code) {
  UErrorCode error = U_ZERO_ERROR;
  const std::unique_ptr<icu::Collator> collator(icu::Collator::createInstance(
      icu::Locale(absl::StrCat(code, "@collation=search").c_str()), error));
  std::vector<icu::UnicodeString> letters = LettersOf(code);
  absl::c_stable_sort(letters, [&](const auto& a, const auto& b) {
    return collator->compare(a, b, error) == UCOL_LESS;
  });
  collator->setStrength(icu::Collator::PRIMARY);

  absl::flat_hash_map<std::string, icu::UnicodeString> by_key;
  const auto plainest = [&](const icu::UnicodeString& spelling) {
    std::string key(collator->getSortKey(spelling, nullptr, 0), '\0');
    collator->getSortKey(spelling, reinterpret_cast<uint8_t*>(key.data()),
                         static_cast<int32_t>(key.size()));
    return by_key.try_emplace(key, spelling).first->second;
  };
  plainest({});
  for (char16_t first = 'a'; first <= 'z'; ++first) {
    plainest(icu::UnicodeString(first));
    for (char16_t second = 'a'; second <= 'z'; ++second) {
      plainest(icu::UnicodeString(first).append(second));
    }
  }
  absl::flat_hash_map<Character, std::string> bare;
  for (const icu::UnicodeString& letter : letters) {
    const icu::UnicodeString plain = plainest(letter);
    if (plain != letter) plain.toUTF8String(bare[letter.char32At(0)]);
  }
  return bare;
}

// `rules` may be shared, so a copy does the walking.
void ForEachPiece(const icu::BreakIterator& rules, absl::string_view text,
                  absl::FunctionRef<void(absl::string_view, int kind)> visit) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUTextPointer utf8(utext_openUTF8(
      nullptr, text.data(), static_cast<int64_t>(text.size()), &error));
  const std::unique_ptr<icu::BreakIterator> breaks(rules.clone());
  breaks->setText(utf8.getAlias(), error);
  for (int begin = 0, end = breaks->next(); end != icu::BreakIterator::DONE;
       begin = std::exchange(end, breaks->next())) {
    visit(text.substr(begin, end - begin), breaks->getRuleStatus());
  }
}

int CountSentences(const Writing& writing, absl::string_view text) {
  int count = 0;
  writing.ForEachSentence(text, [&](absl::string_view) { ++count; });
  return count;
}

}  // namespace

struct Writing::Rules {
  explicit Rules(const std::string& code) {
    // The keyword keeps a sentence from ending at an abbreviation.
    const icu::Locale locale(absl::StrCat(code, "@ss=standard").c_str());
    UErrorCode error = U_ZERO_ERROR;
    words.reset(icu::BreakIterator::createWordInstance(locale, error));
    sentences.reset(icu::BreakIterator::createSentenceInstance(locale, error));
  }

  std::unique_ptr<const icu::BreakIterator> words;
  std::unique_ptr<const icu::BreakIterator> sentences;
  absl::flat_hash_map<Character, std::string> bare_letters;
};

absl::StatusOr<Writing> Writing::Named(absl::string_view name) {
  Writing writing;
  writing.code_ = CodeOf(name);
  if (writing.code_.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "expected a language such as `en`, `de` or `German`, found `", name,
        "`"));
  }
  auto rules = std::make_shared<Rules>(writing.code_);
  rules->bare_letters = BareLettersOf(writing.code_);
  writing.rules_ = std::move(rules);
  writing.folds_ascii_plainly_ =
      icu::UnicodeString(u'I').toLower(icu::Locale(writing.code_.c_str())) ==
      icu::UnicodeString(u'i');
  writing.asks_with_semicolon_ = CountSentences(writing, "Ab; Ab") > 1;
  return writing;
}

const Writing::Rules& Writing::rules() const {
  if (rules_ != nullptr) return *rules_;
  static const auto* const usual = new Rules("root");
  return *usual;
}

// --- Letters ---

std::string Writing::Fold(absl::string_view text) const {
  return folds_ascii_plainly_ ? FoldCase(text) : FoldCase(Lowercase(text));
}

std::string Writing::Bare(absl::string_view folded) const {
  if (rules_ == nullptr || IsAscii(folded)) return std::string(folded);
  std::string bare;
  for (size_t end = 0; end < folded.size();) {
    const size_t begin = end;
    const auto found = rules_->bare_letters.find(NextCharacter(folded, end));
    absl::StrAppend(&bare, found == rules_->bare_letters.end()
                               ? folded.substr(begin, end - begin)
                               : found->second);
  }
  return bare;
}

std::string Writing::Uppercase(absl::string_view text) const {
  if (folds_ascii_plainly_ && IsAscii(text)) return absl::AsciiStrToUpper(text);
  std::string result;
  icu::StringByteSink sink(&result);
  UErrorCode error = U_ZERO_ERROR;
  icu::CaseMap::utf8ToUpper(code_.c_str(), /*options=*/0, Piece(text), sink,
                            /*edits=*/nullptr, error);
  return result;
}

std::string Writing::Lowercase(absl::string_view text) const {
  if (folds_ascii_plainly_ && IsAscii(text)) return absl::AsciiStrToLower(text);
  std::string result;
  icu::StringByteSink sink(&result);
  UErrorCode error = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(code_.c_str(), /*options=*/0, Piece(text), sink,
                            /*edits=*/nullptr, error);
  return result;
}

// Capitalizes the first letter, and each first letter after a `boundary`.
std::string Writing::Capitalize(
    absl::string_view text, absl::FunctionRef<bool(Character)> boundary) const {
  std::string result;
  icu::StringByteSink sink(&result);
  bool at_start = true;
  for (size_t end = 0; end < text.size();) {
    const size_t begin = end;
    const Character character = NextCharacter(text, end);
    at_start |= boundary(character);
    if (!at_start || character < 0 || !u_isalnum(character)) {
      absl::StrAppend(&result, text.substr(begin, end - begin));
      continue;
    }
    at_start = false;
    // The Dutch IJ is one capital.
    while (end < text.size() && absl::ascii_isalpha(text[end])) ++end;
    UErrorCode error = U_ZERO_ERROR;
    icu::CaseMap::utf8ToTitle(
        code_.c_str(), U_TITLECASE_WHOLE_STRING | U_TITLECASE_NO_LOWERCASE,
        /*iter=*/nullptr, Piece(text.substr(begin, end - begin)), sink,
        /*edits=*/nullptr, error);
  }
  return result;
}

std::string Writing::CapitalizeWords(absl::string_view text) const {
  return Capitalize(Lowercase(text),
                    [](Character character) { return character == ' '; });
}

std::string Writing::CapitalizeSentences(absl::string_view text) const {
  bool after_stop = false;
  return Capitalize(text, [&](Character character) {
    return std::exchange(after_stop, EndsSentence(character)) &&
           character == ' ';
  });
}

// --- Breaks ---

bool Writing::EndsSentence(Character character) const {
  constexpr Character kGreekQuestionMark = 0x037E;
  return character == ';' ? asks_with_semicolon_
                          : character == kGreekQuestionMark ||
                                u_hasBinaryProperty(character, UCHAR_S_TERM);
}

bool Writing::IsAbbreviation(absl::string_view word) const {
  // The list for English has "OK.", "Go." and "Up.".
  return !code_.empty() && code_ != "en" &&
         CountSentences(*this, absl::StrCat(word, " Ab")) == 1;
}

void Writing::ForEachWord(absl::string_view text, Visit visit) const {
  ForEachPiece(*rules().words, text, [&](absl::string_view piece, int kind) {
    if (kind >= UBRK_WORD_NONE_LIMIT) visit(piece);
  });
}

void Writing::ForEachSentence(absl::string_view text, Visit visit) const {
  ForEachPiece(*rules().sentences, text, [&](absl::string_view piece, int) {
    piece = absl::StripAsciiWhitespace(piece);
    if (!piece.empty()) visit(piece);
  });
}

}  // namespace agora::dialog
