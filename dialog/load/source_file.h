// One of a bot's files as UTF-8 text, and a place to report its mistakes.

#ifndef AGORA_DIALOG_LOAD_SOURCE_FILE_H_
#define AGORA_DIALOG_LOAD_SOURCE_FILE_H_

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "base/source.h"
#include "dialog/engine/findings.h"
#include "pugixml.hpp"

namespace agora::dialog {

class SourceFile {
 public:
  // Reads a file in the encoding that its byte order mark or XML declaration
  // names, or else as UTF-8. If that fails, it reports why and returns nothing.
  static std::optional<SourceFile> Read(const std::filesystem::path& path,
                                        std::vector<Diagnostic>& diagnostics);

  // `diagnostics` must outlive the object.
  SourceFile(std::string name, std::string text,
             std::vector<Diagnostic>& diagnostics);

  const std::string& text() const { return text_; }

  std::vector<absl::string_view> Lines() const;

  int LineAt(size_t offset);
  SourceLocation Locate(size_t offset);
  void Report(size_t offset, absl::string_view message);
  // Reports a mistake for which none of the file is used.
  void LeaveOut(size_t offset, absl::string_view why);

  // False, and leaves the file out, if it is malformed.
  bool ParseXml(pugi::xml_document& document);

 private:
  std::string name_;
  std::string text_;
  std::vector<Diagnostic>* diagnostics_;

  // The last place located. The next is seldom before it.
  size_t offset_ = 0;
  int line_ = 1;
  int column_ = 1;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_SOURCE_FILE_H_
