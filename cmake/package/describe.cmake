# Describes the libraries to pkg-config and to find_package.
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR})
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# The system libraries are in Libs.private. As Requires.private they would bring in all that a static
# SDL needs, which its package does not install.
function(keel_install_pkg_config library)
    get_target_property(name ${library} OUTPUT_NAME)
    get_target_property(about ${library} KEEL_ABOUT)
    get_target_property(archives ${library} KEEL_ARCHIVES)
    set(requires "")
    if(archives MATCHES ";([^;]+)")
        get_target_property(below ${CMAKE_MATCH_1} OUTPUT_NAME)
        set(requires "${below} = ${PROJECT_VERSION}")
    endif()
    get_property(flags DIRECTORY PROPERTY ${library}_flags)
    list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE needless)
    list(REMOVE_ITEM flags ${needless})
    list(REMOVE_DUPLICATES flags)
    list(JOIN flags " " flags)
    configure_file(${templates}/library.pc.in package/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# `include` is the folder of the headers, from that of the libraries.
function(keel_write_cmake_package folder include libraries)
    set(components "")
    set(facts "")
    foreach(library IN LISTS libraries)
        get_target_property(alias ${library} KEEL_ALIAS)
        get_target_property(name ${library} OUTPUT_NAME)
        get_property(modules DIRECTORY PROPERTY ${library}_modules)
        get_property(plain DIRECTORY PROPERTY ${library}_plain_libraries)
        list(REMOVE_DUPLICATES modules)
        list(APPEND components ${alias})
        string(APPEND facts "    set(${alias}_name ${name})\n"
                            "    set(${alias}_modules \"${modules}\")\n"
                            "    set(${alias}_plain \"${plain}\")\n")
    endforeach()
    configure_file(${templates}/KeelConfig.cmake.in ${folder}/KeelConfig.cmake @ONLY)
    configure_file(cmake/export_api.cmake ${folder}/export_api.cmake COPYONLY)
    # Source that was written for one release builds with all later ones.
    write_basic_package_version_file(${folder}/KeelConfigVersion.cmake
                                     COMPATIBILITY AnyNewerVersion)
endfunction()

# The build tree has a package too, for the projects that its `keel new` makes.
function(keel_install_cmake_package libraries)
    keel_write_cmake_package(${PROJECT_BINARY_DIR}/lib/cmake/Keel ${PROJECT_SOURCE_DIR}/include
                             "${libraries}")
    keel_write_cmake_package(${PROJECT_BINARY_DIR}/package/Keel ${lib_to_include} "${libraries}")
    install(DIRECTORY ${PROJECT_BINARY_DIR}/package/Keel DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake)
endfunction()
