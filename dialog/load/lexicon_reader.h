// Reads the files of a bot that are not AIML.

#ifndef AGORA_DIALOG_LOAD_LEXICON_READER_H_
#define AGORA_DIALOG_LOAD_LEXICON_READER_H_

#include <vector>

#include "dialog/engine/findings.h"
#include "dialog/engine/lexicon.h"
#include "dialog/load/layout.h"

namespace agora::dialog {

// By their folded names. They come first, since one may name the bot's base.
TextMap ReadProperties(const Layout& layout,
                       std::vector<Diagnostic>& diagnostics);

// Adds to the sets and maps of `base`, which may be empty, and replaces what
// else the folder has too.
Lexicon ReadLexicon(const Layout& layout, const TextMap& properties,
                    Lexicon base, std::vector<Diagnostic>& diagnostics);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_LEXICON_READER_H_
