target_link_libraries(${library} PRIVATE tomlplusplus::tomlplusplus)
