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
    prepare_files
    say "Clock Solitaire, seed $seed" 2>/dev/null || fail "cannot write to stdout"
    local first=1 last batch figures
    for batch in "${!sizes[@]}"; do
        last=$((first + sizes[batch] - 1))
        play_games "$first" "$last" >"$joined" # Step 2
        # Step 3. The file gets its name afterwards, since another run may take that name over.
        figures=$("$stats" ${population:+"$population"} "$joined") || fail "stats failed"
        [[ ! -e ${files[batch]} ]] || sync "$joined"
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

# Sets $files to a name for each batch, and makes scratch files that are removed however we end.
prepare_files() {
    local size file copy used=/ signal
    { mkdir -p "$out" 2>/dev/null && [[ -w $out ]]; } || fail "cannot write in $out; choose another --out"
    files=() scratch='' joined=''
    for size in "${sizes[@]}"; do
        file=$size.txt copy=1
        while [[ $used == */"$file"/* ]]; do file=$size-$((++copy)).txt; done
        used+=$file/ file=$out/$file
        files+=("$file")
        [[ ! -e $file && ! -L $file ]] || holds_results "$file" ||
            fail "$file is no plain file of whole numbers, so it is not replaced; move it, or choose another --out"
    done
    trap clean_up EXIT
    # Dying of the signal itself lets a loop around this script stop too.
    for signal in INT TERM HUP; do
        # shellcheck disable=SC2064
        trap "clean_up; trap - $signal EXIT; kill -$signal $$" $signal
    done
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/proj1.XXXXXX") || fail "cannot make a scratch folder; set TMPDIR"
    joined=$out/.partial-${scratch##*.}
}

holds_results() { [[ -f $1 && ! -L $1 && -r $1 && -w $1 ]] && ! LC_ALL=C grep -aq '[^0-9[:space:]]' "$1"; }
clean_up() { rm -rf ${scratch:+"$scratch"} ${joined:+"$joined"}; }

parse_arguments() {
    seed='' out=results population='' sizes=()
    while (($#)); do
        case $1 in
            -h | --help) usage; exit ;;
            --population) population=$1 ;;
            --seed=* | --out=*) set -- "${1%%=*}" "${1#*=}" "${@:2}"; continue ;;
            --seed) seed=$(whole "${2-}" 18446744073709551615) || fail "--seed takes a whole number under 2^64, not '${2-}'" 2; shift ;;
            --out) out=${2-}; [[ -n $out ]] || fail "--out needs a folder" 2; shift ;;
            -[!0-9]*) fail "unknown option '$1'; try --help" 2 ;;
            *)
                { size=$(whole "$1" 1000000) && ((size > 0)); } ||
                    fail "a size is limited to 1 to 1e6 games, not '$1'; for more, use clock_solitaire simulate" 2
                sizes+=("$size")
                ;;
        esac
        shift
    done
    ((${#sizes[@]})) || sizes=(5 100 1000)
    [[ $out != -* ]] || out=./$out
    # Six bytes stay under 2^53, as the programs' own fresh seeds do.
    [[ -n $seed ]] || seed=$((16#$(od -An -N6 -tx1 /dev/urandom | tr -d ' \n')))
}

# Prints 1_000, 1e3 or 1.50e3 in plain digits, if it is at most $2. A seed may not fit bash's integers.
whole() {
    local pattern='^\+?([0-9]+)((\.([0-9]*[1-9])?0*)?[eE]\+?0*([0-9]{1,2}))?$' digits zeros
    [[ ${1//_/} =~ $pattern ]] || return 1
    digits=${BASH_REMATCH[1]}${BASH_REMATCH[4]} zeros=$((10#${BASH_REMATCH[5]:-0} - ${#BASH_REMATCH[4]}))
    ((zeros >= 0)) || return 1
    for (( ; zeros > 0; zeros--)); do digits+=0; done
    while [[ $digits == 0?* ]]; do digits=${digits#0}; done
    { ((${#digits} < ${#2})) || { ((${#digits} == ${#2})) && [[ ! $digits > $2 ]]; }; } && echo "$digits"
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
