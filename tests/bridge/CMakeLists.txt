add_subdirectory(embedded)
