# Fails if one of FILES, which belong to ROOM, includes a header of a room that is not in ALLOWED.
# A plug-in, which is a folder of the room `kit`, may include only public headers, its own, and
# base's plain utilities.
cmake_minimum_required(VERSION 3.22)
foreach(file IN LISTS FILES)
    file(STRINGS ${file} lines REGEX "^#include (<keel/|\")")
    foreach(line IN LISTS lines)
        string(REGEX MATCH "(<keel/|\")([a-z_]*)" found "${line}")
        if(ROOM STREQUAL "kit")
            string(REGEX REPLACE ".*/src/(kit/[^/]+/).*" "\\1" own "${file}")
            set(may "<keel/[a-z_/]+|\"${own}[a-z0-9_/]+|\"base/(array|map|memory|text)")
            if(NOT line MATCHES "^#include (${may})\\.h")
                message(FATAL_ERROR "${file}: ${line}\nA plug-in may use only <keel/*.h>, ${own} "
                                    "and base's array.h, map.h, memory.h and text.h")
            endif()
        elseif(NOT CMAKE_MATCH_2 IN_LIST ALLOWED)
            message(FATAL_ERROR "${file}: ${line}\nThe room ${ROOM} may use only: ${ALLOWED}")
        endif()
    endforeach()
endforeach()
file(WRITE ${STAMP} "")
