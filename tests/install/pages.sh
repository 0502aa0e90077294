#!/usr/bin/env bash
# The man page and the completion.
# shellcheck source=tests/install/common.sh
. "${here:?}/common.sh"

commands() { "$keel" --help | awk '/^  / { print $1 }'; }
options_of() { "$keel" "$1" --help | awk '/^  -/ { print $1 }'; }

# What is offered for the last of these words after `keel`.
offered() {
    # shellcheck disable=SC1091
    . "$prefix/share/bash-completion/completions/keel"
    COMP_WORDS=(keel "$@") COMP_CWORD=$#
    _keel
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | paste -s -d ,
}

test_the_man_page_has_every_line_of_the_help() {
    local page command line
    page=$(groff -man -ww -Tascii -P-cbou -rLL=999n "$prefix/share/man/man1/keel.1" 2>warnings |
        tr -s '\n ' '  ')
    is_empty "$(<warnings)"
    set +x
    for command in $(commands); do
        while read -r line; do
            has "$page" "${line#usage: }" || { echo "It lacks: $line" && false; }
        done < <("$keel" "$command" --help | tr -s ' ')
    done
}

test_every_command_and_option_is_completed() {
    local command
    for command in $(commands); do
        has ",$(offered '')," ",$command,"
        [[ $(offered "$command" -) == "$( (options_of "$command" && echo --help) | LC_ALL=C sort |
            paste -s -d ,)" ]]
    done
}

test_words_and_values_are_completed_by_their_sort() {
    mkdir 'a game'
    touch a.zip a.glb
    [[ $(offered re) == refs,rename ]]
    [[ $(offered help ru) == run ]]
    [[ $(offered new a) == 'a game' ]]
    [[ $(offered run a) == 'a game,a.zip' ]]
    [[ $(offered run --headless --set x = 1 a) == 'a game,a.zip' ]]
    [[ $(offered convert a.glb a) == 'a game,a.glb,a.zip' ]]
    [[ $(offered run --input a.g) == a.glb ]]
    [[ $(offered run --renderer g) == gl,gles ]]
    [[ $(offered run --renderer = n) == null ]]
    [[ $(offered check . '') == --help,--json ]]
    is_empty "$(offered run --frames '')"
    is_empty "$(offered show . a)"
}
