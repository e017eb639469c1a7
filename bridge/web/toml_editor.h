// Changes one entry of an author's TOML, and leaves every other byte as it is.
//
//   TomlEditor well(&text, "objects", "well");
//   RETURN_IF_ERROR(well.Set("at", "[3, 4]"));

#ifndef AGORA_BRIDGE_WEB_TOML_EDITOR_H_
#define AGORA_BRIDGE_WEB_TOML_EDITOR_H_

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace agora::bridge {

// Keys match in any letter case. Each call is NotFound unless the text is TOML
// in which the entry is a table that has a value.
class TomlEditor {
 public:
  // Borrows `text`.
  TomlEditor(std::string* text, std::string section, std::string entry);

  // `value` is TOML.
  absl::Status Set(absl::string_view key, absl::string_view value);
  // The key must not be the entry's only one.
  absl::Status Erase(absl::string_view key);

  // Makes a comment of each line that the entry is on.
  absl::Status CommentOut();

 private:
  struct Layout;

  absl::Status Survey(Layout& layout) const;

  std::string& text_;
  const std::string section_;
  const std::string entry_;
};

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_WEB_TOML_EDITOR_H_
