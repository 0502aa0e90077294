# What is installed. Each file names others by relative paths, so the whole can be moved.
# The target keel-all builds all of it.
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/describe.cmake)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/keel)
add_custom_target(keel-all ALL)

get_property(libraries DIRECTORY PROPERTY keel_libraries)
foreach(library IN LISTS libraries)
    add_dependencies(keel-all ${library}-shared)
    install(TARGETS ${library} ${library}-shared)
    keel_install_pkg_config(${library})
endforeach()
keel_install_cmake_package("${libraries}")
install(FILES LICENSE DESTINATION ${doc_folder})

if(KEEL_CORE_ONLY)
    get_property(rooms DIRECTORY PROPERTY keel_rooms)
    list(TRANSFORM rooms REPLACE ".+" "include/keel/\\0.h" OUTPUT_VARIABLE headers)
    install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/keel OPTIONAL)
else()
    install(DIRECTORY include/keel TYPE INCLUDE FILES_MATCHING PATTERN *.h)
    install(FILES ${KEEL_FONT_LICENCE} DESTINATION ${doc_folder} RENAME LICENSE-font)
endif()

if(NOT KEEL_TOOLS)
    return()
endif()

install(TARGETS keel-cli)
install(TARGETS keel-player DESTINATION ${CMAKE_INSTALL_LIBDIR}/keel)
install(FILES ${PROJECT_BINARY_DIR}/lib/keel/player.flags ${PROJECT_BINARY_DIR}/lib/keel/player.map
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/keel)
install(FILES README.md DEVELOPERS.md DESTINATION ${doc_folder})
install(DIRECTORY docs DESTINATION ${doc_folder})
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/keel USE_SOURCE_PERMISSIONS
        PATTERN .keel EXCLUDE PATTERN build EXCLUDE)

# The manual's links to the examples work as they do in the source.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(RELATIVE_PATH examples ${CMAKE_INSTALL_FULL_DATAROOTDIR}/doc/keel
                            ${CMAKE_INSTALL_FULL_DATADIR}/keel/examples)
file(CREATE_LINK ${examples} ${PROJECT_BINARY_DIR}/share/examples SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/share/examples DESTINATION ${doc_folder})

# These two are made from the command's own help.
set(pages ${PROJECT_BINARY_DIR}/share/keel.1 ${PROJECT_BINARY_DIR}/share/keel.bash)
foreach(page IN LISTS pages)
    cmake_path(GET page FILENAME name)
    set(template ${CMAKE_CURRENT_LIST_DIR}/${name}.in)
    add_custom_command(OUTPUT ${page} VERBATIM COMMENT "Writing ${name}"
        COMMAND sh ${PROJECT_SOURCE_DIR}/scripts/fill-from-help $<TARGET_FILE:keel-cli> ${template}
                ${page}
        DEPENDS keel-cli ${template} scripts/fill-from-help)
endforeach()
add_custom_target(keel-pages DEPENDS ${pages})
add_dependencies(keel-all keel-pages)
install(FILES ${PROJECT_BINARY_DIR}/share/keel.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/share/keel.bash RENAME keel
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/deb.cmake)
endif()
