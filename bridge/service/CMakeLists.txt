# The rules of the service, whatever carries its messages.
agora_library(agora_service
  SOURCES event_feed.cc explanation.cc keeper.cc link.cc linked_region.cc
          log.cc region.cc regions.cc reloader.cc repertoire.cc
          thread_pool.cc town_region.cc validation.cc
  DEPS agora_check agora_geometry agora_region_meter agora_services agora_store
       agora_town absl::synchronization nlohmann_json::nlohmann_json
       spdlog::spdlog)
