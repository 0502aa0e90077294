cmake_minimum_required(VERSION 3.22)
project(Armoury LANGUAGES C)

# The hint finds the Keel that `make` built. An installed one needs none.
if(NOT TARGET Keel::core)
    find_package(Keel 0.1 REQUIRED COMPONENTS core HINTS "${PROJECT_SOURCE_DIR}/../../build")
endif()

add_executable(armoury main.c)
target_compile_features(armoury PRIVATE c_std_17)
target_link_libraries(armoury PRIVATE Keel::core)
