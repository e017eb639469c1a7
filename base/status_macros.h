// Early returns for functions that give an absl::Status or absl::StatusOr.
//
//   RETURN_IF_ERROR(Check(text));
//   ASSIGN_OR_RETURN(const Name name, ParseName(text));

#ifndef AGORA_BASE_STATUS_MACROS_H_
#define AGORA_BASE_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

#define RETURN_IF_ERROR(expression)                           \
  do {                                                        \
    if (absl::Status failure = (expression); !failure.ok()) { \
      return failure;                                         \
    }                                                         \
  } while (false)

#define ASSIGN_OR_RETURN(target, expression) \
  AGORA_ASSIGN_OR_RETURN(AGORA_JOIN(result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define AGORA_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                              \
  if (!result.ok()) return std::move(result).status();     \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define AGORA_JOIN(a, b) AGORA_JOIN_EXPANDED(a, b)
#define AGORA_JOIN_EXPANDED(a, b) a##b

#endif  // AGORA_BASE_STATUS_MACROS_H_
