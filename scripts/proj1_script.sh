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

main() {
    parse_arguments "$@"
    build_programs # Step 1
    name_files
    prepare_files
    make_scratch
    say "Clock Solitaire, seed $seed" 2>/dev/null || fail "cannot write to stdout"
    local first=1 last batch figures
    for batch in "${!sizes[@]}"; do
        last=$((first + sizes[batch] - 1))
        play_games "$first" "$last" >"$joined" # Step 2
        # Step 3. The file gets its name afterwards, since another run may take that name over.
        figures=$("$stats" ${population:+"$population"} "$joined") || fail "stats failed"
        [[ ! -e ${files[batch]} ]] || sync "$joined"
        allow_replacing "${files[batch]}"
        mv "$joined" "${files[batch]}" || fail "cannot write ${files[batch]}"
        echo
        say "Cards left face down in games $first-$last (${files[batch]})"
        echo "$figures"
        first=$((last + 1))
    done
    printf '\nExact, over all deals\n'
    "$clock" odds | grep -E '^(Mean|Standard deviation):' || fail "clock_solitaire odds failed"
    printf '\nReplay any game: clock_solitaire --seed %s --game I\n' "$seed"
    printf 'Watch the mean settle: clock_solitaire simulate %s --seed %s --running\n' "$last" "$seed"
}

# Sets $clock and $stats. Nothing is built if they are in BIN_DIR, or beside this script.
build_programs() {
    local home bin=${BIN_DIR-} exe='' script=${BASH_SOURCE[0]}
    home=$(dirname "$(realpath "$script" 2>/dev/null || echo "$script")")
    [[ -n $bin || ! -x $home/clock_solitaire ]] || bin=$home
    if [[ -z $bin ]]; then
        command -v cargo >/dev/null || fail "cargo is not installed; get Rust from https://rustup.rs"
        [[ -d ${CARGO_TARGET_DIR:-$home/../target}/release ]] || say "Building; the first time takes a minute or two." >&2
        bin=$(cargo build --release --locked --workspace --bins --manifest-path "$home/../Cargo.toml" \
            --message-format=json-render-diagnostics) || fail "the build failed"
        # Cargo says where it put them, on Windows as C:\\like\\this.
        bin=$(sed -n 's|\\\\|/|g; s|.*"executable":"\(.*\)/clock_solitaire[.ex]*".*|\1|p' <<<"$bin")
    fi
    [[ ! -f $bin/clock_solitaire.exe ]] || exe=.exe
    clock=$bin/clock_solitaire$exe stats=$bin/stats$exe
    [[ -x $clock && -x $stats ]] || fail "there is no program clock_solitaire or stats in $bin"
}

# Plays games $1 to $2, each into a result file of its own, and prints those files in order.
play_games() {
    local game names=()
    for ((game = $1; game <= $2; game++)); do
        "$clock" --seed "$seed" --game "$game" --quiet -o "$scratch/$game" || fail "game $game of seed $seed failed"
        names+=("$game")
        if ((${#names[@]} == 1000 || game == $2)); then
            (cd "$scratch" && cat "${names[@]}" && rm "${names[@]}") || fail "cannot write in $out"
            names=()
        fi
    done
}

# Sets $files to a name for each batch: 100.txt, and 100-2.txt for a second batch of that size.
name_files() {
    local batch earlier copy
    files=()
    for batch in "${!sizes[@]}"; do
        copy=1
        for ((earlier = 0; earlier < batch; earlier++)); do
            if ((sizes[earlier] == sizes[batch])); then
                copy=$((copy + 1))
            fi
        done
        if ((copy == 1)); then
            files+=("$out/${sizes[batch]}.txt")
        else
            files+=("$out/${sizes[batch]}-$copy.txt")
        fi
    done
}

# Makes sure that every batch can be saved, before any game is played.
prepare_files() {
    local file
    mkdir -p "$out" 2>/dev/null || fail "cannot write in $out; choose another --out"
    [[ -w $out ]] || fail "cannot write in $out; choose another --out"
    for file in "${files[@]}"; do
        allow_replacing "$file"
    done
}

# Stops the script unless $1 is free, or holds results as an earlier run left them.
allow_replacing() {
    if [[ -e $1 || -L $1 ]] && ! holds_results "$1"; then
        fail "$1 is no plain file of results, so it is not replaced; move it, or choose another --out"
    fi
}

holds_results() {
    local one_result='^[[:space:]]*[0-9]{0,5}[[:space:]]*$'
    [[ -f $1 && ! -L $1 && -r $1 && -w $1 ]] || return 1
    # With -v, grep looks for a line of any other kind.
    ! LC_ALL=C grep -aqvE "$one_result" "$1"
}

# Sets $scratch to a folder for single games, and $joined to a file for the batch being played.
make_scratch() {
    scratch=''
    joined=''
    trap clean_up EXIT
    trap 'die_of INT' INT
    trap 'die_of TERM' TERM
    trap 'die_of HUP' HUP
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/proj1.XXXXXX") || fail "cannot make a scratch folder; set TMPDIR"
    # It ends in the folder's random letters, so that two runs at once do not share it.
    joined=$out/.partial-${scratch##*.}
}

clean_up() {
    [[ -z $scratch ]] || rm -rf "$scratch"
    [[ -z $joined ]] || rm -f "$joined"
}

# Dying of the signal $1 itself lets a loop around this script stop too.
die_of() {
    clean_up
    trap - "$1" EXIT
    kill -"$1" $$
}

# Sets $seed, $out, $population and $sizes.
parse_arguments() {
    seed='' out=results population='' sizes=()
    while (($#)); do
        case $1 in
            -h | --help) usage; exit ;;
            --population) population=$1 ;;
            --seed=*) set_seed "${1#*=}" ;;
            --seed) set_seed "${2-}" && shift ;;
            --out=*) set_out "${1#*=}" ;;
            --out) set_out "${2-}" && shift ;;
            -[!0-9]*) fail "unknown option '$1'; try --help" 2 ;;
            *) add_size "$1" ;;
        esac
        shift
    done
    ((${#sizes[@]})) || sizes=(5 100 1000)
    # Six bytes stay under 2^53, as the programs' own fresh seeds do.
    [[ -n $seed ]] || seed=$((16#$(od -An -N6 -tx1 /dev/urandom | tr -d ' \n')))
}

set_seed() {
    seed=$(whole "$1" 18446744073709551615) || fail "--seed takes a whole number under 2^64, not '$1'" 2
}

set_out() {
    out=$1
    [[ -n $out ]] || fail "--out needs a folder" 2
    # Other commands would take a name that starts with a hyphen for a flag.
    [[ $out != -* ]] || out=./$out
}

add_size() {
    local size
    size=$(whole "$1" 1000000) || size=0
    ((size > 0)) || fail "a size is limited to 1 to 1e6 games, not '$1'; for more, use clock_solitaire simulate" 2
    sizes+=("$size")
}

# Prints 1_000, 1e3 or 1.50e3 in plain digits. Fails if $1 is no whole number, or is above $2.
# It works on text, because a seed may not fit bash's integers.
whole() {
    local text=${1//_/} limit=$2
    local plain='^\+?([0-9]+)$'
    local scientific='^\+?([0-9]+)(\.([0-9]+))?[eE]\+?0*([0-9]{1,2})$'
    local digits
    if [[ $text =~ $plain ]]; then
        digits=${BASH_REMATCH[1]}
    elif [[ $text =~ $scientific ]]; then
        digits=$(move_point "${BASH_REMATCH[1]}" "${BASH_REMATCH[3]}" "${BASH_REMATCH[4]}") || return 1
    else
        return 1
    fi
    while [[ $digits == 0?* ]]; do
        digits=${digits#0}
    done
    is_at_most "$digits" "$limit" || return 1
    echo "$digits"
}

# Prints the number $1.$2 with its point moved $3 places to the right. Fails if a fraction is left.
move_point() {
    local digits=$1 fraction=$2 places=$((10#$3)) place
    for ((place = 0; place < places; place++)); do
        fraction=${fraction:-0}
        digits+=${fraction:0:1}
        fraction=${fraction:1}
    done
    [[ $fraction != *[1-9]* ]] || return 1
    echo "$digits"
}

# Compares two numbers by their lengths, or by their digits if they are equally long.
is_at_most() {
    if ((${#1} == ${#2})); then
        [[ ! $1 > $2 ]]
    else
        ((${#1} < ${#2}))
    fi
}

usage() {
    cat <<'END'
Play batches of Clock Solitaire and print each one's mean and standard deviation

Usage: proj1_script.sh [--seed S] [--out DIR] [--population] [SIZE...]

  SIZE          Games in a batch, up to 1e6 [default: 5 100 1000]
  --seed S      The seed of all the games [default: a fresh one]
  --out DIR     Where to write SIZE.txt [default: results]
  --population  Give the population deviation (n), not the sample one (n - 1)

With BIN_DIR set, the programs there are used and nothing is built.

Examples:
  proj1_script.sh --seed 1 100 100 100
END
}

# Control codes in the user's text are made harmless.
say() { printf '%s\n' "${1//[[:cntrl:]]/?}"; }
fail() { say "Error: $1" >&2; exit "${2:-1}"; }

main "$@"
