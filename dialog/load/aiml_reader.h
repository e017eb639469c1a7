// Reads categories: from a bot's files, and from what it learns.

#ifndef AGORA_DIALOG_LOAD_AIML_READER_H_
#define AGORA_DIALOG_LOAD_AIML_READER_H_

#include <optional>
#include <string>

#include "dialog/engine/brain.h"
#include "dialog/engine/templates.h"
#include "dialog/load/layout.h"

namespace agora::dialog {

// Adds a file's categories and mistakes to a brain that has its lexicon.
void ReadAimlFile(const BotFile& source, Brain& brain);

// The path of a lesson, a `<category>` element, unless its pattern is unusable.
std::optional<std::string> ReadLessonPath(std::string aiml, const Brain& brain);

// Compiles a lesson's template, whose root is then the first tag.
Templates CompileLesson(std::string aiml, const Brain& brain);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_AIML_READER_H_
