// The animations that come with OpenSimulator 0.9.3, in its spelling.

#ifndef AGORA_AGENTS_MOTIONS_BUILT_INS_H_
#define AGORA_AGENTS_MOTIONS_BUILT_INS_H_

#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace agora::agents {

struct BuiltIn {
  absl::string_view name;
  // How long a viewer plays it, by its asset. 0 if it loops or is only a face.
  double seconds = 0;
};

absl::Span<const BuiltIn> BuiltIns();

// In any letter case. Null if there is none.
const BuiltIn* FindBuiltIn(absl::string_view name);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MOTIONS_BUILT_INS_H_
