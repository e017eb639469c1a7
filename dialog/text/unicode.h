// Operations on UTF-8 text that are right for every script.

#ifndef AGORA_DIALOG_TEXT_UNICODE_H_
#define AGORA_DIALOG_TEXT_UNICODE_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace agora::dialog {

// A code point, or a negative number for bytes that are not UTF-8.
using Character = int32_t;

// The character that starts, or ends, at an offset. 0 at the text's ends.
Character CharacterAt(absl::string_view text, size_t offset);
Character CharacterBefore(absl::string_view text, size_t offset);

// The longest start of `text` that fits and ends with a whole character.
absl::string_view Truncate(absl::string_view text, size_t max_bytes);

// Turns each run of white space and control characters into one space, and
// bytes that are not UTF-8 into U+FFFD. All text passes through this on its way
// into the engine.
std::string Squeeze(absl::string_view text);

// Squeezes, and drops the spaces at both ends.
std::string Tidy(absl::string_view text);

// Whether it is of a script that puts no spaces between words.
bool IsUnspaced(Character character);

// By its last mark, in any script.
bool IsQuestion(absl::string_view text);

// "a jug" gives "a j u g".
std::string Explode(absl::string_view text);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_UNICODE_H_
