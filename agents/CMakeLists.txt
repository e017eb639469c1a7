add_subdirectory(scenario)
add_subdirectory(ground)
add_subdirectory(navigation)
