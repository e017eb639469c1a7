// Turns a category's pattern, that and topic into its path in the graph.

#ifndef AGORA_DIALOG_LOAD_PATTERN_READER_H_
#define AGORA_DIALOG_LOAD_PATTERN_READER_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "dialog/engine/lexicon.h"
#include "dialog/load/source_file.h"
#include "pugixml.hpp"

namespace agora::dialog {

struct PatternElements {
  pugi::xml_node pattern;
  pugi::xml_node that;  // May be null.
  // The category's own, or the one around it, which has a `name`. May be null.
  pugi::xml_node topic;
};

struct PatternPath {
  std::string path;
  // False if punctuation or a property had to be turned into words.
  bool is_exact = true;
};

// Reports a pattern that could never match, and returns nothing for it.
std::optional<PatternPath> ReadPath(const PatternElements& elements,
                                    const Lexicon& lexicon, SourceFile& file);

// True if the path's pattern is one wildcard, and it follows any `that`.
bool IsCatchAll(absl::string_view path);

// A set's name as paths and the lexicon spell it.
std::string SetName(absl::string_view name);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_PATTERN_READER_H_
