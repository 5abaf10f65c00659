#!/usr/bin/env bash
# Author:  Clocksolitaire maintainers
# Date:    2026-12-25
# Project: Project 1: Clock Solitaire
# Program: proj1_script.sh
# Purpose: Builds the programs, plays batches of Clock Solitaire and prints each batch's statistics.
#
# It must run in bash 3.2, and stand alone in a package's bin/.
set -euo pipefail
unset CDPATH

readonly MAX_SIZE=1000000
readonly MAX_SEED=18446744073709551615
# In DIR: the checksum, length and name of each file that the last run made.
readonly RECORD=.proj1_files

usage() {
    cat <<'END'
Play batches of Clock Solitaire and print each one's mean and standard deviation

Usage: proj1_script.sh [--seed S] [--out DIR] [--population] [SIZE...]

  SIZE          Games in a batch, up to 1e6 [default: 5 100 1000]
  --seed S      The seed of all the games [default: a fresh one]
  --out DIR     Where to write SIZE.txt, in place of the last run's [default: results]
  --population  Give the population deviation (n), not the sample one (n - 1)

With BIN_DIR set, the programs there are used and nothing is built.

Examples:
  proj1_script.sh
  proj1_script.sh --seed 1 100 100 100
END
}

# Prints a line with any control codes in the user's text made harmless.
say() { printf '%s\n' "${1//[[:cntrl:]]/?}"; }
fail() { say "Error: $1" >&2; exit "${2:-1}"; }

# Sets $whole from 1000, 1_000, 1e3 or 1.5e3. It stays text, since a seed may not fit the shell's integers.
parse_whole() {
    local pattern='^([0-9]+)((\.([0-9]+))?[eE]\+?([0-9]{1,2}))?$' zeros
    [[ ${1//_/} =~ $pattern ]] || return 1
    whole=${BASH_REMATCH[1]}${BASH_REMATCH[4]}
    zeros=$((10#${BASH_REMATCH[5]:-0} - ${#BASH_REMATCH[4]}))
    ((zeros >= 0)) || return 1
    for (( ; zeros > 0; zeros--)); do whole+=0; done
    while [[ $whole == 0?* ]]; do whole=${whole#0}; done
}

at_most() { ((${#1} < ${#2})) || { ((${#1} == ${#2})) && [[ ! $1 > $2 ]]; }; }

parse_arguments() {
    seed='' out=results population='' sizes=()
    while (($#)); do
        case $1 in
            -h | --help) usage; exit ;;
            --population) population=$1 ;;
            --seed=* | --out=*) set -- "${1%%=*}" "${1#*=}" "${@:2}"; continue ;;
            --seed)
                { parse_whole "${2-}" && at_most "$whole" $MAX_SEED; } ||
                    fail "--seed takes a whole number from 0 to $MAX_SEED, not '${2-}'" 2
                seed=$whole
                shift
                ;;
            --out)
                [[ -n ${2-} ]] || fail "--out needs a folder" 2
                out=$2
                shift
                ;;
            -[!0-9]*) fail "unknown option '$1'; try --help" 2 ;;
            *)
                { parse_whole "$1" && [[ $whole != 0 ]]; } ||
                    fail "a size is a whole number from 1 up, not '$1'" 2
                at_most "$whole" $MAX_SIZE ||
                    fail "a batch is limited to $MAX_SIZE games; for more, use clock_solitaire simulate" 2
                sizes+=("$whole")
                ;;
        esac
        shift
    done
    ((${#sizes[@]})) || sizes=(5 100 1000)
    [[ $out != -* ]] || out=./$out
    # Six bytes stay under 2^53, as the programs' own fresh seeds do.
    [[ -n $seed ]] || seed=$((16#$(od -An -N6 -tx1 /dev/urandom | tr -d ' \n')))
}

# Sets $bin to the folder with the programs, building them if this is a checkout.
find_programs() {
    local script=${BASH_SOURCE[0]} link home built program
    while [[ -L $script ]]; do
        link=$(readlink "$script")
        if [[ $link == /* ]]; then script=$link; else script=$(dirname "$script")/$link; fi
    done
    home=$(cd "$(dirname "$script")" && pwd -P)
    if [[ -n ${BIN_DIR-} ]]; then
        bin=$BIN_DIR
    elif [[ -x $home/clock_solitaire ]]; then
        bin=$home
    else
        command -v cargo >/dev/null || fail "cargo is not installed; get Rust from https://rustup.rs"
        # Cargo knows best where it put them.
        built=$(cargo build --release --locked --workspace --bins --manifest-path "$home/../Cargo.toml" \
            --message-format=json-render-diagnostics) || fail "the build failed"
        bin=$(sed -n 's|.*"executable":"\(.*\)/clock_solitaire".*|\1|p' <<<"$built" | sed 's|\\\(.\)|\1|g')
    fi
    for program in clock_solitaire stats; do
        [[ -x $bin/$program ]] || fail "there is no program $program in $bin"
    done
}

# Plays games $1 to $2 and joins their result files, in order, in $joined.
play_batch() {
    local game
    for ((game = $1; game <= $2; game++)); do
        "$bin/clock_solitaire" --seed "$seed" --game "$game" --quiet -o "$scratch/$game" ||
            fail "game $game of seed $seed failed"
    done
    (cd "$scratch" && for ((game = $1; game <= $2; game++)); do echo "$game"; done | xargs cat) \
        >"$joined" || fail "cannot gather the results of games $1 to $2 in $out"
}

# Removes the last run's files, except any that someone has changed since.
clear_last_run() {
    local sum length name pattern='^[0-9]+(-[0-9]+)?\.txt$'
    [[ -f $out/$RECORD ]] || return 0
    while read -r sum length name; do
        if [[ $name =~ $pattern && -f $out/$name && ! -L $out/$name ]] &&
            [[ $(cksum <"$out/$name") == "$sum $length" ]]; then
            rm -f "$out/$name"
        fi
    done <"$out/$RECORD"
    rm -f "$out/$RECORD"
}

# Makes $joined the file named $1 in DIR. Anything already there is not ours, and is kept.
publish() {
    local kept=$out/$1
    while [[ -e $kept || -L $kept ]]; do kept+=.bak; done
    if [[ $kept != "$out/$1" ]]; then
        mv "$out/$1" "$kept" || return
        say "Note: this script did not write $out/$1 as it stood, so it is kept as $kept" >&2
    fi
    echo "$(cksum <"$joined") $1" >>"$out/$RECORD" && mv "$joined" "$out/$1"
}

main() {
    local first=1 last size name copy used=' ' odds
    parse_arguments "$@"
    find_programs
    { mkdir -p "$out" 2>/dev/null && [[ -w $out ]]; } || fail "cannot write in $out; choose another --out"

    scratch='' joined=$out/.partial-$$
    trap 'rm -rf ${scratch:+"$scratch"} "$joined"' EXIT
    trap 'exit 130' INT
    trap 'exit 143' TERM
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/proj1.XXXXXX") || fail "cannot make a scratch folder; set TMPDIR"

    say "Clock Solitaire, seed $seed" 2>/dev/null || fail "cannot write to stdout"
    for size in "${sizes[@]}"; do
        last=$((first + size - 1)) name=$size.txt copy=1
        while [[ $used == *" $name "* ]]; do name=$size-$((++copy)).txt; done
        used+="$name "
        play_batch "$first" "$last"
        ((first > 1)) || clear_last_run
        publish "$name" || fail "cannot write $out/$name"
        echo
        say "Cards left face down in games $first-$last ($out/$name)"
        "$bin/stats" ${population:+"$population"} "$out/$name" || fail "stats failed on $out/$name"
        first=$((last + 1))
    done

    odds=$("$bin/clock_solitaire" odds) || fail "clock_solitaire odds failed"
    printf '\nExact, over all deals\n'
    grep -E '^(Mean|Standard deviation):' <<<"$odds"
    printf '\nReplay any game: clock_solitaire --seed %s --game I\n' "$seed"
}

main "$@"
