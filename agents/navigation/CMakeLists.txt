agora_library(agora_navigation
  SOURCES marking.cc nav_mesh.cc path_finder.cc polygon_map.cc route.cc
          tile_builder.cc traffic.cc
  DEPS agora_base agora_ground absl::hash ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
