#include "dialog/load/knowledge_reader.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "dialog/load/section_reader.h"
#include "dialog/load/source_file.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

// Their weights take memory by the product of the two.
constexpr size_t kMaxIntents = 1000;
constexpr size_t kMaxExamples = 20'000;

absl::StatusOr<std::shared_ptr<const Language>> ReadLanguage(
    const Layout& layout, const Lexicon& lexicon) {
  const std::string* name = lexicon.FindProperty("language");
  absl::StatusOr<Language> language = Language::Named(name ? *name : "en");
  if (!language.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(layout.folder().string(), ": in the property `language`, ",
                     language.status().message()));
  }
  for (const BotFile& source : layout.Files(Content::kLanguage)) {
    ASSIGN_OR_RETURN(const TomlFile file, TomlFile::Read(source.path));
    language->Read(file.root());
    RETURN_IF_ERROR(file.Finish());
  }
  return std::make_shared<const Language>(*std::move(language));
}

std::vector<Intent> ReadIntents(const Layout& layout, Brain& brain) {
  std::vector<Intent> intents;
  for (const BotFile& source : layout.Files(Content::kIntent)) {
    std::optional<SourceFile> file =
        SourceFile::Read(source.path, brain.findings.diagnostics);
    if (!file) continue;
    Intent intent = {Tidy(source.path.stem().string()), source.name};
    int number = 0;
    for (const absl::string_view line : file->Lines()) {
      ++number;
      std::string text = Tidy(line);
      if (!text.empty()) intent.examples.push_back({std::move(text), number});
    }
    if (intent.examples.empty()) {
      file->Report(0, "expected examples of what visitors type, one a line");
      continue;
    }
    if (intent.name != Intent::kOthers &&
        !brain.graph.HasWords(brain.lexicon.PhraseOf(intent.name))) {
      file->Report(0,
                   absl::StrCat("no pattern answers this intent; add a "
                                "category with the pattern ",
                                brain.lexicon.writing.Uppercase(intent.name)));
    }
    intents.push_back(std::move(intent));
  }
  return intents;
}

absl::Status CheckSize(const std::filesystem::path& folder,
                       const std::vector<Intent>& intents) {
  size_t examples = 0;
  for (const Intent& intent : intents) examples += intent.examples.size();
  if (intents.size() <= kMaxIntents && examples <= kMaxExamples) return {};
  return absl::InvalidArgumentError(
      absl::StrCat(folder.string(), ": expected at most ", kMaxIntents,
                   " intents with ", kMaxExamples, " examples in all, found ",
                   intents.size(), " with ", examples));
}

std::vector<Section> ReadNotes(const Layout& layout,
                               std::vector<Diagnostic>& diagnostics) {
  std::vector<Section> sections;
  for (const BotFile& source : layout.Files(Content::kNotes)) {
    std::optional<SourceFile> file = SourceFile::Read(source.path, diagnostics);
    if (!file) continue;
    const auto read =
        source.notation == Notation::kMarkdown ? &ReadMarkdown : &ReadPlainText;
    const size_t before = sections.size();
    for (Section& section : read(*file)) {
      section.file = source.name;
      sections.push_back(std::move(section));
    }
    if (sections.size() == before) {
      file->Report(0, "expected a paragraph to answer from");
    }
  }
  return sections;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Knowledge>> ReadKnowledge(
    const Layout& layout, std::shared_ptr<const Knowledge> base, Brain& brain) {
  std::vector<Diagnostic>& diagnostics = brain.findings.diagnostics;
  std::vector<Intent> intents = ReadIntents(layout, brain);
  RETURN_IF_ERROR(CheckSize(layout.folder(), intents));
  std::vector<Section> sections = ReadNotes(layout, diagnostics);
  const bool has_any = !intents.empty() || !sections.empty();
  if (base != nullptr || !has_any) {
    for (const BotFile& unused : layout.Files(Content::kLanguage)) {
      diagnostics.push_back(
          {{unused.path.string()},
           base != nullptr
               ? "a bot speaks as its base does; move this there"
               : "this is not read, since it is for notes and intents"});
    }
  }
  if (!has_any) return base;

  std::shared_ptr<const Language> language;
  if (base == nullptr) {
    ASSIGN_OR_RETURN(language, ReadLanguage(layout, brain.lexicon));
  } else {
    language = base->language();
  }
  return std::make_shared<const Knowledge>(
      std::move(language), std::move(intents), std::move(sections),
      std::move(base));
}

}  // namespace agora::dialog
