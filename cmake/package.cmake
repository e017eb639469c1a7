# What `cmake --install` lays out.

install(TARGETS agora agora-prolog DESTINATION bin)

# Each keeps its path from the checkout: see bridge/share/share_folder.h.
foreach(folder IN ITEMS
    library
    lsl
    prolog
    scenarios)
  install(DIRECTORY ${folder}/ DESTINATION share/agora/${folder})
endforeach()
