#!/usr/bin/env bash
# The installed headers, and what the libraries export.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

headers() { find "$prefix/include" -name '*.h' -printf '%P\n' | sort; }

# declared HEADER...: the functions that they leave to a library.
declared() {
    printf '#include <%s>\n' "$@" |
        gcc -I"$prefix/include" -x c -fsyntax-only -aux-info declarations -
    sed -n 's|^/\* .*/include/keel/.* \*/ extern [^(]*[ *]\(\w\+\) (.*|\1|p' declarations |
        grep -vx keel_game | sort -u
}

exported() { nm --dynamic --defined-only --format=just-symbols "$lib/$1" | sort; }

test_each_header_compiles_alone_as_c_and_cpp() {
    local header compiler
    for header in $(headers); do echo "#include <$header>" >"${header//\//-}.in"; done
    for compiler in 'gcc -x c -std=c17' 'clang -x c -std=c17' 'g++ -x c++ -std=c++17' \
        'clang++ -x c++ -std=c++17' 'clang++ -x c++ -std=c++20'; do
        $compiler -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -I"$prefix/include" ./*.in
    done
}

test_each_shared_library_exports_what_its_headers_declare_and_no_more() {
    local all engine
    mapfile -t all < <(headers)
    mapfile -t engine < <(headers | grep -v import)
    diff <(declared "${all[@]}") <(exported libkeel-import.so)
    diff <(declared "${engine[@]}") <(exported libkeel.so)
    diff <(declared keel/{base,reflect,vfs,scope,expr,config,wire,loop}.h) <(exported libkeel-core.so)
    is_empty "$(exported libkeel-import.so | grep -v '^keel_')"
    has "$(exported libkeel-core.so)" keel_release
}

test_no_shared_library_lacks_a_symbol() {
    lacks "$(ldd -r "$lib"/*.so)" undefined
}

test_the_static_libraries_take_only_names_with_the_prefix() {
    [[ $(nm --extern-only --defined-only --format=just-symbols "$lib"/*.a "$lib"/keel/*.a |
        grep -vE '^(keel_|$)|:$') == main ]]
}
