#include "agents/scenario/stray_files.h"

#include <deque>
#include <initializer_list>
#include <system_error>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "agents/scenario/file_in.h"
#include "base/files.h"
#include "base/mistakes.h"

namespace agora::agents {
namespace {

namespace fs = std::filesystem;

// A folder may be huge, or link to itself.
constexpr int kMostFoldersSearched = 100;

bool HasEnding(const fs::path& path,
               std::initializer_list<absl::string_view> endings) {
  return absl::c_linear_search(
      endings, absl::AsciiStrToLower(path.extension().string()));
}

bool IsBackup(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('#') || name.starts_with('~') ||
         name.ends_with('~') ||
         HasEnding(path, {".bak", ".old", ".orig", ".swp", ".tmp"});
}

bool LooksLikePdl(const fs::path& file) {
  const std::string text = ReadFile(file, /*most_mebibytes=*/1).value_or("");
  return absl::c_any_of(absl::StrSplit(text, '\n'), [](absl::string_view line) {
    const absl::string_view word = line.substr(0, line.find(' '));
    return absl::StrContains(line, '{') &&
           (word == "task" || word == "action" || word == "plan" ||
            word == "override" || word == "facts");
  });
}

std::string Rename(absl::string_view name) {
  return absl::StrCat("rename it to `", name, "`");
}

// These two give nothing for what is no content.

std::string AdviceOnFile(const fs::path& file,
                         absl::Span<const std::string> known) {
  const std::string name = file.filename();
  for (const absl::string_view ending : {".toml", ".pdl"}) {
    const size_t start = absl::AsciiStrToLower(name).find(std::string(ending));
    const size_t end = start + ending.size();
    if (start != std::string::npos && end < name.size()) {
      return Rename(name.substr(0, end)) +
             " (Windows may hide the last ending)";
    }
  }
  const std::string as_toml =
      absl::AsciiStrToLower(file.stem().string()) + ".toml";
  const bool has_known_stem = absl::c_linear_search(known, as_toml);
  if (HasEnding(file, {".toml"})) {
    if (has_known_stem)
      return "only one file of this name is, in any letter case";
    return absl::StrCat("expected one of ", absl::StrJoin(known, ", "),
                        DidYouMean(name, known));
  }
  if (HasEnding(file, {".aiml"})) return "put it into bots/NAME/";
  if (HasEnding(file, {".pld", ".pddl", ".hddl"}) ||
      (HasEnding(file, {"", ".txt"}) && LooksLikePdl(file))) {
    return "behaviours are written in PDL, in files that end in .pdl";
  }
  if (has_known_stem &&
      HasEnding(file, {"", ".txt", ".tml", ".ini", ".yaml", ".yml", ".json",
                       ".rtf", ".docx", ".odt"})) {
    return absl::StrCat("save it as plain text, named `", as_toml, "`");
  }
  return "";
}

std::string AdviceOnFolder(const fs::path& folder,
                           absl::Span<const std::string> known) {
  const std::string name = absl::AsciiStrToLower(folder.filename().string());
  if (name == "notes" || name == "intents") return "put it into bots/NAME/";
  std::deque<fs::path> pending = {folder};
  for (int i = 0; i < kMostFoldersSearched && !pending.empty(); ++i) {
    const fs::path next = pending.front();
    pending.pop_front();
    // A scenario of its own, such as an older version.
    if (IsPresent(FileIn(next, "scenario.toml"))) continue;
    for (const fs::path& path : Contents(next)) {
      if (IsFolder(path)) pending.push_back(path);
      if (HasEnding(path, {".pdl", ".toml", ".aiml"}) ||
          path.filename() == "notes") {
        return absl::StrCat(
            "it holds `", path.lexically_relative(folder).string(),
            "`, but no folder of this name is read", DidYouMean(name, known));
      }
    }
  }
  return "";
}

}  // namespace

bool IsIncidental(const fs::path& path) {
  return IsBackup(path) || HasEnding(path, {".ini", ".db"}) ||
         absl::StartsWithIgnoreCase(path.filename().string(), "readme");
}

std::vector<std::string> FindStrayFiles(const fs::path& folder,
                                        const fs::path& library,
                                        absl::Span<const std::string> known) {
  std::vector<fs::path> loaded;
  for (const std::string& name : known) loaded.push_back(FileIn(folder, name));
  std::vector<std::string> lines;
  for (const fs::path& path : Contents(folder)) {
    std::error_code missing;
    if (HasEnding(path, {".pdl"}) || IsBackup(path) ||
        absl::c_linear_search(loaded, path) ||
        fs::equivalent(path, library, missing)) {
      continue;
    }
    const std::string advice = IsFolder(path) ? AdviceOnFolder(path, known)
                                              : AdviceOnFile(path, known);
    if (advice.empty()) continue;
    lines.push_back(absl::StrCat(path.string(), ": not loaded: ", advice));
  }
  for (const fs::path& path : Contents(FileIn(folder, "bots"))) {
    if (IsFolder(path) || IsIncidental(path)) continue;
    lines.push_back(absl::StrCat(
        path.string(), ": not loaded: a bot is a folder, bots/NAME/"));
  }
  return lines;
}

}  // namespace agora::agents
