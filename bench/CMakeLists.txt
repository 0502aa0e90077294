# Each .c file here is one benchmark. peers/ holds the programs that Keel is compared with.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)

file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_executable(bench-${name} ${program})
    set_target_properties(bench-${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(bench-${name} PRIVATE keel-import)
    keel_source_flags(bench-${name})
    target_compile_definitions(bench-${name} PRIVATE KEEL_CHECKOUT="${PROJECT_SOURCE_DIR}")
endforeach()
target_sources(bench-foxes PRIVATE foxes/export.c foxes/worm.c)
set(foxes_model ${PROJECT_BINARY_DIR}/foxes.kmesh)
add_custom_command(TARGET bench-foxes POST_BUILD COMMAND bench-foxes --export ${foxes_model})
target_link_libraries(bench-editor PRIVATE Keel::editor)
target_sources(bench-untidy PRIVATE untidy/project.c)

target_compile_definitions(bench-live PRIVATE KEEL_COMMAND="$<TARGET_FILE:keel-cli>")
add_dependencies(bench-live keel-cli)
target_compile_definitions(bench-scaling PRIVATE KEEL_COMMAND="$<TARGET_FILE:keel-cli>")
target_link_libraries(bench-scaling PRIVATE Keel::editor)
add_dependencies(bench-scaling keel-cli)

pkg_check_modules(zip_peers REQUIRED IMPORTED_TARGET physfs zziplib)
target_link_libraries(bench-zip PRIVATE PkgConfig::zip_peers)

pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)
target_link_libraries(bench-expression PRIVATE PkgConfig::luajit)

pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
add_executable(bench-alike race/alike.c)
set_target_properties(bench-alike PROPERTIES OUTPUT_NAME alike)
target_link_libraries(bench-alike PRIVATE PkgConfig::png m)
keel_source_flags(bench-alike)

# The peers get every advantage that the compiler can give, so they need AVX2 and FMA.
if(KEEL_HAS_AVX2_KERNELS)
    enable_language(CXX)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/peers)
    pkg_check_modules(floor REQUIRED IMPORTED_TARGET egl opengl cglm libpng)
    pkg_check_modules(ogre REQUIRED IMPORTED_TARGET OGRE gl libpng)
    pkg_get_variable(ogre_plugins OGRE plugindir)

    add_executable(swarm_floor peers/swarm_floor.c)
    target_link_libraries(swarm_floor PRIVATE PkgConfig::floor m)

    add_executable(swarm_ogre peers/swarm_ogre.cpp)
    target_link_libraries(swarm_ogre PRIVATE PkgConfig::ogre)
    set_target_properties(swarm_ogre PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_compile_definitions(swarm_ogre PRIVATE OGRE_PLUGINS="${ogre_plugins}")

    add_executable(untidy_ogre peers/untidy_ogre.cpp)
    target_link_libraries(untidy_ogre PRIVATE PkgConfig::ogre)
    set_target_properties(untidy_ogre PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_compile_definitions(untidy_ogre PRIVATE OGRE_PLUGINS="${ogre_plugins}")

    add_executable(foxes_ogre peers/foxes_ogre.cpp)
    target_link_libraries(foxes_ogre PRIVATE PkgConfig::ogre)
    set_target_properties(foxes_ogre PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_include_directories(foxes_ogre PRIVATE ../include ../src)
    target_compile_definitions(foxes_ogre PRIVATE OGRE_PLUGINS="${ogre_plugins}"
                                                  FOXES_MODEL="${foxes_model}")

    add_executable(mesh_ogre peers/mesh_ogre.cpp)
    target_link_libraries(mesh_ogre PRIVATE PkgConfig::ogre)
    set_target_properties(mesh_ogre PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    add_dependencies(bench-mesh mesh_ogre)

    foreach(peer foxes_ogre swarm_floor swarm_ogre untidy_ogre mesh_ogre)
        target_compile_options(${peer} PRIVATE -O3 -mavx2 -mfma -Wall -Wextra
                                               $<$<BOOL:${KEEL_WERROR}>:-Werror>)
    endforeach()
endif()
