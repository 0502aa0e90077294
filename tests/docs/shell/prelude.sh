#!/usr/bin/env bash
# Bash reads this before each command of a page or its context. terminal.c gives it STATE, CHECKOUT
# and REAL_KEEL, and the compiler and flags of this build.
set -e -o pipefail
exec 2>&1
unset BASH_ENV XDG_DATA_HOME XDG_CACHE_HOME MAKEFLAGS

shell_files=$CHECKOUT/tests/docs/shell
build=${REAL_KEEL%/bin/keel}
export HOME=$STATE SAMPLE=$STATE/sample PATH=$shell_files:$PATH CPATH=$shell_files LC_ALL=C.UTF-8
export CMAKE_PREFIX_PATH=$build CMAKE_GENERATOR=Ninja
# A callback has the parameters that its type gives it, whether it needs them or not.
export CFLAGS="${CFLAGS:-} -Wall -Wextra -Werror -Wno-unused-parameter"

# shellcheck source=/dev/null
. "$STATE/exports"
cd "$(cat "$STATE/directory")"
leave() {
    export -p >"$STATE/exports"
    printf %s "$PWD" >"$STATE/directory"
    for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
    wait
}
trap leave EXIT

make() { command make --dry-run -C "$CHECKOUT" "$@" >/dev/null; }

# silently COMMAND...: it must succeed, and say nothing.
silently() {
    local said status=0
    said=$("$@" 2>&1) || status=$?
    printf %s "$said"
    [ "$status" = 0 ] && [ -z "$said" ]
}

# await TEXT FILE: until the job in the background has written that, unless it ends first.
await() {
    until grep -qs "$1" "$2"; do
        kill -0 $!
        sleep 0.05
    done
}

# play PROJECT [OPTION]...: checks and runs it, with an empty scene if it has none.
play() {
    local spare=$1/config/spare-scene.yaml
    mkdir -p "$1/config"
    grep -rqs '^scene:' "$1/config" || echo 'scene: {Main: {}}' >"$spare"
    silently keel check "$1"
    silently keel run "$@" --renderer null --frames 30
    rm -f "$spare"
}

cc_with_keel() {
    local flags
    read -ra flags <<<"$CFLAGS"
    "$CC" -std=gnu17 -I"$CHECKOUT/include" "${flags[@]}" "$@"
}

# compile FILE: for functions that nothing calls.
compile() { cc_with_keel -Wno-unused-function -c "$1" -o /dev/null; }

# program FILE: links it with any game in src/, as ./program, and runs it.
program() {
    local game=()
    [ ! -d src ] || game=(src/*.c)
    cc_with_keel "$1" "${game[@]}" -o program -L"$build/lib" -Wl,-rpath,"$build/lib" -lkeel-import -lm
    ./program
}

# Lets the rest of the page open windows. Mesa leaks as it closes one.
open_display() { export DISPLAY=$TEST_DISPLAY LSAN_OPTIONS=detect_leaks=0; }

# checkout [EXAMPLE]...: makes this folder look like a built checkout, with those examples.
checkout() {
    mkdir -p build/bin examples
    ln -sf "$shell_files/keel" build/bin/keel
    for example; do cp -r "$CHECKOUT/examples/$example" examples; done
}

# table_items PAGE HEADING: the first piece of code in each row of the tables under that heading.
table_items() { sed -n "/^## $2\$/,/^#/s/^| \`\([^\`]*\)\`.*/\1/p" "$CHECKOUT/docs/$1"; }

# example NAME: makes this folder a copy of that project.
example() { cp -r "$CHECKOUT/examples/$1/." .; }

# assets PATH...: makes a small file of each one's type. Models have rig.gltf's clips and bones.
assets() {
    for path; do
        mkdir -p "$(dirname "$path")"
        case $path in
        *.png) cp "$CHECKOUT/examples/harbour/textures/plain.png" "$path" ;;
        *.hdr) printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\nzzz\201zzz\201' >"$path" ;;
        *.ogg) cp "$CHECKOUT/tests/sound/samples/short.ogg" "$path" ;;
        *.wav) printf 'RIFF(\0\0\0WAVEfmt \20\0\0\0\1\0\1\0@\37\0\0@\37\0\0\1\0\10\0data\4\0\0\0beep' >"$path" ;;
        *.ttf) cp "$(sed -n 's/^KEEL_FONT:FILEPATH=//p' "$build/CMakeCache.txt")" "$path" ;;
        *.zip) env -C "$CHECKOUT/tests/sound" cmake -E tar cf "$PWD/$path" --format=zip samples ;;
        *) keel convert "$shell_files/rig.gltf" "$path" >/dev/null ;;
        esac
    done
}
