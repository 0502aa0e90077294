# What `keel pack --app` links a game with. It finds these files in ../lib from the command.
file(GLOB play_sources CONFIGURE_DEPENDS src/cli/play/*.c)
add_library(keel-player STATIC src/cli/call.c src/cli/files.c src/cli/progress.c src/cli/stopper.c
                               ${play_sources})
set_target_properties(keel-player PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
keel_fill(keel-player keel-engine)
add_dependencies(keel-cli keel-player)

# The compiler's words for the system libraries, and for any sanitizers that Keel was built with.
get_property(core_packages DIRECTORY PROPERTY keel-core_packages)
get_property(engine_packages DIRECTORY PROPERTY keel-engine_packages)
string(REGEX MATCHALL "-fsanitize=[^ ]+|--coverage" player_flags "${CMAKE_C_FLAGS}")
foreach(package IN LISTS engine_packages core_packages)
    string(REPLACE "PkgConfig::" "" package ${package})
    list(APPEND player_flags ${${package}_LDFLAGS})
endforeach()
list(JOIN player_flags " " player_flags)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lib/keel-player.flags CONTENT "${player_flags} -lm\n")

# With nothing exported, a game's `connect` or `step` is not taken for the C library's.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/lib/keel-player.map CONTENT "{ local: *; };\n")
