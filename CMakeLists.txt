cmake_minimum_required(VERSION 3.22)
project(Keel VERSION 0.1.0 LANGUAGES C)

option(KEEL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KEEL_BENCH "Build the benchmarks, which need OGRE" OFF)
option(KEEL_WERROR "Treat warnings in Keel's source as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
find_package(PkgConfig REQUIRED)
include(cmake/embed.cmake)
include(cmake/rooms.cmake)

# The rooms, in order: each may include only those above it.
keel_room(keel-core base PACKAGES libuv)
keel_room(keel-core reflect)
keel_room(keel-core vfs PACKAGES libzip libdeflate)
keel_room(keel-core scope)
keel_room(keel-core expr)
keel_room(keel-core config PACKAGES yaml-0.1)
keel_room(keel-core snapshot PACKAGES libdeflate)
keel_room(keel-core wire)
keel_room(keel-core loop)

keel_room(keel-engine asset PACKAGES sdl2 SDL2_image cglm)
keel_room(keel-engine draw)
keel_room(keel-engine scene PACKAGES cglm)
keel_room(keel-engine platform PACKAGES epoxy)
keel_room(keel-engine render)
keel_room(keel-engine kit PACKAGES ode)
keel_room(keel-engine app PACKAGES jansson)

keel_room(keel-import import PACKAGES assimp expat jansson zlib)

keel_room(keel-cli cli)
keel_room(keel-player player)

keel_library(keel-core NAME keel-core ALIAS core USES m)
keel_library(keel-engine NAME keel ALIAS keel USES keel-core)
keel_library(keel-import NAME keel-import ALIAS import USES keel-engine)
find_package(meshoptimizer REQUIRED) # It has no pkg-config file.
target_link_libraries(keel-import PRIVATE meshoptimizer::meshoptimizer)
keel_program(keel-cli NAME keel USES keel-import)
keel_export_api(keel-cli)
include(cmake/player.cmake)
keel_embed(keel-engine src/render/gl/*.glsl)
keel_embed_table(keel-engine app/public_headers include keel/*.h keel/kit/*.h)
keel_embed_table(keel-cli cli/starter examples/coins .clangd .gitignore .vscode/* CMakeLists.txt
                 main.c keel.yaml config/* src/*)
set_property(SOURCE src/cli/new.c PROPERTY COMPILE_DEFINITIONS KEEL_SOURCE="${PROJECT_SOURCE_DIR}")

if(KEEL_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(KEEL_BENCH)
    add_subdirectory(bench)
endif()
