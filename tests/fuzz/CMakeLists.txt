# Each NAME_fuzz.c is a libFuzzer program under the fuzz preset, and otherwise a test that replays
# known inputs. This folder's other .c files are their helpers.
file(GLOB helpers CONFIGURE_DEPENDS *.c support/fuzz.c)
list(FILTER helpers EXCLUDE REGEX "_fuzz\\.c$")
add_library(fuzz-helpers STATIC ${helpers})
target_link_libraries(fuzz-helpers PUBLIC keel-test-support)

# Blurring a sky reads nothing of an input, and takes seconds when each comparison is traced.
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/asset/panorama.c TARGET_DIRECTORY keel-engine
                 APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
endif()

file(GLOB programs CONFIGURE_DEPENDS *_fuzz.c)
foreach(program IN LISTS programs)
    get_filename_component(target ${program} NAME_WE)
    string(REGEX REPLACE "_fuzz$" "" name ${target})
    add_executable(${target} ${program} support/libfuzzer.c)
    target_link_libraries(${target} PRIVATE fuzz-helpers)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(${target} PRIVATE support/replay.c)
        target_compile_definitions(${target} PRIVATE FUZZ_NAME="${name}")
        add_test(NAME fuzz/${name} COMMAND ${target})
        set_tests_properties(fuzz/${name} PROPERTIES TIMEOUT 600)
    endif()
endforeach()

# These make their seeds with the writers that the formats' own tests use.
target_sources(ogre_fuzz PRIVATE ../ogre/fixture.c)
target_sources(clyde_fuzz PRIVATE ../clyde/fixture.c)
