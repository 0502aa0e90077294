#!/usr/bin/env bash
# What `make` has built in the checkout.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

test_a_new_game_builds_against_the_build_tree() {
    "$checkout/build/bin/keel" new game
    cmake -S game -B game/build
    cmake --build game/build
    refuses display game/build/game game
}

test_make_install_heeds_prefix_and_destdir() {
    make -C "$checkout" install DESTDIR="$PWD/a stage" PREFIX=/opt/keel
    [[ $(echo 'a stage'/*/*) == 'a stage/opt/keel' ]]
    'a stage/opt/keel/bin/keel' --version
    is_empty "$(grep -rIlF "$checkout" 'a stage')"
}

test_the_deb_names_its_needs_and_its_contents_work() {
    cpack --config "$checkout/build/CPackConfig.cmake" -B .
    local depends need
    depends=$(dpkg-deb --field keel_*.deb Depends)
    for need in gcc libuv1 libassimp5 libsdl2-dev libgl1-mesa-dri; do has "$depends" $need; done
    dpkg-deb --extract keel_*.deb root
    [[ -s root/usr/share/doc/keel/copyright && -s root/usr/share/man/man1/keel.1.gz ]]

    # Its files are stripped, and must still have the names that saved games use.
    keel=$PWD/root/usr/bin/keel
    cmake -S "$here/outside" -B build -DCMAKE_PREFIX_PATH="$PWD/root/usr"
    cmake --build build --target play
    plays_as_the_command build/play
    cp -r "$ducks" ducks
    "$keel" pack ducks --app players
    players/game --renderer null --input ducks/stroll.yaml --frames 100 --save own.save
    cmp own.save first.save
}
