cmake_minimum_required(VERSION 3.22)
project(Armoury LANGUAGES C)

# In a game of your own, this is the path of its copy of Keel.
if(NOT TARGET Keel::core)
    add_subdirectory(../.. keel EXCLUDE_FROM_ALL)
endif()

add_executable(armoury main.c)
target_compile_features(armoury PRIVATE c_std_17)
target_link_libraries(armoury PRIVATE Keel::core)
