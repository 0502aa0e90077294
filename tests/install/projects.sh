#!/usr/bin/env bash
# Projects that use the installed libraries.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

configure() { cmake -S "$here/outside" -B build -DCMAKE_PREFIX_PATH="$prefix" "$@"; }

# compile 'PKG-CONFIG WORDS' WORDS...: pkg-config escapes spaces, for a shell to read.
compile() {
    local flags
    # shellcheck disable=SC2086
    eval "flags=($(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs $1))"
    cc "${@:2}" "${flags[@]}"
}

compile_play() { compile "$1" -o play "$here/outside/play.c" "$ducks"/src/*.c "${@:2}"; }

test_find_package_gives_shared_libraries_that_need_no_other_package() {
    PKG_CONFIG_LIBDIR=$PWD configure -DPARTS='core;keel;import'
    cmake --build build
    has "$(needed_by build/play)" libkeel-import.so
    build/sum
    plays_as_the_command build/play
    swaps_code build/live
}

test_find_package_gives_static_libraries() {
    configure -DPARTS=static
    cmake --build build
    lacks "$(needed_by build/sum; needed_by build/play; needed_by build/live)" keel
    build/sum
    plays_as_the_command build/play
    swaps_code build/live
}

test_find_package_needs_only_what_the_components_do_and_names_what_is_missing() {
    keep_only_cores_packages
    configure -DPARTS='core;static'
    cmake --build build
    build/sum
    refuses 'A static Keel::keel needs pkg-config to find: sdl2' configure -DPARTS='keel;static'
    refuses 'This Keel has no component kore' configure -DPARTS=kore
}

test_pkg_config_gives_shared_libraries() {
    compile keel-core -o sum "$here/outside/sum.c" -Wl,-rpath,"$lib"
    ./sum
    compile keel -o live "$here/outside/live.c" -Wl,-rpath,"$lib"
    swaps_code ./live
    compile_play keel-import -Wl,-rpath,"$lib"
    plays_as_the_command ./play
}

test_pkg_config_gives_static_libraries() {
    compile_play '--static keel-import' -l:libkeel-import.a -l:libkeel.a -l:libkeel-core.a \
        -Wl,--as-needed
    lacks "$(needed_by play)" keel
    plays_as_the_command ./play
}

# Each then has copies of hidden functions in use.
test_shared_libraries_may_be_linked_in_the_wrong_order() {
    compile_play keel-import -Wl,-rpath,"$lib",--no-as-needed -lkeel-core -lkeel
    has "$(needed_by play | head -n 1)" libkeel-core.so
    plays_as_the_command ./play
    compile keel -o live "$here/outside/live.c" -Wl,-rpath,"$lib",--no-as-needed -lkeel-core
    swaps_code ./live
}
