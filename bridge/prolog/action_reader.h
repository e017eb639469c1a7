// Reads the actions that act/3 chooses (docs/prolog.md).

#ifndef AGORA_BRIDGE_PROLOG_ACTION_READER_H_
#define AGORA_BRIDGE_PROLOG_ACTION_READER_H_

#include <optional>

#include "absl/status/statusor.h"
#include "agora/v1/action.pb.h"
#include "bridge/prolog/terms.h"

namespace agora::prolog {

// A list among the arguments stands for its items, so Figure 5's
// `act(motor, move, [5,0], true)` is Table III's `act(motor, move, 5, 0,
// true)`. InvalidArgument, quoting the term, if it is no action.
absl::StatusOr<v1::MindAction> ReadAction(Term term);

// Of `[X, Y, Z]`.
std::optional<v1::MindVector> ReadPoint(Term term);

}  // namespace agora::prolog

#endif  // AGORA_BRIDGE_PROLOG_ACTION_READER_H_
