// The substitutions of an English bot that brings none. AIML 1 left them to the
// interpreter, so its bots count on them.

#ifndef AGORA_DIALOG_LOAD_ENGLISH_H_
#define AGORA_DIALOG_LOAD_ENGLISH_H_

#include "dialog/engine/lexicon.h"

namespace agora::dialog {

// Replaces the tables `normal`, `person`, `person2` and `gender`.
void AddEnglishSubstitutions(Lexicon& lexicon);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_ENGLISH_H_
