# What `cmake --install` lays out, and the Debian package of it.

install(TARGETS agora agora-prolog DESTINATION bin)

# Each keeps its path from the checkout: see bridge/share/share_folder.h.
foreach(folder IN ITEMS
    bridge/web/page
    library
    lsl
    prolog
    scenarios)
  install(DIRECTORY ${folder}/ DESTINATION share/agora/${folder})
endforeach()

# For those who write a client.
install(DIRECTORY proto/agora DESTINATION share/agora/proto)

install(FILES LICENSE DESTINATION share/doc/agora RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the Agora authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Lives of their own for OpenSimulator NPCs")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A gRPC service that gives NPCs needs, plans, trades and dialog.")
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no program links: the authorities for calling an Interface Unit over
# HTTPS, and the Prolog libraries that agora-prolog loads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, swi-prolog-core-packages")
include(CPack)
