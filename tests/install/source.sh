#!/usr/bin/env bash
# Other ways to build Keel's source.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

test_fetch_content_builds_all_with_clang_and_leaves_the_parent_alone() {
    CC=clang CXX=clang++ cmake -S "$here/outside" -B build -DREPOSITORY="file://$repository" \
        -DKEEL_WERROR=ON
    cmake --build build
    [[ ! -e build/_deps/keel-build/bin/keel ]]
    build/sum
    plays_as_the_command build/play
    swaps_code build/live
    lacks "$(ninja -C build -t commands play | grep -e '-c .*/outside/play.c')" SDL
    grep -x 'CMAKE_BUILD_TYPE:STRING=' build/CMakeCache.txt
    has "$(ctest --test-dir build --show-only)" 'Total Tests: 0'
    cmake --install build --prefix installed
    [[ ! -e installed ]]

    cmake build -DKEEL_TOOLS=ON -DBUILD_SHARED_LIBS=ON
    cmake --build build --target all keel-cli
    has "$(needed_by build/play)" libkeel-import.so
    plays_as_the_command build/play
}

test_core_builds_and_installs_with_only_its_own_packages() {
    keep_only_cores_packages
    cmake -S "$checkout" -B core -DKEEL_CORE_ONLY=ON -DKEEL_WERROR=ON -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_INSTALL_LIBDIR=lib
    cmake --build core
    cmake --install core --prefix "$PWD/installed"
    is_empty "$(needed_by installed/lib/libkeel-core.so |
        grep -vE '^(lib(uv|utf8proc|zip|deflate|yaml-0|m|c)\.so|ld-)')"
    for header in installed/include/keel/*; do cc -Iinstalled/include -fsyntax-only "$header"; done
    cmake -S "$here/outside" -B build -DCMAKE_PREFIX_PATH="$PWD/installed"
    cmake --build build
    build/sum
    is_empty "$(ldd build/sum | grep -E 'SDL|GL|epoxy|X11')"
}
