# Each tests/<folder>/*_test.c is one cmocka program. A folder's other .c files are its helpers.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(keel-test-support STATIC ${support})
target_include_directories(keel-test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(keel-test-support PUBLIC Keel::editor PkgConfig::cmocka)
target_compile_options(keel-test-support PUBLIC -Wall -Wextra -ffp-contract=off
    $<$<BOOL:${KEEL_WERROR}>:-Werror>)
target_compile_definitions(keel-test-support PUBLIC _GNU_SOURCE
    KEEL_COMMAND="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/keel" KEEL_CHECKOUT="${PROJECT_SOURCE_DIR}")

file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(program IN LISTS programs)
    get_filename_component(folder ${program} DIRECTORY)
    get_filename_component(name ${program} NAME_WE)
    if(NOT folder IN_LIST folders)
        list(APPEND folders ${folder})
        file(GLOB helpers CONFIGURE_DEPENDS ${folder}/*.c)
        list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
        add_library(${folder}-helpers INTERFACE)
        target_link_libraries(${folder}-helpers INTERFACE keel-test-support)
        if(helpers)
            add_library(${folder}-helper-code STATIC ${helpers})
            target_link_libraries(${folder}-helper-code PUBLIC keel-test-support)
            target_link_libraries(${folder}-helpers INTERFACE ${folder}-helper-code)
        endif()
    endif()
    add_executable(${folder}-${name} ${program})
    target_link_libraries(${folder}-${name} PRIVATE ${folder}-helpers)
    set_target_properties(${folder}-${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${folder}/${name} COMMAND ${folder}-${name})
    set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 600)
endforeach()

add_subdirectory(fuzz)

# The example that stands on keel-core alone is built by its own CMakeLists.txt, and run by a test.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/core-only core-only)
set_target_properties(armoury PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(armoury PRIVATE -Wall -Wextra $<$<BOOL:${KEEL_WERROR}>:-Werror>)
target_compile_definitions(config-core_only_test PRIVATE ARMOURY="$<TARGET_FILE:armoury>")
add_dependencies(config-core_only_test armoury)

target_link_options(app-allocation_test PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)

# The game that `keel new` copies is built by its own CMakeLists.txt too. The games that `keel`
# compiles for the tests get the flags of this build, and so its sanitizers.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/coins coins)
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_definitions(game-helper-code PUBLIC GAME_PROGRAM="$<TARGET_FILE:game>"
    GAME_COMPILER="${CMAKE_C_COMPILER}" GAME_FLAGS="${CMAKE_C_FLAGS}")
add_dependencies(game-new_test game)

# This test counts the library's allocations.
target_link_options(wire-allocation_test PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)

target_sources(app-mounts_test PRIVATE vfs/zip_writer.c)
target_sources(editor-disk_test PRIVATE vfs/zip_writer.c)
target_sources(scene-culling_test PRIVATE animation/arm.c)
target_sources(render-agreement_test PRIVATE animation/arm.c)

# The test of shared archives stands on base and vfs alone.
file(GLOB shared_by_threads CONFIGURE_DEPENDS ../src/base/*.c ../src/vfs/*.c)
add_executable(threads_test EXCLUDE_FROM_ALL vfs/threads_test.c vfs/zip_writer.c support/test.c
                                             ${shared_by_threads})
target_include_directories(threads_test PRIVATE . ../src ../include)
target_compile_definitions(threads_test PRIVATE _GNU_SOURCE)
target_link_libraries(threads_test PRIVATE PkgConfig::keel_base PkgConfig::keel_vfs
                                           PkgConfig::cmocka m)
set_target_properties(threads_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                                              EXPORT_COMPILE_COMMANDS OFF)

target_link_libraries(simulation-helpers INTERFACE game-helper-code)
target_link_libraries(replay-helpers INTERFACE game-helper-code)

# The manual's samples are compiled as those games are, and one page needs Clyde's files.
target_link_libraries(docs-helper-code PUBLIC game-helper-code)
target_link_libraries(docs-samples_test PRIVATE clyde-helper-code)
add_dependencies(docs-samples_test keel-all)

# The bot that writes the scripts for examples/ducks has the game's C linked in.
file(GLOB ducks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/ducks/src/*.c)
target_sources(ducks-helper-code PRIVATE ${ducks})
target_link_libraries(ducks-helpers INTERFACE game-helper-code)

# The soak loads the game's C, as `keel run` does.
target_link_libraries(soak-helper-code PUBLIC game-helper-code)
keel_export_api(soak-flat_test)

# These tests preload a library into `keel`, which makes its writes go wrong.
add_library(durability-faults MODULE durability/shim/faults.c)
target_include_directories(durability-faults PRIVATE .)
target_compile_definitions(durability-faults PRIVATE _GNU_SOURCE)
target_link_libraries(durability-helper-code PUBLIC game-helper-code)
target_compile_definitions(durability-helper-code PRIVATE
                           FAULTS_SHIM="$<TARGET_FILE:durability-faults>")
add_dependencies(durability-helper-code durability-faults)
