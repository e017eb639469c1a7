// Keeps in world.toml what was moved or removed by hand, with the author's
// comments and layout.

#ifndef AGORA_BRIDGE_WEB_WORLD_FILE_H_
#define AGORA_BRIDGE_WEB_WORLD_FILE_H_

#include <filesystem>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "bridge/embedded/embedded_region.h"

namespace agora::bridge {

// A moved object gets a new `at` and `facing`, and takes along what is
// `relative_to` it. A removed one becomes a comment, and what was relative to
// it stays where it is. `changes` are in the order of the file.
//
// After a failure the file is as it was.
absl::Status KeepInWorldFile(const std::filesystem::path& path,
                             absl::Span<const EmbeddedRegion::Change> changes);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_WEB_WORLD_FILE_H_
