// Guesses the way into a mesh house, of which a script sees only a box.
//
// The leaf of a door tells where a wall really is, and how high the floor. So
// the box gets a hole in the side that is nearest to the door, a passage from
// there to the leaf, and a floor at the leaf's foot:
//
//   +---------------------+
//   |    ______________   |
//   |   |              |__|
//   |   |     house    /       <- the way in, under the eaves
//   |   |______________|--|
//   |                     |
//   +---------------------+

#ifndef AGORA_BRIDGE_INTERFACE_UNIT_DOORWAYS_H_
#define AGORA_BRIDGE_INTERFACE_UNIT_DOORWAYS_H_

#include <map>
#include <string>
#include <vector>

#include "agents/space/region_geometry.h"
#include "agora/v1/unit.pb.h"

namespace agora::bridge {

// A shape for each solid but the doors, in the order of their ids. Only rough
// boxes are opened.
std::vector<agents::TriangleShape> ShapesWithDoorways(
    const std::map<std::string, v1::Solid>& solids,
    const agents::Terrain& terrain);

}  // namespace agora::bridge

#endif  // AGORA_BRIDGE_INTERFACE_UNIT_DOORWAYS_H_
