// Reads categories: from a bot's files, and from what it learns.

#ifndef AGORA_DIALOG_LOAD_AIML_READER_H_
#define AGORA_DIALOG_LOAD_AIML_READER_H_

#include <filesystem>
#include <optional>
#include <string>

#include "dialog/engine/brain.h"
#include "dialog/engine/templates.h"
#include "dialog/session.h"

namespace agora::dialog {

// Adds a file's categories and mistakes to a brain that has its lexicon.
void ReadAimlFile(const std::filesystem::path& path, Brain& brain);

// Makes a lesson of a `<category>` element, unless its pattern is unusable.
std::optional<Lesson> ReadLesson(std::string aiml, const Brain& brain);

// Compiles a lesson's template, whose root is then the first tag.
Templates CompileLesson(const Lesson& lesson, const Brain& brain);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_AIML_READER_H_
