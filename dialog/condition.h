// The test that a `<condition>` makes.

#ifndef AGORA_DIALOG_CONDITION_H_
#define AGORA_DIALOG_CONDITION_H_

#include <string>

#include "absl/strings/string_view.h"
#include "dialog/engine/lexicon.h"

namespace agora::dialog {

enum class Agreement { kNone, kButForMarks, kExact };

// Whether `value`, which is null when unset, is what a condition `wants`: the
// same text in any letter case, where `*` or `_` stands for one or more words.
// An unset value counts as the bot's default, or as "unknown" if it has none.
Agreement Compare(const std::string* value, absl::string_view wants,
                  const Lexicon& lexicon);

}  // namespace agora::dialog

#endif  // AGORA_DIALOG_CONDITION_H_
