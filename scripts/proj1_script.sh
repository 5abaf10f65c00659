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
# In DIR, while a run changes the files there.
readonly LOCK=.proj1_lock
# The games' own result files are joined and removed after this many.
readonly AT_ONCE=1000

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

# Sets $whole from what the programs take: 1000, +1_000, 1e3 or 1.50e3. It stays text, since a seed
# may not fit the shell's integers.
parse_whole() {
    local pattern='^\+?([0-9]+)((\.([0-9]+))?[eE]\+?0*([0-9]{1,3}))?$' fraction zeros
    [[ ${1//_/} =~ $pattern ]] || return 1
    fraction=${BASH_REMATCH[4]}
    while [[ $fraction == *0 ]]; do fraction=${fraction%0}; done
    whole=${BASH_REMATCH[1]}$fraction
    zeros=$((10#${BASH_REMATCH[5]:-0} - ${#fraction}))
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

# Sets $bin to the folder with the programs, building them if this is a checkout, and $exe to the
# ending of their names.
find_programs() {
    local script=${BASH_SOURCE[0]} link home built program
    while [[ -L $script ]]; do
        link=$(readlink "$script")
        if [[ $link == /* ]]; then script=$link; else script=$(dirname "$script")/$link; fi
    done
    home=$(cd "$(dirname "$script")" && pwd -P)
    if [[ -n ${BIN_DIR-} ]]; then
        bin=$BIN_DIR
    elif [[ -x $home/clock_solitaire || -x $home/clock_solitaire.exe ]]; then
        bin=$home
    else
        command -v cargo >/dev/null || fail "cargo is not installed; get Rust from https://rustup.rs"
        [[ -d ${CARGO_TARGET_DIR:-$home/../target}/release ]] || say "Building; the first time takes a minute or two." >&2
        # Cargo knows best where it put them.
        built=$(cargo build --release --locked --workspace --bins --manifest-path "$home/../Cargo.toml" \
            --message-format=json-render-diagnostics) || fail "the build failed"
        bin=$(sed -n 's|.*"executable":"\(.*[/\\]clock_solitaire[.ex]*\)".*|\1|p' <<<"$built" | sed 's|\\\(.\)|\1|g')
        bin=${bin%?clock_solitaire*}
        # On Windows it is C:\like\this.
        [[ $bin != [A-Za-z]:* && $bin != \\* ]] || bin=${bin//\\//}
    fi
    exe=''
    [[ ! -f $bin/clock_solitaire.exe ]] || exe=.exe
    for program in clock_solitaire stats; do
        [[ -x $bin/$program$exe ]] || fail "there is no program $program in $bin"
    done
}

# Plays games $1 to $2 and joins their result files, in order, in $joined.
play_batch() {
    local game names=()
    : >"$joined" || fail "cannot write in $out"
    for ((game = $1; game <= $2; game++)); do
        "$bin/clock_solitaire$exe" --seed "$seed" --game "$game" --quiet -o "$scratch/$game" ||
            fail "game $game of seed $seed failed"
        names+=("$game")
        if ((${#names[@]} == AT_ONCE || game == $2)); then
            (cd "$scratch" && cat "${names[@]}" && rm "${names[@]}") >>"$joined" ||
                fail "cannot gather the results of games $1 to $2 in $out"
            names=()
        fi
    done
}

# Waits for its turn among the runs in DIR. A lock that lasts for seconds was left by a killed run.
lock() {
    local try
    for ((try = 0; try < 100; try++)); do
        ! mkdir "$out/$LOCK" 2>/dev/null || break
        sleep 0.05
    done
    locked=$out/$LOCK
}

unlock() {
    [[ -z $locked ]] || rmdir "$locked" 2>/dev/null || true
    locked=''
}

clean_up() {
    rm -rf ${scratch:+"$scratch"} ${joined:+"$joined"}
    unlock
}

# Removes the recorded files whose names match $1, except any that someone has changed since.
remove_recorded() {
    local sum length name now pattern='^[0-9]+(-[0-9]+)?\.txt$'
    [[ -f $out/$RECORD ]] || return 0
    while read -r sum length name; do
        if [[ $name =~ $pattern && $name =~ $1 && -f $out/$name && ! -L $out/$name ]]; then
            now=$(cksum <"$out/$name") || fail "cksum failed on $out/$name"
            [[ $now != "$sum $length" ]] || rm -f "$out/$name"
        fi
    done <"$out/$RECORD"
}

# Makes $joined, whose checksum is $2, the file named $1 in DIR.
# Anything already there is not ours, and is kept.
publish() {
    local kept=$out/$1
    while [[ -e $kept || -L $kept ]]; do kept+=.bak; done
    if [[ $kept != "$out/$1" ]]; then
        mv "$out/$1" "$kept" || return
        say "Note: this script did not write $out/$1 as it stood, so it is kept as $kept" >&2
    fi
    echo "$2 $1" >>"$out/$RECORD" && mv "$joined" "$out/$1"
}

main() {
    local first=1 last size name copy used=' ' figures checksum odds signal
    parse_arguments "$@"
    find_programs
    { mkdir -p "$out" 2>/dev/null && [[ -w $out ]]; } || fail "cannot write in $out; choose another --out"

    scratch='' joined='' locked=''
    trap clean_up EXIT
    # Dying of the signal itself lets a loop around this script stop too.
    for signal in INT TERM HUP; do
        # shellcheck disable=SC2064
        trap "clean_up; trap - $signal EXIT; kill -$signal $$" $signal
    done
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/proj1.XXXXXX") || fail "cannot make a scratch folder; set TMPDIR"
    joined=$out/.partial-${scratch##*.}

    say "Clock Solitaire, seed $seed" 2>/dev/null || fail "cannot write to stdout"
    for size in "${sizes[@]}"; do
        last=$((first + size - 1)) name=$size.txt copy=1
        while [[ $used == *" $name "* ]]; do name=$size-$((++copy)).txt; done
        used+="$name "
        play_batch "$first" "$last"
        # Before the file gets its name, which another run in DIR may take over at any time.
        figures=$("$bin/stats$exe" ${population:+"$population"} "$joined") || fail "stats failed on $out/$name"
        checksum=$(cksum <"$joined") || fail "cksum failed on $out/$name"
        lock
        if ((first == 1)); then
            remove_recorded .
            rm -f "$out/$RECORD"
        else
            remove_recorded "^$name$"
        fi
        publish "$name" "$checksum" || fail "cannot write $out/$name"
        unlock
        echo
        say "Cards left face down in games $first-$last ($out/$name)"
        printf '%s\n' "$figures"
        first=$((last + 1))
    done

    odds=$("$bin/clock_solitaire$exe" odds) || fail "clock_solitaire odds failed"
    printf '\nExact, over all deals\n'
    grep -E '^(Mean|Standard deviation):' <<<"$odds"
    printf '\nReplay any game: clock_solitaire --seed %s --game I\n' "$seed"
    printf 'Watch the mean settle: clock_solitaire simulate %s --seed %s --running\n' "$last" "$seed"
}

main "$@"
