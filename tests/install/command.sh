#!/usr/bin/env bash
# The installed command, with its source gone.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

test_every_part_gives_the_same_version() {
    local version
    version=$(sed -n 's/^#define KEEL_VERSION "\(.*\)"/\1/p' "$prefix/include/keel/base.h")
    [[ $("$keel" --version) == "keel $version" ]]
    [[ $(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --modversion keel) == "$version" ]]
    grep -F "set(PACKAGE_VERSION \"$version\")" "$lib/cmake/Keel/KeelConfigVersion.cmake"
    has "$(readelf --dynamic "$lib/libkeel.so")" "[libkeel.so.${version%.*}]"
}

test_no_text_names_the_source_or_the_first_prefix() {
    is_empty "$(grep -rIlE 'deleted source|first-prefix' "$prefix")"
    is_empty "$(find "$prefix" -xtype l)"
    lacks "$(readelf --dynamic "$keel" "$lib"/*.so)" PATH
}

test_a_new_game_checks_runs_and_ships_through_a_link_to_the_command() {
    ln -s "$keel" keel
    ./keel new 'my game'
    ./keel check 'my game'
    ./keel run 'my game' --headless --size 64x64 --frames 2 --screenshot picture.png
    [[ -s picture.png ]]
    ./keel pack 'my game' --app players
    rm -r 'my game'
    has "$(players/game --renderer null --frames 2 --dump -)" '"player"'
    lacks "$(needed_by players/game)" keel
    has "$(<players/README.txt)" "$(<"$prefix/share/doc/keel/LICENSE")"
}

test_a_new_game_suits_cmake_and_clangd() {
    "$keel" new game
    "$keel" check game
    grep -F 'CompilationDatabase: .keel' game/.clangd
    grep -F -- "-I$(realpath game)/.keel/include" game/.keel/compile_commands.json
    diff -r game/.keel/include "$prefix/include"
    cmake -S game -B game/build
    grep -F "Keel_DIR:PATH=$(realpath "$lib")/cmake/Keel" game/build/CMakeCache.txt
    cmake --build game/build
    lacks "$(needed_by game/build/game)" keel
    refuses display game/build/game game
}

test_the_editor_serves_its_page_and_answers() {
    "$keel" new game
    mkfifo printed
    timeout 120 "$keel" edit game --no-browser >printed &
    local address editor=$!
    # shellcheck disable=SC2064 # The variable is gone by then.
    trap "kill $editor; wait" EXIT
    read -r address <printed
    has "$(curl --fail --noproxy '*' "${address%#*}")" '<title>'
    has "$(curl --fail --noproxy '*' -H "Authorization: Bearer ${address#*token=}" -d '{}' \
        "${address%#*}api/1/state")" '"game"'
}

test_the_examples_are_whole() {
    cp -r "$prefix/share/doc/keel/examples/." .
    for settings in */keel.yaml; do "$keel" check "${settings%/*}"; done
    PATH=$prefix/bin:$PATH cmake -S core-only -B build
    cmake --build build
}
