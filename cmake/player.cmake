# What `keel pack --app` links a game with. It finds these files in keel/ among the libraries.
file(GLOB play_sources CONFIGURE_DEPENDS src/cli/play/*.c)
add_library(keel-player STATIC src/cli/call.c src/cli/files.c src/cli/progress.c src/cli/stopper.c
                               ${play_sources})
set_target_properties(keel-player PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/keel)
keel_fill(keel-player keel-engine)
add_dependencies(keel-cli keel-player)

# The compiler's words for the system libraries, and for any sanitizers that Keel was built with.
get_property(core_flags DIRECTORY PROPERTY keel-core_flags)
get_property(engine_flags DIRECTORY PROPERTY keel-engine_flags)
string(REGEX MATCHALL "-fsanitize=[^ ]+|--coverage" player_flags "${CMAKE_C_FLAGS}")
list(APPEND player_flags ${engine_flags} ${core_flags} -lm)
list(JOIN player_flags " " player_flags)
file(CONFIGURE OUTPUT lib/keel/player.flags CONTENT "${player_flags}\n")

# With nothing exported, a game's `connect` or `step` is not taken for the C library's.
file(CONFIGURE OUTPUT lib/keel/player.map CONTENT "{ local: *; };\n")
