// Tells an author's markup from text that only looks like it.
//
// Inside the engine, markup stands between two control characters. No text from
// outside keeps its control characters, so `<b>` from a visitor stays text.

#ifndef AGORA_DIALOG_TEXT_MARKUP_H_
#define AGORA_DIALOG_TEXT_MARKUP_H_

#include <string>

#include "absl/strings/string_view.h"

namespace agora::dialog {

// These nest, and what they enclose is not spoken.
inline constexpr absl::string_view kBeginMarkup = "\x01";
inline constexpr absl::string_view kEndMarkup = "\x02";
// A new line in speech. Nothing in text that keeps its markup.
inline constexpr absl::string_view kLineBreak = "\x03";

// How an element of HTML or of AIML 2.1's rich media is spoken.
enum class MarkupKind {
  kUnknown,
  kInline,  // Its content is: `<em>`.
  kBlock,   // Its content is, on a line of its own: `<p>`, `<br>`.
  kSilent,  // Its content is not: `<oob>`, `<url>`.
};

// `name` is in lower case.
MarkupKind KindOfMarkup(absl::string_view name);

// Marks one start, end or empty tag.
std::string MarkTag(absl::string_view tag, MarkupKind kind);

// Marks the known tags in authored text that XML has not parsed, such as CDATA.
std::string MarkTagsIn(absl::string_view text);

// The text with its markup as the author wrote it.
std::string WithMarkup(std::string marked);

// The trimmed text alone, with `line_break` wherever markup breaks a line.
std::string WithoutMarkup(std::string marked, char line_break = ' ');

// Escapes text for an XML element or attribute.
std::string EscapeXml(absl::string_view text);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_TEXT_MARKUP_H_
