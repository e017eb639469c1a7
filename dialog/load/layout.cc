#include "dialog/load/layout.h"

#include <fnmatch.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <ranges>
#include <set>
#include <system_error>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

using Path = std::filesystem::path;

// Where one of the layouts keeps something.
struct Place {
  // In lower case. `**` also goes through folders.
  std::string glob;
  Content content;
  Notation notation;
  // AIMLbot.NET's Settings.xml may give the file another name by this item.
  absl::string_view setting;
};

// In the order of reading.
std::vector<Place> UsualPlaces() {
  using enum Content;
  using enum Notation;
  return {
      {"*.aiml", kCategories, kAiml},
      {"aiml/*.aiml", kCategories, kAiml, "aimldirectory"},
      {"files/*.aiml", kCategories, kAiml},
      {"categories/**.aiml", kCategories, kAiml},
      {"aimlif/*.csv", kCategories, kAimlif},
      {"sets/*.txt", kSet, kLines},
      {"sets/*.set", kSet, kJsonWords},
      {"maps/*.txt", kMap, kColonPairs},
      {"maps/*.map", kMap, kJsonPairs},
      {"config/settings.xml", kProperties, kXmlPairs},
      {"properties/properties.txt", kProperties, kColonPairs},
      {"config/properties.txt", kProperties, kColonPairs},
      {"system/*.properties", kProperties, kJsonPairs},
      {"config/defaultpredicates.xml", kPredicates, kXmlPairs,
       "defaultpredicates"},
      {"properties/defaults.txt", kPredicates, kColonPairs},
      {"config/predicates.txt", kPredicates, kColonPairs},
      {"system/*.pdefaults", kPredicates, kJsonPairs},
      {"config/pronouns.txt", kPronouns, kLines},
      {"config/splitters.xml", kSplitters, kXmlValues, "splittersfile"},
      {"config/substitutions.xml", kNormal, kXmlPairs, "substitutionsfile"},
      {"config/personsubstitutions.xml", kPerson, kXmlPairs,
       "personsubstitutionsfile"},
      {"config/person2substitutions.xml", kPerson2, kXmlPairs,
       "person2substitutionsfile"},
      {"config/gendersubstitutions.xml", kGender, kXmlPairs,
       "gendersubstitutionsfile"},
      {"lookups/normal.txt", kNormal, kQuotedPairs},
      {"lookups/denormal.txt", kDenormal, kQuotedPairs},
      {"lookups/person.txt", kPerson, kQuotedPairs},
      {"lookups/person2.txt", kPerson2, kQuotedPairs},
      {"lookups/gender.txt", kGender, kQuotedPairs},
      {"config/normal.txt", kNormal, kQuotedPairs},
      {"config/denormal.txt", kDenormal, kQuotedPairs},
      {"config/person.txt", kPerson, kQuotedPairs},
      {"config/person2.txt", kPerson2, kQuotedPairs},
      {"config/gender.txt", kGender, kQuotedPairs},
      {"substitutions/normal.substitution", kNormal, kJsonPairs},
      {"substitutions/denormal.substitution", kDenormal, kJsonPairs},
      {"substitutions/person.substitution", kPerson, kJsonPairs},
      {"substitutions/person2.substitution", kPerson2, kJsonPairs},
      {"substitutions/gender.substitution", kGender, kJsonPairs},
      {"intents/*.txt", kIntent, kLines},
      {"notes/**.md", kNotes, kMarkdown},
      {"notes/**.txt", kNotes, kLines},
      {"language.toml", kLanguage, kToml},
  };
}

// A file that the folder has.
struct Entry {
  Path path;
  // From the bot's folder down, as places spell it.
  std::string key;
  bool is_taken = false;

  absl::string_view name() const {
    return absl::string_view(key).substr(key.rfind('/') + 1);  // npos + 1 is 0.
  }
  // Empty for a file right in the bot's folder.
  absl::string_view top_folder() const {
    return absl::string_view(key).substr(0, key.find('/') + 1);
  }
};

bool Fits(const std::string& glob, const std::string& key) {
  return fnmatch(glob.c_str(), key.c_str(),
                 absl::StrContains(glob, "**") ? 0 : FNM_PATHNAME) == 0;
}

// Program-Y keeps all in storage/, and Radegast has its own name for config/.
std::string KeyOf(const Path& within) {
  const std::string lowercase = absl::AsciiStrToLower(within.generic_string());
  absl::string_view key = absl::StripPrefix(lowercase, "storage/");
  return absl::ConsumePrefix(&key, "aiml_config/")
             ? absl::StrCat("config/", key)
             : std::string(key);
}

// In the order of their names, and without hidden ones.
std::vector<Path> ListEntries(const Path& folder, std::error_code& error) {
  std::vector<Path> entries;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       entry != end; entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) {
      entries.push_back(entry->path());
    }
  }
  absl::c_sort(entries);
  return entries;
}

// What people and their programs leave beside the content.
bool IsIncidental(absl::string_view name) {
  constexpr const char* kGlobs[] = {
      "*read*me*", "*licen[cs]e*", "copying*",    "copyright*", "change*log*",
      "about.txt", "thumbs.db",    "desktop.ini", "*~",         "~$*"};
  return absl::c_any_of(
      kGlobs, [&](const char* glob) { return Fits(glob, std::string(name)); });
}

bool HasContentsExtension(absl::string_view name) {
  constexpr absl::string_view kExtensions[] = {
      "aiml",     "csv",          "doc",  "docx", "json",      "map",
      "markdown", "md",           "odt",  "pdf",  "pdefaults", "rdf",
      "rtf",      "set",          "toml", "txt",  "xlsx",      "properties",
      "xml",      "substitution", "yaml", "yml"};
  return absl::c_linear_search(kExtensions, name.substr(name.rfind('.') + 1));
}

class Survey {
 public:
  Survey(const Path& folder, std::vector<Diagnostic>& diagnostics)
      : folder_(folder), diagnostics_(diagnostics) {
    Walk(folder, /*depth=*/0);
    FollowSettings();
    // Beside files of its own, a folder in aiml/ is likely to hold old copies.
    if (!Has("aiml/*.aiml")) {
      places_.push_back(
          {"aiml/**.aiml", Content::kCategories, Notation::kAiml});
    }
    // Program-Y looks through folders for these too.
    if (Has("categories/**")) {
      places_.push_back({"sets/**.txt", Content::kSet, Notation::kLines});
      places_.push_back({"maps/**.txt", Content::kMap, Notation::kColonPairs});
    }
  }

  bool Has(const std::string& glob) const {
    return absl::c_any_of(
        entries_, [&](const Entry& entry) { return Fits(glob, entry.key); });
  }

  std::vector<BotFile> TakeFiles() {
    std::vector<BotFile> files;
    for (const Place& place : places_) {
      for (Entry& entry : entries_) {
        if (entry.is_taken || !Fits(place.glob, entry.key)) continue;
        entry.is_taken = true;
        if (place.notation == Notation::kAimlif && IsSpare(entry)) continue;
        const Path name = PlainPath(folder_).filename() /
                          entry.path.lexically_relative(folder_);
        files.push_back(
            {entry.path, name.generic_string(), place.content, place.notation});
      }
    }
    return files;
  }

  // Of a folder that no layout has, one file speaks for all.
  void ReportOthers() {
    std::set<absl::string_view> strange_folders;
    for (const Entry& entry : entries_) {
      if (entry.is_taken || IsIncidental(entry.name())) continue;
      const std::string expected = ExpectedIn(entry.top_folder());
      const bool is_among_content = !expected.empty() &&
                                    !entry.top_folder().empty() &&
                                    entry.top_folder() != "config/";
      if (!is_among_content && !HasContentsExtension(entry.name())) continue;
      if (!expected.empty()) {
        Report(entry.path, absl::StrCat("this is not read; ",
                                        Advice(entry).value_or(expected)));
      } else if (strange_folders.insert(entry.top_folder()).second) {
        Report(entry.path,
               absl::StrCat("this is not read, and nor is anything else in ",
                            entry.top_folder()));
      }
    }
  }

 private:
  void Report(const Path& path, std::string message, bool is_lost = false) {
    diagnostics_.push_back({{path.string()}, std::move(message), is_lost});
  }

  void Walk(const Path& folder, int depth) {
    // A folder that is no bot's may have anything below it.
    constexpr int kMostStrangeDepth = 3;
    std::error_code error;
    const Entry inside = {.key =
                              KeyOf(folder.lexically_relative(folder_) / "")};
    const bool is_known = depth > 0 && !ExpectedIn(inside.top_folder()).empty();
    if (!is_known && depth > kMostStrangeDepth) return;
    // A link may lead back.
    const Path real = std::filesystem::canonical(folder, error);
    if (!walked_.insert(real).second) return;

    const std::vector<Path> paths = ListEntries(folder, error);
    if (error && is_known) {
      Report(folder, "cannot read the folder: " + error.message(),
             /*is_lost=*/true);
    }
    for (const Path& path : paths) {
      if (std::filesystem::is_directory(path, error)) {
        Walk(path, depth + 1);
      } else {
        entries_.push_back({path, KeyOf(path.lexically_relative(folder_))});
      }
    }
  }

  void FollowSettings() {
    const auto settings =
        std::ranges::find(entries_, "config/settings.xml", &Entry::key);
    if (settings == entries_.end()) return;
    std::vector<Diagnostic> told_later;
    for (const Row& row :
         ReadRows(settings->path, Notation::kXmlPairs, told_later)) {
      const auto usual = std::ranges::find(
          places_, absl::AsciiStrToLower(row.key), &Place::setting);
      if (usual == places_.end() || row.value.empty()) continue;
      std::string name = absl::AsciiStrToLower(Tidy(row.value));
      absl::c_replace(name, '\\', '/');
      const Path glob = usual->content == Content::kCategories
                            ? Path(name) / "*.aiml"
                            : "config" / Path(name);
      // The name may be that of a place on its author's machine.
      if (Has(glob.lexically_normal())) usual->glob = glob.lexically_normal();
    }
  }

  // Program AB copies each AIML file into aimlif/, and lists there what was
  // deleted.
  bool IsSpare(const Entry& aimlif) const {
    const absl::string_view source = absl::StripSuffix(aimlif.name(), ".csv");
    return source == "deleted.aiml" ||
           absl::c_any_of(entries_, [&](const Entry& entry) {
             return entry.is_taken && entry.name() == source;
           });
  }

  // Empty if no layout has such a folder.
  std::string ExpectedIn(absl::string_view top_folder) const {
    if (top_folder.empty()) return "paragraphs to answer from go into notes/";
    std::vector<absl::string_view> names;
    for (const Place& place : places_) {
      absl::string_view name = place.glob;
      if (!absl::ConsumePrefix(&name, top_folder)) continue;
      if (absl::StartsWith(name, "**")) name.remove_prefix(1);
      names.push_back(name);
    }
    if (names.empty()) return "";
    return absl::StrCat("what is read in ", top_folder, " is ",
                        absl::StrJoin(names, ", "));
  }

  // For a file that has only the wrong ending, or is in the wrong folder.
  std::optional<std::string> Advice(const Entry& entry) const {
    if (entry.name() == "config.yaml") {
      return "set properties such as `default-response` in "
             "properties/properties.txt";
    }
    const Path shorter = Path(entry.key).replace_extension();
    for (const Place& place : places_) {
      if (Fits(place.glob, shorter)) {
        return absl::StrCat("rename it to ", entry.path.stem().string());
      }
    }
    for (const Place& place : std::views::reverse(places_)) {
      const Path glob = place.glob;
      if (glob.filename().string() == entry.name()) {
        return absl::StrCat("it belongs at ", place.glob);
      }
    }
    return std::nullopt;
  }

  const Path folder_;
  std::vector<Diagnostic>& diagnostics_;
  std::vector<Place> places_ = UsualPlaces();
  std::vector<Entry> entries_;
  std::set<Path> walked_;
};

}  // namespace

Layout::Layout(const Path& folder, std::vector<Diagnostic>& diagnostics)
    : folder_(folder) {
  Survey survey(folder, diagnostics);
  files_ = survey.TakeFiles();
  survey.ReportOthers();
  is_aiml2_ = !survey.Has("config/settings.xml") &&
              (survey.Has("aiml/**") || survey.Has("aimlif/*") ||
               survey.Has("files/*.aiml") || survey.Has("categories/**"));
}

std::vector<BotFile> Layout::Files(Content content) const {
  std::vector<BotFile> files;
  absl::c_copy_if(files_, std::back_inserter(files),
                  [&](const BotFile& file) { return file.content == content; });
  return files;
}

Path PlainPath(const Path& folder) {
  std::error_code error;
  return (std::filesystem::absolute(folder, error) / "")
      .lexically_normal()
      .parent_path();
}

Path FindEntry(const Path& folder, absl::string_view name) {
  std::error_code error;
  for (const Path& entry : ListEntries(folder, error)) {
    if (absl::EqualsIgnoreCase(entry.filename().string(), name)) return entry;
  }
  return {};
}

}  // namespace agora::dialog
