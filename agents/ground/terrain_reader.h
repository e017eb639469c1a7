// Reads the `[ground]` table of world.toml.

#ifndef AGORA_AGENTS_GROUND_TERRAIN_READER_H_
#define AGORA_AGENTS_GROUND_TERRAIN_READER_H_

#include "agents/ground/region_geometry.h"
#include "agents/scenario/toml_table.h"

namespace agora::agents {

// Level ground with its hills and waters. Mistakes go to the value's file; the
// result is a well-formed terrain even then.
Terrain ReadTerrain(const TomlValue& ground);

}  // namespace agora::agents

#endif  // AGORA_AGENTS_GROUND_TERRAIN_READER_H_
