// Compiles `<template>` elements into the form that the interpreter runs.

#ifndef AGORA_DIALOG_LOAD_TEMPLATE_COMPILER_H_
#define AGORA_DIALOG_LOAD_TEMPLATE_COMPILER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "dialog/engine/brain.h"
#include "dialog/engine/templates.h"
#include "dialog/load/source_file.h"
#include "dialog/text/markup.h"
#include "pugixml.hpp"

namespace agora::dialog {

// Whatever a template holds, something runnable comes out. Its mistakes are
// reported to the file. All arguments must outlive the compiler.
class TemplateCompiler {
 public:
  // Reads only the lexicon and the custom tags of `brain`.
  TemplateCompiler(const Brain& brain, SourceFile& file, Templates& templates,
                   std::vector<TagUse>& tag_uses);

  // Returns the index of the template's first tag.
  uint32_t Compile(pugi::xml_node element);

 private:
  struct StandardTag;

  static const StandardTag* FindStandardTag(absl::string_view name);
  bool IsCustomTag(absl::string_view name) const;

  // A tag is opened, given its children, and closed.
  size_t Open(Op op, absl::string_view text = "");
  void Close(size_t index);
  void AddText(absl::string_view text);

  void AddContent(pugi::xml_node element);
  void AddNode(pugi::xml_node node);
  void AddElement(pugi::xml_node element);
  void AddStandardTag(pugi::xml_node element, const StandardTag& standard);
  void AddCustomTag(pugi::xml_node element, absl::string_view name);
  void AddMarkup(pugi::xml_node element, MarkupKind kind);
  void AddXmlAttributes(pugi::xml_node element);
  void AddSubtag(pugi::xml_node element);

  // A lesson is kept as XML, in which only `<eval>` is compiled.
  void AddLessons(pugi::xml_node learn);
  void AddQuoted(pugi::xml_node node);
  void CheckLesson(pugi::xml_node category);

  void Check(pugi::xml_node element, const Tag& tag);
  void NoteUse(pugi::xml_node element, const Tag& tag);
  void Report(pugi::xml_node element, absl::string_view message);

  const Brain& brain_;
  SourceFile& file_;
  Templates& templates_;
  std::vector<TagUse>& tag_uses_;

  int depth_ = 0;
  bool may_extend_text_ = false;  // The last tag is text, and still open.
  bool is_silent_ = false;        // Inside markup such as `<oob>`.
  bool is_checking_lesson_ = false;
};

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_TEMPLATE_COMPILER_H_
