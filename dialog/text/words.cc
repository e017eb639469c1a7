#include "dialog/text/words.h"

#include <algorithm>
#include <array>

#include "absl/algorithm/container.h"
#include "absl/container/fixed_array.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"
#include "unicode/uchar.h"

namespace agora::dialog {
namespace {

enum class Role : uint8_t {
  kGap,
  kLetter,
  kUnspacedLetter,  // Of Thai and the like.
  kWholeWord,
  kSign,
  kSignWhenAlone,
};

// By byte. Those beyond ASCII count as gaps here.
constexpr std::array<Role, 256> kAsciiRoles = [] {
  std::array<Role, 256> roles = {};
  for (int digit = '0'; digit <= '9'; ++digit) roles[digit] = Role::kLetter;
  for (int i = 0; i < 26; ++i) roles['a' + i] = roles['A' + i] = Role::kLetter;
  for (const uint8_t sign : {'+', '<', '=', '>', '|', '~'})
    roles[sign] = Role::kSign;
  for (const uint8_t sign : {'#', '$', '%', '&', '*', '-', '/', '@'}) {
    roles[sign] = Role::kSignWhenAlone;
  }
  return roles;
}();

// The letters, digits and space of ASCII, which never end a sentence.
constexpr std::array<bool, 256> kIsPlain = [] {
  std::array<bool, 256> is_plain = {};
  for (size_t byte = 0; byte < is_plain.size(); ++byte) {
    is_plain[byte] = byte == ' ' || kAsciiRoles[byte] == Role::kLetter;
  }
  return is_plain;
}();

Role RoleOfAscii(char byte) { return kAsciiRoles[static_cast<uint8_t>(byte)]; }

Role RoleOf(Character character) {
  if (character < 0) return Role::kGap;
  const uint32_t category = U_GET_GC_MASK(character);
  if ((category & (U_GC_SM_MASK | U_GC_SO_MASK)) != 0) return Role::kSign;
  if ((category & U_GC_SC_MASK) != 0) return Role::kSignWhenAlone;
  if ((category & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK | U_GC_CF_MASK)) ==
      0) {
    return Role::kGap;
  }
  if (!IsUnspaced(character)) return Role::kLetter;
  return u_getIntPropertyValue(character, UCHAR_LINE_BREAK) ==
                 U_LB_COMPLEX_CONTEXT
             ? Role::kUnspacedLetter
             : Role::kWholeWord;
}

// Reads the character at `position` and steps over it.
inline Role NextRole(absl::string_view text, size_t& position) {
  if (position == text.size()) return Role::kGap;
  return absl::ascii_isascii(text[position])
             ? RoleOfAscii(text[position++])
             : RoleOf(NextCharacter(text, position));
}

inline size_t EndOfLetters(absl::string_view text, size_t position) {
  while (true) {
    while (position < text.size() && absl::ascii_isalnum(text[position])) {
      ++position;
    }
    size_t next = position;
    if (position == text.size() || absl::ascii_isascii(text[position]) ||
        NextRole(text, next) != Role::kLetter) {
      return position;
    }
    position = next;
  }
}

size_t EndOfUnspacedLetters(absl::string_view text, size_t position) {
  for (size_t next = position; NextRole(text, next) == Role::kUnspacedLetter;) {
    position = next;
  }
  return position;
}

// How much of the start of `text` has only such characters.
size_t LengthWhile(absl::string_view text,
                   absl::FunctionRef<bool(Character)> holds) {
  size_t length = 0;
  for (size_t next = 0; next < text.size() && holds(NextCharacter(text, next));)
    length = next;
  return length;
}

// How much of `text` is left without such characters at its end.
size_t LengthWithout(absl::string_view text,
                     absl::FunctionRef<bool(Character)> holds) {
  size_t length = 0;
  for (size_t next = 0; next < text.size();) {
    if (!holds(NextCharacter(text, next))) length = next;
  }
  return length;
}

bool Opens(Character mark) { return u_charType(mark) == U_START_PUNCTUATION; }
bool Closes(Character mark) { return u_charType(mark) == U_END_PUNCTUATION; }

bool IsCloser(Character mark) {
  return mark == ' ' || Closes(mark) ||
         u_hasBinaryProperty(mark, UCHAR_QUOTATION_MARK);
}

// Such as a comma or a question mark.
bool EndsClause(Character mark) {
  return u_hasBinaryProperty(mark, UCHAR_TERMINAL_PUNCTUATION);
}

// Such as the Spanish ¿, while # and @ belong to their word.
bool StartsClause(Character mark) {
  return mark >= 0x80 && u_charType(mark) == U_OTHER_PUNCTUATION &&
         !IsCloser(mark);
}

bool IsBetweenDigits(absl::string_view text, size_t begin, size_t end) {
  return u_isdigit(CharacterBefore(text, begin)) &&
         u_isdigit(CharacterAt(text, end));
}

// Whether the full stop before `end` is that of "Dr." or "z.B.".
bool IsInAbbreviation(absl::string_view text, size_t end,
                      const Writing& writing) {
  constexpr size_t kLongest = 24;
  if (end == text.size()) return false;
  // Words are looked for nearby, or a line of full stops would take long.
  const size_t from = end - std::min(end, kLongest);
  const absl::string_view near = text.substr(from, 2 * kLongest);
  const size_t begin = near.rfind(' ', end - from - 1) + 1;  // npos + 1 is 0.
  const absl::string_view word =
      near.substr(begin, near.find(' ', end - from) - begin);
  return absl::EndsWith(word, ".") && writing.IsAbbreviation(word);
}

}  // namespace

void ForEachWord(
    absl::string_view text, const Writing& writing,
    absl::FunctionRef<void(absl::string_view word, size_t begin, size_t end)>
        visit) {
  // One pass folds all the words of ASCII text.
  absl::FixedArray<char> lowercase(text.size());
  absl::c_transform(text, lowercase.begin(),
                    [](char byte) { return absl::ascii_tolower(byte); });
  const bool is_folded = writing.folds_ascii_plainly() && IsAscii(text);
  const auto fold = [&](absl::string_view word) {
    const size_t begin = word.data() - text.data();
    const std::string folded = writing.Fold(word);
    // Invisible characters, such as an emoji's joiners, fold to nothing.
    if (!folded.empty()) visit(folded, begin, begin + word.size());
  };
  size_t end_of_letters = absl::string_view::npos;
  for (size_t end = 0; end < text.size();) {
    if (text[end] == ' ') ++end;
    const size_t begin = end;
    const Role role = NextRole(text, end);
    if (role == Role::kGap) continue;
    if (role == Role::kLetter) end = end_of_letters = EndOfLetters(text, end);
    if (role == Role::kSignWhenAlone &&
        (begin == end_of_letters || EndOfLetters(text, end) != end)) {
      continue;
    }
    const absl::string_view word(lowercase.data() + begin, end - begin);
    if (role == Role::kSign || role == Role::kSignWhenAlone) {
      visit(absl::StrCat("\\", word), begin, end);
    } else if (is_folded) {
      visit(word, begin, end);
    } else if (role == Role::kUnspacedLetter) {
      end = end_of_letters = EndOfUnspacedLetters(text, end);
      writing.ForEachWord(text.substr(begin, end - begin), fold);
    } else {
      fold(text.substr(begin, end - begin));
    }
  }
}

bool IsSpacedLetter(Character character) {
  return RoleOf(character) == Role::kLetter;
}

absl::InlinedVector<absl::string_view, 4> SplitSentences(
    absl::string_view text, const Writing& writing,
    const std::optional<std::string>& splitters) {
  absl::InlinedVector<absl::string_view, 4> sentences;
  size_t start = 0;
  const auto end_sentence_at = [&](size_t end) {
    const absl::string_view sentence =
        absl::StripAsciiWhitespace(text.substr(start, end - start));
    // What follows the stop in `He said "Go."` is no sentence.
    if (LengthWhile(sentence, IsCloser) < sentence.size()) {
      sentences.push_back(sentence);
    }
  };
  for (size_t end = 0; end < text.size();) {
    if (kIsPlain[static_cast<uint8_t>(text[end])]) {
      ++end;
      continue;
    }
    const size_t begin = end;
    const Character mark = NextCharacter(text, end);
    const bool stops =
        splitters
            ? absl::StrContains(*splitters, text.substr(begin, end - begin))
            : writing.EndsSentence(mark) &&
                  (mark != '.' || !IsInAbbreviation(text, end, writing));
    if (mark == '\n' || (stops && !IsBetweenDigits(text, begin, end))) {
      end_sentence_at(begin);
      start = end;
    }
  }
  end_sentence_at(text.size());
  return sentences;
}

Phrase::Phrase(std::string text, const Writing& writing)
    : text_(std::move(text)) {
  const auto add = [&](absl::string_view word, size_t begin, size_t end) {
    const Symbol symbol = SymbolOf(word);
    words_.emplace_back(
        symbol,
        writing.has_optional_marks() ? SymbolOf(writing.Bare(word)) : symbol,
        static_cast<uint32_t>(begin), static_cast<uint32_t>(end));
  };
  ForEachWord(text_, writing, add);
  if (words_.empty()) add("", 0, text_.size());
}

absl::string_view Phrase::Quote(size_t first, size_t last) const {
  const absl::string_view text = text_;
  size_t begin = words_[first].begin;
  size_t end = words_[last - 1].end;

  // Marks that join two words, like the hyphen of "red-hot", go with neither,
  // unless they are brackets.
  const size_t gap_begin = first == 0 ? 0 : words_[first - 1].end;
  absl::string_view before = text.substr(gap_begin, begin - gap_begin);
  if (first == 0 || absl::StrContains(before, ' ')) {
    before.remove_prefix(before.rfind(' ') + 1);  // npos + 1 is 0.
    begin -= before.size() - LengthWhile(before, StartsClause);
  } else {
    begin -= before.size() - LengthWithout(before, Opens);
  }

  const size_t gap_end = last == size() ? text.size() : words_[last].begin;
  const absl::string_view after = text.substr(end, gap_end - end);
  end += last == size() || absl::StrContains(after, ' ')
             ? LengthWithout(after.substr(0, after.find(' ')), EndsClause)
             : LengthWhile(after, Closes);
  return text.substr(begin, end - begin);
}

}  // namespace agora::dialog
