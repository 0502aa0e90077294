# A project outside Keel. It fetches Keel from REPOSITORY, or else finds its components PARTS.
cmake_minimum_required(VERSION 3.22)
project(Outside LANGUAGES C CXX)
enable_testing()

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Keel GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(Keel)
else()
    find_package(Keel 0.1 REQUIRED ${PARTS})
endif()

add_executable(sum sum.c)
set_source_files_properties(sum.c PROPERTIES LANGUAGE CXX)
target_link_libraries(sum PRIVATE Keel::core)

if(TARGET Keel::import)
    file(GLOB ducks ../../../examples/ducks/src/*.c)
    add_executable(play play.c ${ducks})
    target_compile_options(play PRIVATE -ffp-contract=off)
    target_link_libraries(play PRIVATE Keel::core Keel::keel Keel::import)

    add_executable(live live.c)
    target_link_libraries(live PRIVATE Keel::keel)
    keel_export_api(live)
endif()
