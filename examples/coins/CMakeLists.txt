# Builds the game as a program of its own: cmake -B build && cmake --build build && build/game
cmake_minimum_required(VERSION 3.22)
project(Game LANGUAGES C)

if(NOT TARGET Keel::keel)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE RelWithDebInfo)
    endif()
    # With `static`, the program runs where Keel is not installed.
    find_package(Keel 0.1 REQUIRED COMPONENTS import static
                 HINTS "${PROJECT_SOURCE_DIR}/../../build")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_executable(game main.c ${sources})
target_include_directories(game PRIVATE src)
target_compile_features(game PRIVATE c_std_17)
target_compile_options(game PRIVATE -Wall -ffp-contract=off)

# Keel::import reads glTF, OBJ, FBX and Collada. A game with none of them needs only Keel::keel.
target_link_libraries(game PRIVATE Keel::import)
