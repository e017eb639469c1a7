// The surface of a prim, from the little that a script can tell of it.

#ifndef AGORA_BRIDGE_INTERFACE_UNIT_PRIM_FACES_H_
#define AGORA_BRIDGE_INTERFACE_UNIT_PRIM_FACES_H_

#include <array>
#include <vector>

#include "agora/v1/unit.pb.h"
#include "base/geometry.h"

namespace agora::bridge {

// Flat and convex. Its corners run anticlockwise as seen from outside.
using Face = std::vector<Vec3>;

// A box at any angle.
struct PrimBox {
  explicit PrimBox(const v1::SolidBox& box);

  // Each share runs from -1 to 1 along its axis.
  Vec3 At(double forward, double left, double up) const {
    return centre + (axes[0] * forward) + (axes[1] * left) + (axes[2] * up);
  }

  Vec3 centre;
  // From the centre to the middle of three faces.
  std::array<Vec3, 3> axes;
};

// The box's own six, unless its profile makes it round, hollow or cut.
std::vector<Face> FacesOf(const v1::SolidBox& box);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_INTERFACE_UNIT_PRIM_FACES_H_
