target_link_libraries(${library} PRIVATE glm::glm)
agora_embed(../../library/motions)
