// Reads a bot's sets, maps, properties and substitutions: Program AB's and
// Program-Y's lines of text, Pandorabots' JSON and AIMLbot.NET's XML.

#ifndef AGORA_DIALOG_LOAD_TABLES_H_
#define AGORA_DIALOG_LOAD_TABLES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "dialog/engine/findings.h"

namespace agora::dialog {

enum class Notation {
  kLines,        // A member a line.
  kColonPairs,   // key:value
  kQuotedPairs,  // "from","to"
  kJsonWords,    // [["sea", "green"], ["red"]]
  kJsonPairs,    // [["key", "value"]]
  kXmlValues,    // <root><item value="member"/></root>
  kXmlPairs,     // <root><item name="key" value="value"/></root>
  // Those that are no tables.
  kAiml,
  kAimlif,
  kMarkdown,
  kToml,
};

// A member of a set has no value. Both are squeezed, but not trimmed.
struct Row {
  std::string key;
  std::string value;
};

// Returns the rows that can be read, and reports the others.
std::vector<Row> ReadRows(const std::filesystem::path& path, Notation notation,
                          std::vector<Diagnostic>& diagnostics);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_TABLES_H_
