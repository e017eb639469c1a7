// Reads the two notations of a bot's sets, maps, properties and substitutions:
// Program AB's lines of text and Pandorabots' JSON.

#ifndef AGORA_DIALOG_LOAD_TABLES_H_
#define AGORA_DIALOG_LOAD_TABLES_H_

#include <string>
#include <vector>

#include "dialog/load/source_file.h"

namespace agora::dialog {

enum class Notation {
  kLines,        // A member a line.
  kColonPairs,   // key:value
  kQuotedPairs,  // "from","to"
  kJsonWords,    // [["sea", "green"], ["red"]]
  kJsonPairs,    // [["key", "value"]]
};

// A member of a set has no value. Both are squeezed, but not trimmed.
struct Row {
  std::string key;
  std::string value;
};

// Returns the rows that can be read, and reports the others.
std::vector<Row> ReadRows(SourceFile& file, Notation notation);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_TABLES_H_
