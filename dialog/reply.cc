#include "dialog/reply.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"
#include "unicode/uchar.h"

namespace agora::dialog {
namespace {

// Chinese and Japanese put no space after such a stop.
bool IsWide(Character character) {
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH;
}

// How much of a paragraph that is too long goes on its first line.
size_t LengthOfFirstLine(absl::string_view paragraph, size_t max_bytes) {
  size_t sentence_end = 0;
  size_t word_end = 0;
  size_t character_end = 0;
  bool after_stop = false;
  bool after_wide_stop = false;
  for (size_t next = 0; next <= max_bytes;) {
    const size_t at = next;
    const Character character = NextCharacter(paragraph, next);
    // A closing quote or bracket stays with the sentence that it closes.
    const bool closes =
        u_getIntPropertyValue(character, UCHAR_SENTENCE_BREAK) == U_SB_CLOSE;
    character_end = at;
    if (character == ' ') word_end = at;
    if (character == ' ' ? after_stop : after_wide_stop && !closes) {
      sentence_end = at;
    }
    if (closes) continue;
    after_stop = u_hasBinaryProperty(character, UCHAR_S_TERM);
    after_wide_stop = after_stop && IsWide(character);
  }
  if (sentence_end > 0) return sentence_end;
  if (word_end > 0) return word_end;
  return character_end > 0 ? character_end : paragraph.size();
}

}  // namespace

std::vector<std::string> ChatLines(absl::string_view speech, size_t max_bytes) {
  std::vector<std::string> lines;
  for (const absl::string_view paragraph : absl::StrSplit(speech, '\n')) {
    absl::string_view rest = absl::StripAsciiWhitespace(paragraph);
    while (!rest.empty()) {
      const size_t length = rest.size() <= max_bytes
                                ? rest.size()
                                : LengthOfFirstLine(rest, max_bytes);
      lines.emplace_back(absl::StripAsciiWhitespace(rest.substr(0, length)));
      rest = absl::StripAsciiWhitespace(rest.substr(length));
    }
  }
  return lines;
}

}  // namespace agora::dialog
