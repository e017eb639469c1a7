#include "dialog/load/lexicon_reader.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "base/mistakes.h"
#include "base/unicode.h"
#include "dialog/load/pattern_reader.h"
#include "dialog/load/tables.h"
#include "dialog/text/english.h"
#include "dialog/text/markup.h"
#include "dialog/text/unicode.h"

namespace agora::dialog {
namespace {

constexpr std::pair<Content, Substitutions Lexicon::*> kTables[] = {
    {Content::kNormal, &Lexicon::normal},
    {Content::kDenormal, &Lexicon::denormal},
    {Content::kPerson, &Lexicon::person},
    {Content::kPerson2, &Lexicon::person2},
    {Content::kGender, &Lexicon::gender}};

constexpr absl::string_view kSteeringProperties[] = {
    "base-bot",         "default-get", "default-map", "default-property",
    "default-response", "language",    "nullstar",    "sentence-splitters"};

// A bot may have any property, so only one that is all but one of the engine's
// can be told for a mistake.
void ReportSlips(const BotFile& file, const std::vector<Row>& rows,
                 const TextMap& properties,
                 std::vector<Diagnostic>& diagnostics) {
  constexpr size_t kMostSlips = 2;
  for (const Row& row : rows) {
    const std::string key = FoldCase(Tidy(row.key));
    if (absl::c_linear_search(kSteeringProperties, key)) continue;
    for (const absl::string_view known : kSteeringProperties) {
      const bool is_near = EditDistance(key, known) <= kMostSlips ||
                           (known == "base-bot" && key == "base");
      if (!is_near || properties.contains(known)) continue;
      diagnostics.push_back(
          {{file.path.string()},
           absl::StrCat("the property `", key,
                        "` steers nothing; did you mean `", known, "`?")});
    }
  }
}

// AIMLbot.NET ignores the spaces round a rule. A longer one comes first here,
// or "you" would hide "you're".
Substitutions WholeWordTable(std::vector<Row> rows) {
  for (Row& row : rows) {
    row.key = Tidy(row.key);
    if (IsSpacedLetter(CharacterAt(row.key, 0))) row.value = Tidy(row.value);
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Row& row) { return row.key.size(); });
  Substitutions table(Substitutions::Order::kWholeWords);
  for (const Row& row : rows) {
    if (!row.key.empty()) table.Add(row.key, row.value);
  }
  return table;
}

class LexiconReader {
 public:
  LexiconReader(const Layout& layout, Lexicon base,
                std::vector<Diagnostic>& diagnostics)
      : layout_(layout), diagnostics_(diagnostics), lexicon_(std::move(base)) {}

  Lexicon Read(const TextMap& properties) && {
    for (const auto& [key, value] : properties)
      lexicon_.properties[key] = value;
    if (properties.contains("language")) ReadLanguage();
    ReadSettings();
    ReadSubstitutions();
    ApplyProperties();
    ReadSets();
    ReadMaps();
    lexicon_.sets.try_emplace("number", PhraseSet::Numbers());
    return std::move(lexicon_);
  }

 private:
  std::vector<Row> Rows(const BotFile& file) {
    return ReadRows(file.path, file.notation, diagnostics_);
  }

  void Report(const BotFile& file, std::string message) {
    diagnostics_.push_back({{file.path.string()}, std::move(message)});
  }

  void ReadLanguage() {
    const absl::StatusOr<Writing> writing =
        Writing::Named(*lexicon_.FindProperty("language"));
    lexicon_.writing = writing.value_or(Writing());
    if (writing.ok()) return;
    Report(layout_.Files(Content::kProperties).back(),
           absl::StrCat("in the property `language`, ",
                        writing.status().message()));
  }

  void ReadSettings() {
    for (const BotFile& file : layout_.Files(Content::kPredicates)) {
      for (const Row& row : Rows(file)) {
        lexicon_.predicate_defaults[Tidy(row.key)] =
            MarkTagsIn(Tidy(row.value));
      }
    }
    for (const BotFile& file : layout_.Files(Content::kPronouns)) {
      for (const Row& row : Rows(file)) lexicon_.pronouns.insert(row.key);
    }
    for (const BotFile& file : layout_.Files(Content::kSplitters)) {
      std::string splitters;
      for (const Row& row : Rows(file)) {
        const std::string mark = Tidy(row.key);
        if (Explode(mark) == mark) {
          splitters += mark;
        } else {
          Report(file,
                 absl::StrCat("expected one character, found `", mark, "`"));
        }
      }
      if (!splitters.empty()) lexicon_.sentence_splitters = splitters;
    }
  }

  Substitutions ReadTable(const BotFile& file) {
    if (file.notation == Notation::kXmlPairs) return WholeWordTable(Rows(file));
    Substitutions table(file.notation == Notation::kJsonPairs
                            ? Substitutions::Order::kSinglePass
                            : Substitutions::Order::kRuleByRule);
    for (const Row& row : Rows(file)) table.Add(row.key, row.value);
    return table;
  }

  void ReadSubstitutions() {
    if (!lexicon_.has_own_substitutions) {
      for (const auto& [content, table] : kTables) lexicon_.*table = {};
    }
    for (const auto& [content, table] : kTables) {
      const std::vector<BotFile> files = layout_.Files(content);
      if (files.empty()) continue;
      for (const BotFile& file :
           absl::MakeSpan(files).first(files.size() - 1)) {
        Report(file, absl::StrCat("this is not read, since there is ",
                                  files.back().name));
      }
      lexicon_.*table = ReadTable(files.back());
      lexicon_.has_own_substitutions = true;
    }
  }

  std::string PropertyOr(absl::string_view name,
                         absl::string_view otherwise) const {
    const std::string* value = lexicon_.FindProperty(name);
    return value != nullptr ? *value : std::string(otherwise);
  }

  bool SpeaksEnglish() const {
    return absl::StartsWithIgnoreCase(PropertyOr("language", "en"), "en");
  }

  void ApplyProperties() {
    // AIML 1 left these to the interpreter.
    if (!lexicon_.has_own_substitutions && SpeaksEnglish()) {
      lexicon_.normal = EnglishNormal();
      lexicon_.person = EnglishPerson();
      lexicon_.person2 = EnglishPerson2();
      lexicon_.gender = EnglishGender();
    }
    // AIML 1 gives nothing for an unset value, and AIML 2 gives "unknown".
    const absl::string_view unset =
        layout_.is_aiml2() && SpeaksEnglish() ? "unknown" : "";
    lexicon_.default_get = PropertyOr("default-get", unset);
    lexicon_.default_property = PropertyOr("default-property", unset);
    lexicon_.default_map = PropertyOr("default-map", unset);
    lexicon_.null_star =
        PropertyOr("nullstar", PropertyOr("default-property", ""));
    if (const std::string* marks =
            lexicon_.FindProperty("sentence-splitters")) {
      lexicon_.sentence_splitters = *marks;
    }
  }

  void ReadSets() {
    for (const BotFile& file : layout_.Files(Content::kSet)) {
      PhraseSet& set = lexicon_.sets[SetName(file.path.stem().string())];
      for (const Row& row : Rows(file)) {
        std::string member = Tidy(row.key);
        if (member.empty()) continue;
        if (member.starts_with("external:")) {
          Report(file, "a set on another server is never asked");
          continue;
        }
        set.Add(lexicon_.PhraseOf(member));
        // The input will have been normalized when it meets the set.
        if (absl::c_any_of(member, absl::ascii_ispunct)) {
          set.Add(lexicon_.PhraseOf(lexicon_.normal.Apply(std::move(member))));
        }
      }
    }
  }

  void ReadMaps() {
    for (const BotFile& file : layout_.Files(Content::kMap)) {
      PhraseMap& map = lexicon_.maps[FoldCase(file.path.stem().string())];
      for (const Row& row : Rows(file)) {
        map.Add(Tidy(row.key), MarkTagsIn(Tidy(row.value)), lexicon_.writing);
      }
    }
  }

  const Layout& layout_;
  std::vector<Diagnostic>& diagnostics_;
  Lexicon lexicon_;
};

}  // namespace

TextMap ReadProperties(const Layout& layout,
                       std::vector<Diagnostic>& diagnostics) {
  TextMap properties;
  for (const BotFile& file : layout.Files(Content::kProperties)) {
    const std::vector<Row> rows =
        ReadRows(file.path, file.notation, diagnostics);
    for (const Row& row : rows) {
      properties[FoldCase(Tidy(row.key))] = MarkTagsIn(Tidy(row.value));
    }
    // AIMLbot.NET's word for it.
    if (file.notation == Notation::kXmlPairs &&
        properties.contains("culture")) {
      properties.try_emplace("language", std::string(properties["culture"]));
    }
    ReportSlips(file, rows, properties, diagnostics);
  }
  return properties;
}

Lexicon ReadLexicon(const Layout& layout, const TextMap& properties,
                    Lexicon base, std::vector<Diagnostic>& diagnostics) {
  return LexiconReader(layout, std::move(base), diagnostics).Read(properties);
}

}  // namespace agora::dialog
