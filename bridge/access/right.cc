#include "bridge/access/right.h"

#include <utility>

#include "absl/strings/match.h"

namespace agora::bridge {

absl::string_view NameOf(Right right) {
  switch (right) {
    case Right::kRegion:
      return "region";
    case Right::kReader:
      return "reader";
    case Right::kDirector:
      return "director";
    case Right::kMind:
      return "mind";
    case Right::kVisitor:
      return "visitor";
    case Right::kAnyToken:
      return "any";
    case Right::kPublic:
      break;
  }
  return "public";
}

bool Grants(Right held, Right needed) {
  // Reflection tells nothing secret, but a pupil's token is for one page alone.
  if (needed == Right::kAnyToken) return held != Right::kVisitor;
  return held == needed ||
         (held == Right::kDirector && needed != Right::kRegion);
}

Right RightToCall(absl::string_view method) {
  static constexpr std::pair<const char*, Right> kServices[] = {
      {"/agora.v1.Bridge/", Right::kRegion},
      // It gives what visitors typed.
      {"/agora.v1.Inspector/ListUnansweredQuestions", Right::kDirector},
      {"/agora.v1.Inspector/", Right::kReader},
      {"/agora.v1.Mind/", Right::kMind},
      {"/grpc.health.v1.Health/", Right::kPublic},
      // Clients try each version of it in turn.
      {"/grpc.reflection.", Right::kAnyToken},
  };
  for (const auto& [prefix, right] : kServices) {
    if (absl::StartsWith(method, prefix)) return right;
  }
  return Right::kDirector;
}

}  // namespace agora::bridge
