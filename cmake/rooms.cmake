# Turns the folders of src/ into targets, and holds them to their order.

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(KEEL_HAS_AVX2_KERNELS ON)
endif()

# The flags of Keel's own source. Never fusing a multiply with an add gives the same bits on every
# code path.
function(keel_source_flags target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                         PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
        -Wmissing-prototypes -Wno-psabi -ffp-contract=off -fno-math-errno $<$<BOOL:${KEEL_WERROR}>:-Werror>)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE
        $<$<BOOL:${KEEL_HAS_AVX2_KERNELS}>:KEEL_HAS_AVX2_KERNELS>)
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden
                                               POSITION_INDEPENDENT_CODE ON)
endfunction()

# keel_room(TARGET ROOM [PACKAGES pkg-config names...])
function(keel_room target room)
    cmake_parse_arguments(arg "" "" PACKAGES ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${room}/*.c)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS src/${room}/*.h include/keel/${room}.h
                                                 include/keel/${room}/*.h)
    set_property(DIRECTORY APPEND PROPERTY keel_rooms ${room})
    get_property(allowed DIRECTORY PROPERTY keel_rooms)

    set(files ${sources} ${headers})
    set(stamp ${PROJECT_BINARY_DIR}/rooms/${room}.checked)
    add_custom_command(OUTPUT ${stamp} VERBATIM COMMENT "Checking what ${room} includes"
        COMMAND ${CMAKE_COMMAND} "-DROOM=${room}" "-DALLOWED=${allowed}" "-DSTAMP=${stamp}"
                "-DFILES=${files}" -P ${PROJECT_SOURCE_DIR}/cmake/check_room.cmake
        DEPENDS ${sources} ${headers} cmake/check_room.cmake)
    set_property(DIRECTORY APPEND PROPERTY ${target}_sources ${sources} ${stamp})

    if(arg_PACKAGES)
        pkg_check_modules(keel_${room} REQUIRED IMPORTED_TARGET GLOBAL ${arg_PACKAGES})
        set_property(DIRECTORY APPEND PROPERTY ${target}_packages PkgConfig::keel_${room})
        set_property(DIRECTORY APPEND PROPERTY ${target}_modules ${arg_PACKAGES})
        set_property(DIRECTORY APPEND PROPERTY ${target}_flags ${keel_${room}_LDFLAGS})
    endif()
endfunction()

# Gives a target its rooms. Each *_kernels.c is compiled a second time, for AVX2.
function(keel_fill target uses)
    get_property(sources DIRECTORY PROPERTY ${target}_sources)
    get_property(packages DIRECTORY PROPERTY ${target}_packages)
    target_sources(${target} PRIVATE ${sources} ${PROJECT_SOURCE_DIR}/cmake/empty.c)
    target_link_libraries(${target} PUBLIC ${uses} ${packages})
    keel_source_flags(${target})
    set(mark "SHELL:-include \"${PROJECT_SOURCE_DIR}/cmake/engine_mark.h\"")
    target_compile_options(${target} PRIVATE ${mark})

    list(FILTER sources INCLUDE REGEX "_kernels\\.c$")
    if(sources AND KEEL_HAS_AVX2_KERNELS)
        add_library(${target}-avx2 OBJECT ${sources})
        keel_source_flags(${target}-avx2)
        target_link_libraries(${target}-avx2 PRIVATE ${packages})
        target_compile_options(${target}-avx2 PRIVATE -mavx2 ${mark})
        target_compile_definitions(${target}-avx2 PRIVATE KEEL_BUILD_AVX2)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}-avx2>)
    endif()
endfunction()
