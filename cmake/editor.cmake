# The editor's library, which only the command and the tests link.
add_library(keel-editor STATIC)
add_library(Keel::editor ALIAS keel-editor)
keel_fill(keel-editor keel-import)
keel_link_by_name(keel-editor civetweb)

# The page goes into the library, as a table of its files.
set(page ${PROJECT_SOURCE_DIR}/src/editor/page)
set(table ${PROJECT_BINARY_DIR}/embedded/editor_page.c)
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS ${page}/*.html ${page}/*.js ${page}/*.css
                                               ${page}/*.svg)
add_custom_command(OUTPUT ${table} VERBATIM COMMENT "Embedding the editor's page"
    COMMAND ${CMAKE_COMMAND} "-DFOLDER=${page}" "-DFILES=${page_files}" "-DTABLE=${table}"
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
    DEPENDS ${page_files} cmake/embed_page.cmake)
target_sources(keel-editor PRIVATE ${table})
