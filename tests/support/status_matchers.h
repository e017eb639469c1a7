// Assertions on absl::Status and absl::StatusOr.
//
//   ASSERT_OK_AND_ASSIGN(const Name name, ParseName("Eat(fig)"));
//   EXPECT_THAT(ParseName("Eat("), FailsWith("expected a symbol"));

#ifndef AGORA_TESTS_SUPPORT_STATUS_MATCHERS_H_
#define AGORA_TESTS_SUPPORT_STATUS_MATCHERS_H_

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "base/status_macros.h"
#include "gmock/gmock.h"

namespace agora {

inline absl::Status StatusOf(const absl::Status& status) { return status; }

template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// Matches an error whose message contains `text`.
MATCHER_P(FailsWith, text, "") {
  const absl::Status status = StatusOf(arg);
  *result_listener << "whose status is " << status;
  return !status.ok() && absl::StrContains(status.message(), std::string(text));
}

}  // namespace agora

#define EXPECT_OK(result) EXPECT_EQ(::agora::StatusOf(result), absl::OkStatus())
#define ASSERT_OK(result) ASSERT_EQ(::agora::StatusOf(result), absl::OkStatus())

#define ASSERT_OK_AND_ASSIGN(target, expression) \
  AGORA_ASSERT_OK_AND_ASSIGN(AGORA_JOIN(result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define AGORA_ASSERT_OK_AND_ASSIGN(result, target, expression) \
  auto result = (expression);                                  \
  ASSERT_TRUE(result.ok()) << result.status();                 \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#endif  // AGORA_TESTS_SUPPORT_STATUS_MATCHERS_H_
