# keel_embed(TARGET PATTERNS...)
# For each src/PATH that matches, `#include "PATH.inc"` gives its bytes, each followed by a comma.
# They are written while configuring, so that tools can read the source before the first build.
function(keel_embed target)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${ARGN})
    foreach(file IN LISTS files)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/${file})
        file(READ ${PROJECT_SOURCE_DIR}/src/${file} bytes HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${file}.inc CONTENT "${bytes}\n")
    endforeach()
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
