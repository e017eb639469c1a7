// Reads a bot's intents/, notes/ and language.toml.

#ifndef AGORA_DIALOG_LOAD_KNOWLEDGE_READER_H_
#define AGORA_DIALOG_LOAD_KNOWLEDGE_READER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "dialog/engine/brain.h"
#include "dialog/load/layout.h"

namespace agora::dialog {

// Gives `base` if the folder has no intents or notes of its own. The brain has
// its patterns already, and takes the diagnostics. InvalidArgument for an
// unknown language, or a mistake in language.toml.
absl::StatusOr<std::shared_ptr<const Knowledge>> ReadKnowledge(
    const Layout& layout, std::shared_ptr<const Knowledge> base, Brain& brain);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_LOAD_KNOWLEDGE_READER_H_
