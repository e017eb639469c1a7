#include "dialog/text/unicode.h"

#include <cstring>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "unicode/bytestream.h"
#include "unicode/casemap.h"
#include "unicode/normalizer2.h"
#include "unicode/uchar.h"
#include "unicode/unistr.h"
#include "unicode/uscript.h"
#include "unicode/utf8.h"

namespace agora::dialog {
namespace {

constexpr Character kReplacementCharacter = 0xFFFD;
constexpr Character kCombiningDotAbove = 0x0307;

void AppendCharacter(Character character, std::string& text) {
  uint8_t bytes[U8_MAX_LENGTH];
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, character);
  text.append(bytes, bytes + size);
}

icu::StringPiece Piece(absl::string_view text) {
  return {text.data(), static_cast<int32_t>(text.size())};
}

Character WithoutGreekAccent(Character character) {
  UErrorCode error = U_ZERO_ERROR;
  if (uscript_getScript(character, &error) != USCRIPT_GREEK) return character;
  icu::UnicodeString parts;
  static const auto* decomposer = icu::Normalizer2::getNFDInstance(error);
  return decomposer->getDecomposition(character, parts) ? parts.char32At(0)
                                                        : character;
}

// Capitalizes the first letter, and each first letter after a `boundary`.
std::string Capitalize(absl::string_view text,
                       absl::FunctionRef<bool(Character)> boundary) {
  std::string result;
  bool at_start = true;
  for (size_t position = 0; position < text.size();) {
    Character character = NextCharacter(text, position);
    if (character < 0) continue;
    if (boundary(character)) {
      at_start = true;
    } else if (at_start && u_isalnum(character)) {
      character = u_totitle(character);
      at_start = false;
    }
    AppendCharacter(character, result);
  }
  return result;
}

}  // namespace

Character NextCharacter(absl::string_view text, size_t& position) {
  Character character = 0;
  U8_NEXT(text, position, text.size(), character);
  return character;
}

bool IsAscii(absl::string_view text) {
  // Eight bytes at a time, since whole files come here.
  uint64_t bits = 0;
  for (; text.size() >= sizeof bits; text.remove_prefix(sizeof bits)) {
    uint64_t block = 0;
    std::memcpy(&block, text.data(), sizeof block);
    bits |= block;
  }
  for (const char byte : text) bits |= static_cast<uint8_t>(byte);
  return (bits & 0x8080808080808080) == 0;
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

std::string Fold(absl::string_view text) {
  if (IsAscii(text)) return absl::AsciiStrToLower(text);

  std::string folded;
  icu::StringByteSink sink(&folded);
  UErrorCode error = U_ZERO_ERROR;
  static const auto* folder = icu::Normalizer2::getNFKCCasefoldInstance(error);
  folder->normalizeUTF8(
      /*options=*/0, Piece(text), sink, /*edits=*/nullptr, error);

  std::string result;
  for (size_t position = 0; position < folded.size();) {
    const Character character = NextCharacter(folded, position);
    // The Turkish İ folds to an i with a second dot.
    if (character == kCombiningDotAbove && result.ends_with('i')) continue;
    if (character >= 0) AppendCharacter(WithoutGreekAccent(character), result);
  }
  return result;
}

std::string FoldKeepingOffsets(absl::string_view text) {
  if (IsAscii(text)) return absl::AsciiStrToLower(text);

  std::string result;
  for (size_t position = 0; position < text.size();) {
    const size_t start = position;
    const Character character = NextCharacter(text, position);
    const Character folded = u_foldCase(character, U_FOLD_CASE_DEFAULT);
    if (character >= 0 && U8_LENGTH(folded) == U8_LENGTH(character)) {
      AppendCharacter(WithoutGreekAccent(folded), result);
    }
    if (result.size() != position) {
      result.resize(start);
      result.append(text.data() + start, position - start);
    }
  }
  return result;
}

std::string Uppercase(absl::string_view text) {
  if (IsAscii(text)) return absl::AsciiStrToUpper(text);
  std::string result;
  icu::StringByteSink sink(&result);
  UErrorCode error = U_ZERO_ERROR;
  icu::CaseMap::utf8ToUpper(/*locale=*/"", /*options=*/0, Piece(text), sink,
                            /*edits=*/nullptr, error);
  return result;
}

std::string Lowercase(absl::string_view text) {
  if (IsAscii(text)) return absl::AsciiStrToLower(text);
  std::string result;
  icu::StringByteSink sink(&result);
  UErrorCode error = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower(/*locale=*/"", /*options=*/0, Piece(text), sink,
                            /*edits=*/nullptr, error);
  return result;
}

std::string CapitalizeWords(absl::string_view text) {
  return Capitalize(Lowercase(text),
                    [](Character character) { return character == ' '; });
}

std::string CapitalizeSentences(absl::string_view text) {
  bool after_stop = false;
  return Capitalize(text, [&after_stop](Character character) {
    const bool ends_sentence = after_stop && character == ' ';
    after_stop = u_hasBinaryProperty(character, UCHAR_S_TERM);
    return ends_sentence;
  });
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
