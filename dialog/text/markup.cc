#include "dialog/text/markup.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace agora::dialog {
namespace {

constexpr absl::string_view kInlineElements[] = {
    "a", "b",     "big",  "cite",   "code", "em",  "font", "i",  "img", "link",
    "s", "small", "span", "strong", "sub",  "sup", "text", "tt", "u"};
constexpr absl::string_view kBlockElements[] = {
    "blockquote", "br", "button", "card",  "carousel", "center",   "dd",
    "div",        "dl", "dt",     "h1",    "h2",       "h3",       "h4",
    "h5",         "h6", "hr",     "item",  "li",       "list",     "ol",
    "olist",      "p",  "pre",    "reply", "split",    "subtitle", "table",
    "td",         "th", "title",  "tr",    "ul"};
constexpr absl::string_view kSilentElements[] = {
    "delay", "image", "oob", "postback", "script", "url", "video"};

bool HasMarks(absl::string_view text) {
  // A line break only ever follows markup.
  return absl::StrContains(text, kBeginMarkup[0]) ||
         absl::StrContains(text, kEndMarkup[0]);
}

// The element that `<name ...>` or `</name>` belongs to.
std::string NameOfTag(absl::string_view tag) {
  tag = absl::StripPrefix(tag.substr(1), "/");
  return absl::AsciiStrToLower(tag.substr(0, tag.find_first_of(" />")));
}

}  // namespace

MarkupKind KindOfMarkup(absl::string_view name) {
  if (absl::c_linear_search(kInlineElements, name)) return MarkupKind::kInline;
  if (absl::c_linear_search(kBlockElements, name)) return MarkupKind::kBlock;
  if (absl::c_linear_search(kSilentElements, name)) return MarkupKind::kSilent;
  return MarkupKind::kUnknown;
}

std::string MarkTag(absl::string_view tag, MarkupKind kind) {
  return absl::StrCat(kBeginMarkup, tag, kEndMarkup,
                      kind == MarkupKind::kBlock ? kLineBreak : "");
}

std::string MarkTagsIn(absl::string_view text) {
  std::string marked;
  for (size_t end = text.find('>'); end != absl::string_view::npos;
       end = text.find('>')) {
    const absl::string_view head = text.substr(0, end + 1);
    const size_t begin = std::min(head.rfind('<'), end);
    const absl::string_view tag = head.substr(begin);
    const MarkupKind kind = KindOfMarkup(NameOfTag(tag));
    if (kind == MarkupKind::kUnknown) {
      absl::StrAppend(&marked, head);
    } else {
      absl::StrAppend(&marked, head.substr(0, begin), MarkTag(tag, kind));
    }
    text.remove_prefix(head.size());
  }
  absl::StrAppend(&marked, text);
  return marked;
}

std::string WithMarkup(std::string marked) {
  if (!HasMarks(marked)) return marked;
  std::erase_if(marked, [](char byte) {
    return byte == kBeginMarkup[0] || byte == kEndMarkup[0] ||
           byte == kLineBreak[0];
  });
  return marked;
}

std::string WithoutMarkup(std::string marked, char line_break) {
  if (!HasMarks(marked)) {
    if (!marked.empty() && (absl::ascii_isspace(marked.front()) ||
                            absl::ascii_isspace(marked.back()))) {
      absl::StripAsciiWhitespace(&marked);
    }
    return marked;
  }
  std::string plain;
  plain.reserve(marked.size());
  int depth = 0;
  char gap = '\0';  // The white space that is owed before the next word.
  for (const char byte : marked) {
    if (byte == kBeginMarkup[0]) {
      ++depth;
    } else if (byte == kEndMarkup[0]) {
      depth = std::max(depth - 1, 0);
    } else if (depth > 0) {
      continue;
    } else if (byte == kLineBreak[0]) {
      gap = line_break;
    } else if (byte == ' ') {
      if (gap == '\0') gap = ' ';
    } else {
      if (gap != '\0' && !plain.empty()) plain += gap;
      plain += byte;
      gap = '\0';
    }
  }
  return plain;
}

std::string EscapeXml(absl::string_view text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

}  // namespace agora::dialog
