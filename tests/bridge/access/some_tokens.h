// The tokens of the tests.

#ifndef AGORA_TESTS_BRIDGE_ACCESS_SOME_TOKENS_H_
#define AGORA_TESTS_BRIDGE_ACCESS_SOME_TOKENS_H_

#include <string>

#include "bridge/access/tokens.h"

namespace agora::bridge {

inline Tokens SomeTokens() {
  return {{Right::kRegion, "open-sesame-for-a-region"},
          {Right::kReader, "open-sesame-for-a-reader"},
          {Right::kDirector, "open-sesame+for-a-director"},
          {Right::kMind, "open-sesame-for-a-mind"},
          {Right::kVisitor, "open-sesame-for-a-visitor"}};
}

// The value of an `Authorization` header.
inline std::string Bearer(Right right) {
  return "Bearer " + SomeTokens().at(right);
}

}  // namespace agora::bridge

#endif  // AGORA_TESTS_BRIDGE_ACCESS_SOME_TOKENS_H_
