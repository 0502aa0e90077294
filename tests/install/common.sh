#!/usr/bin/env bash
# What the tests share. `run` gives these places.
: "${here:?}" "${checkout:?}" "${repository:?}" "${prefix:?}" "${lib:?}"
keel=$prefix/bin/keel
ducks=$prefix/share/keel/examples/ducks

is_empty() { [[ -z $1 ]]; }
has() { [[ $1 == *"$2"* ]]; }
lacks() { [[ $1 != *"$2"* ]]; }

# refuses TEXT COMMAND...: the command fails, and says that.
refuses() {
    local said
    if said=$("${@:2}" 2>&1); then return 1; fi
    has "$(tr -s '\n ' '  ' <<<"$said")" "$1"
}

needed_by() { readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }

# The program from outside/play.c saves the same bytes as the command, and goes on from its save.
plays_as_the_command() {
    cp -r "$ducks" ducks
    local run=("$keel" run ducks --renderer null --input ducks/stroll.yaml --frames 100)
    "${run[@]}" --save first.save
    "${run[@]}" --load first.save --save second.save
    "$1" ducks ducks/stroll.yaml 100 own.save
    cmp own.save first.save
    "$1" ducks ducks/stroll.yaml 100 own.save first.save
    cmp own.save second.save
    rm -r ducks
}

# The program from outside/live.c takes in new C, and keeps its own timer through the swap.
swaps_code() {
    cp -r "$here/editions" editions
    has "$(timeout 120 "$1" editions)" 'edition 2, and the timer still runs'
}

# Hides every other package from pkg-config.
keep_only_cores_packages() {
    mkdir packages
    local package
    for package in libuv libutf8proc libzip libdeflate yaml-0.1; do
        cp "$(pkg-config --variable pcfiledir $package)/$package.pc" packages
    done
    export PKG_CONFIG_LIBDIR=$PWD/packages
}
