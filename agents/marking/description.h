// What a builder types into a prim's description (docs/marking.md):
//
//   agora: stall wine; keeper -1 0

#ifndef AGORA_AGENTS_MARKING_DESCRIPTION_H_
#define AGORA_AGENTS_MARKING_DESCRIPTION_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "agents/space/region_geometry.h"

namespace agora::agents {

// In metres from the middle of the object's underside: x is forward and y is to
// its left.
struct GivenSpot {
  std::string name;
  double x = 0;
  double y = 0;
  // Without it, the spot is on whatever surface is there.
  std::optional<double> z;
};

struct Description {
  bool is_location = false;
  std::string kind;
  // May be empty, unless it is a location.
  std::string name;
  Mark mark = Mark::kNone;
  std::vector<GivenSpot> spots;
};

// InvalidArgument, in words for the builder.
absl::StatusOr<Description> ReadDescription(absl::string_view text);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_MARKING_DESCRIPTION_H_
