# The libraries that users link, each static and shared, from sources that are compiled once.
#
# A room calls the hidden functions of those before it, which no shared library exports. So a shared
# library holds those that it stands on, and needs none of them. A program may link several: the
# loader then takes each public function from the first. Each keeps its own hidden functions and
# static data, so their addresses must not be compared across a public call.

file(CONFIGURE OUTPUT exports.map CONTENT "{ global: keel_*; local: *; };\n")

function(keel_shared_library target name archives)
    add_library(${target}-shared SHARED ${PROJECT_SOURCE_DIR}/cmake/empty.c)
    # Description structs grow from one minor version to the next.
    set_target_properties(${target}-shared PROPERTIES OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_link_libraries(${target}-shared PRIVATE ${target})
    list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
    target_link_options(${target}-shared PRIVATE LINKER:--as-needed
        "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map"
        LINKER:--whole-archive ${files} LINKER:--no-whole-archive)
endfunction()

# Keel::ALIAS, for a project that has Keel's source. It passes on none of the flags that Keel's own
# code is compiled with.
function(keel_public_target target alias archives uses)
    add_library(${target}-api INTERFACE)
    add_library(Keel::${alias} ALIAS ${target}-api)
    target_include_directories(${target}-api INTERFACE ${PROJECT_SOURCE_DIR}/include)
    if(BUILD_SHARED_LIBS)
        list(TRANSFORM uses APPEND -shared)
        target_link_libraries(${target}-shared INTERFACE ${uses})
        target_link_libraries(${target}-api INTERFACE ${target}-shared m)
    else()
        target_link_libraries(${target}-api INTERFACE $<LINK_ONLY:${target}>)
        set_target_properties(${target}-api PROPERTIES KEEL_ARCHIVES "${archives}")
    endif()
endfunction()

# keel_library(TARGET NAME file's name ALIAS name in Keel:: ABOUT text [USES the library before it])
function(keel_library target)
    cmake_parse_arguments(arg "" "NAME;ALIAS;ABOUT;USES" "" ${ARGN})
    add_library(${target} STATIC)
    keel_fill(${target} "${arg_USES};m")
    # As gcc does unasked: a public function is not inlined, since the loader may choose another's.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-fsemantic-interposition>)
    set(archives ${target})
    if(arg_USES)
        get_target_property(below ${arg_USES} KEEL_ARCHIVES)
        list(APPEND archives ${below})
    endif()
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${arg_NAME} KEEL_ALIAS ${arg_ALIAS}
                          KEEL_ABOUT "${arg_ABOUT}" KEEL_ARCHIVES "${archives}")
    set_property(DIRECTORY APPEND PROPERTY keel_libraries ${target})
    keel_shared_library(${target} ${arg_NAME} "${archives}")
    keel_public_target(${target} ${arg_ALIAS} "${archives}" "${arg_USES}")
endfunction()

# For a library that has no pkg-config file, and a header of its own name.
function(keel_link_by_name target name)
    find_library(keel_${name}_library ${name} REQUIRED)
    find_path(keel_${name}_headers ${name}.h REQUIRED)
    target_link_libraries(${target} PRIVATE ${keel_${name}_library})
    target_include_directories(${target} SYSTEM PRIVATE ${keel_${name}_headers})
    set_property(DIRECTORY APPEND PROPERTY ${target}_flags -l${name})
    set_property(DIRECTORY APPEND PROPERTY ${target}_plain_libraries ${name})
endfunction()
