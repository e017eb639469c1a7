// Which file of a bot's folder holds what, in the layouts of Program AB,
// Pandorabots, Program-Y and AIMLbot.NET, and in our own (docs/aiml.md).

#ifndef AGORA_DIALOG_LOAD_LAYOUT_H_
#define AGORA_DIALOG_LOAD_LAYOUT_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "dialog/engine/findings.h"
#include "dialog/load/tables.h"

namespace agora::dialog {

enum class Content {
  kCategories,
  kSet,
  kMap,
  kProperties,
  kPredicates,
  kPronouns,
  kSplitters,
  kNormal,
  kDenormal,
  kPerson,
  kPerson2,
  kGender,
  kIntent,
  kNotes,
  kLanguage,
};

struct BotFile {
  std::filesystem::path path;
  // From the bot's own folder down: `potter/notes/clay.md`.
  std::string name;
  Content content;
  Notation notation;
};

class Layout {
 public:
  // Reports whatever else in the folder looks like a bot's content.
  Layout(const std::filesystem::path& folder,
         std::vector<Diagnostic>& diagnostics);

  const std::filesystem::path& folder() const { return folder_; }

  // In the order in which they are to be read.
  std::vector<BotFile> Files(Content content) const;

  // Its categories have a folder of their own, as came in with AIML 2.
  bool is_aiml2() const { return is_aiml2_; }

 private:
  std::filesystem::path folder_;
  std::vector<BotFile> files_;
  bool is_aiml2_ = false;
};

// Without `.`, `..` or a slash at its end.
std::filesystem::path PlainPath(const std::filesystem::path& folder);

// The entry of `folder` with that name in any letter case, or an empty path.
std::filesystem::path FindEntry(const std::filesystem::path& folder,
                                absl::string_view name);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_LAYOUT_H_
