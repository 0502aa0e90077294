# The `keel` command.
add_executable(keel-cli)
set_target_properties(keel-cli PROPERTIES OUTPUT_NAME keel)
keel_fill(keel-cli keel-editor)
keel_export_archives(keel-cli keel-engine keel-core)
keel_embed_table(keel-cli cli/starter examples/coins .clangd .gitignore .vscode/* CMakeLists.txt
                 main.c keel.yaml config/* src/*)
keel_embed_table(keel-cli cli/licence . LICENSE)

# It finds its libraries from its own place, so that an installed Keel can be moved.
include(GNUInstallDirs)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE src/cli/library_folder.c PROPERTY
             COMPILE_DEFINITIONS KEEL_BIN_TO_LIB="${bin_to_lib}")
