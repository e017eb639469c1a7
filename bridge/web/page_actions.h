// What someone at the page can do in the embedded region. A visitor is known by
// the id that their page has drawn, or else by their display name.
//
// An unknown visitor or object is NotFound, and a place off the ground plan is
// InvalidArgument.

#ifndef AGORA_BRIDGE_WEB_PAGE_ACTIONS_H_
#define AGORA_BRIDGE_WEB_PAGE_ACTIONS_H_

#include "absl/status/status.h"
#include "bridge/embedded/embedded_region.h"
#include "bridge/map/page.pb.h"

namespace agora::bridge::page_actions {

inline constexpr int kMaxVisitors = 100;

// Adds a visitor on the open ground nearest to the place. A name that is taken
// gets a number. One who is here already stays as they are.
absl::Status Enter(EmbeddedRegion& body, page::Handling& request);

// FailedPrecondition if there is no way there.
absl::Status Walk(EmbeddedRegion& body, page::Handling& request);
absl::Status Say(EmbeddedRegion& body, page::Handling& request);
// Clicks on the `target`.
absl::Status Touch(EmbeddedRegion& body, page::Handling& request);
// Only fills in the visitor's id and name, as Say(), Touch() and Leave() do
// too.
absl::Status Look(EmbeddedRegion& body, page::Handling& request);
absl::Status Leave(EmbeddedRegion& body, page::Handling& request);

// Sets it down on the ground.
absl::Status MoveObject(EmbeddedRegion& body, page::Handling& request);
absl::Status RemoveObject(EmbeddedRegion& body, page::Handling& request);
absl::Status Undo(EmbeddedRegion& body, page::Handling& request);

// Writes the fixed objects that were moved or removed into world.toml, which is
// then to be reloaded.
absl::Status Keep(EmbeddedRegion& body, page::Handling& request);

}  // namespace agora::bridge::page_actions

#endif  // AGORA_BRIDGE_WEB_PAGE_ACTIONS_H_
