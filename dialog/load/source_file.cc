#include "dialog/load/source_file.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/unicode.h"
#include "dialog/text/unicode.h"
#include "unicode/ucnv.h"
#include "unicode/unistr.h"
#include "unicode/utf8.h"

namespace agora::dialog {
namespace {

// ICU and the compiled templates count bytes in 32 bits.
constexpr size_t kMaxFileBytes = 256 << 20;

// The encoding that `<?xml ... encoding="NAME"?>` names, or UTF-8.
std::string DeclaredEncoding(absl::string_view bytes) {
  bytes = absl::StripLeadingAsciiWhitespace(bytes);
  if (!absl::StartsWithIgnoreCase(bytes, "<?xml")) return "UTF-8";
  const std::vector<absl::string_view> words =
      absl::StrSplit(bytes.substr(0, bytes.find('>')),
                     absl::ByAnyChar(" \t\r\n=\"'?"), absl::SkipEmpty());
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (!absl::EqualsIgnoreCase(words[i], "encoding")) continue;
    // As on the web: editors that say ISO-8859-1 write Windows' curly quotes.
    return absl::EqualsIgnoreCase(words[i + 1], "ISO-8859-1")
               ? "windows-1252"
               : std::string(words[i + 1]);
  }
  return "UTF-8";
}

// Nothing if ICU does not know the encoding.
std::optional<std::string> ToUtf8(std::string bytes,
                                  const std::string& encoding) {
  if (ucnv_compareNames(encoding.c_str(), "UTF-8") == 0) return bytes;
  const icu::UnicodeString decoded(
      bytes.data(), static_cast<int32_t>(bytes.size()), encoding.c_str());
  if (decoded.isBogus()) return std::nullopt;
  bytes.clear();
  decoded.toUTF8String(bytes);
  return bytes;
}

std::optional<size_t> FindInvalidUtf8(absl::string_view text) {
  if (IsAscii(text)) return std::nullopt;
  for (size_t position = 0; position < text.size();) {
    const size_t start = position;
    Character character = 0;
    U8_NEXT(text, position, text.size(), character);
    if (character < 0) return start;
  }
  return std::nullopt;
}

}  // namespace

std::optional<SourceFile> SourceFile::Read(
    const std::filesystem::path& path, std::vector<Diagnostic>& diagnostics) {
  const auto fail = [&](absl::string_view message) {
    diagnostics.push_back(
        {{path.string()}, std::string(message), /*loses_file=*/true});
    return std::nullopt;
  };
  absl::StatusOr<std::string> bytes = ReadFile(path);
  if (!bytes.ok()) {
    return fail(absl::StripPrefix(bytes.status().message(),
                                  absl::StrCat(path.string(), ": ")));
  }
  if (bytes->size() > kMaxFileBytes) return fail("the file is over 256 MiB");

  UErrorCode error = U_ZERO_ERROR;
  int32_t mark_size = 0;
  const char* marked = ucnv_detectUnicodeSignature(
      bytes->data(), static_cast<int32_t>(bytes->size()), &mark_size, &error);
  bytes->erase(0, mark_size);
  const std::string encoding =
      marked != nullptr ? marked : DeclaredEncoding(*bytes);
  std::optional<std::string> text = ToUtf8(*std::move(bytes), encoding);
  if (!text) return fail(absl::StrCat("unknown encoding \"", encoding, "\""));

  SourceFile file(path.string(), *std::move(text), diagnostics);
  if (const std::optional<size_t> offset = FindInvalidUtf8(file.text())) {
    file.Report(*offset, "this is not UTF-8; save the file as UTF-8");
  }
  return file;
}

SourceFile::SourceFile(std::string name, std::string text,
                       std::vector<Diagnostic>& diagnostics)
    : name_(std::move(name)),
      text_(std::move(text)),
      diagnostics_(&diagnostics) {}

std::vector<absl::string_view> SourceFile::Lines() const {
  return absl::StrSplit(text_, absl::StrContains(text_, '\n') ? '\n' : '\r');
}

SourceLocation SourceFile::Locate(size_t offset) {
  LineAt(offset);
  return {name_, line_, column_};
}

int SourceFile::LineAt(size_t offset) {
  if (offset < offset_) {
    offset_ = 0;
    line_ = column_ = 1;
  }
  const size_t end = std::min(offset, text_.size());
  const absl::string_view head = absl::string_view(text_).substr(0, end);
  // A line ends in LF, CR LF or CR.
  size_t line_start = offset_;
  for (const char ending : {'\n', '\r'}) {
    for (size_t at = head.find(ending, offset_); at != absl::string_view::npos;
         at = head.find(ending, at + 1)) {
      if (ending == '\r' && text_[at + 1] == '\n') continue;
      ++line_;
      column_ = 1;
      line_start = std::max(line_start, at + 1);
    }
  }
  for (const char byte : head.substr(line_start)) {
    if (!U8_IS_TRAIL(byte)) ++column_;
  }
  offset_ = end;
  return line_;
}

void SourceFile::Report(size_t offset, absl::string_view message) {
  diagnostics_->push_back({Locate(offset), Tidy(message)});
}

void SourceFile::LeaveOut(size_t offset, absl::string_view why) {
  Report(offset, absl::StrCat(why, "; the file is left out"));
  diagnostics_->back().loses_file = true;
}

bool SourceFile::ParseXml(pugi::xml_document& document) {
  // The space between two tags of a template is part of the reply.
  const pugi::xml_parse_result result = document.load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata,
      pugi::encoding_utf8);
  if (result) return true;
  LeaveOut(result.offset,
           absl::StrCat("malformed XML: ",
                        absl::AsciiStrToLower(result.description())));
  return false;
}

}  // namespace agora::dialog
