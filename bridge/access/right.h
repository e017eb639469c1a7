// What a caller may do.

#ifndef AGORA_BRIDGE_ACCESS_RIGHT_H_
#define AGORA_BRIDGE_ACCESS_RIGHT_H_

#include <array>

#include "absl/strings/string_view.h"

namespace agora::bridge {

enum class Right {
  // To be a region's body.
  kRegion,
  // To look.
  kReader,
  // To change things, and to look.
  kDirector,
  // To hold NPCs' bodies as an outside mind, which a director may do too.
  kMind,
  // To walk about the embedded region as one visitor, as a director may too.
  kVisitor,
  // Any token but a visitor's will do.
  kAnyToken,
  // Open to all, at any rate: only for what is cheap and tells nothing.
  kPublic,
};

// Those that have a token of their own.
inline constexpr std::array kTokenRights = {Right::kRegion, Right::kReader,
                                            Right::kDirector, Right::kMind,
                                            Right::kVisitor};

// Such as `reader`.
absl::string_view NameOf(Right right);

// Whether the token of `held` is good for a call that needs `needed`.
bool Grants(Right held, Right needed);

// The right that a gRPC method, such as `/agora.v1.Inspector/GetAgent`, needs.
// It follows from the service, so a new method is guarded from the start. A
// service that is not known here needs a director.
Right RightToCall(absl::string_view method);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_ACCESS_RIGHT_H_
