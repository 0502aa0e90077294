# `cpack` in the build folder makes one .deb of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME keel)
set(CPACK_PACKAGE_CONTACT "The Keel authors" CACHE STRING "The .deb's maintainer: NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION "\
Keel is for games and simulations. A project describes its world in YAML,
where any value can be an expression, and has its rules in C. It is checked
before it runs, and can be changed while it runs.

This package has the keel command and its editor, the shared and static
libraries, their headers, the manual and the examples.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_contents.cmake)
set(CPACK_KEEL_STRIP ${CMAKE_STRIP})
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# `keel run` compiles, `keel pack --app` links with the static engine, and the graphics drivers are
# loaded at run time. So the package needs the libraries that the build does, but for two.
file(STRINGS scripts/packages.txt needs REGEX "^build +(lib|zlib)")
list(TRANSFORM needs REPLACE "^build +([^ ]+).*" "\\1")
list(REMOVE_ITEM needs libcivetweb-dev libcmocka-dev)
list(JOIN needs ", " needs)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | c-compiler, ${needs}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, make, pkgconf | pkg-config, xdg-utils")
include(CPack)
