#include "dialog/text/unicode.h"

#include <array>

#include "absl/strings/match.h"
#include "base/unicode.h"
#include "unicode/uchar.h"
#include "unicode/uscript.h"
#include "unicode/utf8.h"

namespace agora::dialog {
namespace {

constexpr Character kReplacementCharacter = 0xFFFD;

// Unicode has no property for these, but their names tell.
bool IsQuestionMark(Character character) {
  std::array<char, 128> name = {};
  UErrorCode error = U_ZERO_ERROR;
  u_charName(character, U_UNICODE_CHAR_NAME, name.data(), name.size(), &error);
  return absl::EndsWith(name.data(), "QUESTION MARK");
}

}  // namespace

Character CharacterAt(absl::string_view text, size_t offset) {
  return offset < text.size() ? NextCharacter(text, offset) : 0;
}

Character CharacterBefore(absl::string_view text, size_t offset) {
  if (offset == 0) return 0;
  return CharacterAt(text, Truncate(text, offset - 1).size());
}

absl::string_view Truncate(absl::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && U8_IS_TRAIL(text[max_bytes])) --max_bytes;
  return text.substr(0, max_bytes);
}

std::string Squeeze(absl::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t position = 0; position < text.size();) {
    // Most text needs no change, and is copied a run at a time.
    const size_t run = position;
    // After a space, the lowest byte that may stay is the one above it.
    for (char lowest = result.ends_with(' ') ? '!' : ' ';
         position < text.size(); ++position) {
      const char byte = text[position];
      if (byte < lowest || byte > '~') break;
      lowest = byte == ' ' ? '!' : ' ';
    }
    result.append(text.data() + run, position - run);
    if (position == text.size()) break;

    const Character character = NextCharacter(text, position);
    if (character < 0) {
      AppendCharacter(kReplacementCharacter, result);
    } else if (character > ' ' && !u_isISOControl(character) &&
               !u_isUWhiteSpace(character)) {
      AppendCharacter(character, result);
    } else if (!result.ends_with(' ')) {
      result += ' ';
    }
  }
  return result;
}

std::string Tidy(absl::string_view text) {
  std::string result = Squeeze(text);
  if (result.ends_with(' ')) result.pop_back();
  if (result.starts_with(' ')) result.erase(0, 1);
  return result;
}

bool IsUnspaced(Character character) {
  UErrorCode error = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(character, &error);
  return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA ||
         script == USCRIPT_KATAKANA ||
         u_getIntPropertyValue(character, UCHAR_LINE_BREAK) ==
             U_LB_COMPLEX_CONTEXT;
}

bool IsQuestion(absl::string_view text) {
  Character last = 0;
  bool is_greek = false;
  for (size_t position = 0; position < text.size();) {
    last = NextCharacter(text, position);
    is_greek |= last >= 0x80 && uscript_hasScript(last, USCRIPT_GREEK) != 0;
  }
  // Greek asks with a semicolon.
  return last == ';' ? is_greek : u_ispunct(last) && IsQuestionMark(last);
}

std::string Explode(absl::string_view text) {
  std::string result;
  for (size_t position = 0; position < text.size();) {
    const Character character = NextCharacter(text, position);
    if (character <= ' ') continue;
    const bool is_accent = (U_GET_GC_MASK(character) & U_GC_M_MASK) != 0;
    if (!result.empty() && !is_accent) result += ' ';
    AppendCharacter(character, result);
  }
  return result;
}

}  // namespace agora::dialog
