#!/usr/bin/env bash
# Measures every speed and memory target beside its baseline, and each job at ten times the size.
# It takes half an hour and 1.7 GB under TMPDIR. Exits 1 if answers differ or a target is missed.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export LC_ALL=C

RUNS=${RUNS:-5}
readonly RELEASE=47de555
readonly MEMORY_LIMIT_MB=20
misses=0

# Some bounds depend on the widest vectors that the programs find: AVX-512, AVX2, or 128 bits.
if grep -qw avx512_vbmi2 /proc/cpuinfo 2>/dev/null; then
    readonly VECTORS=AVX-512 TIMES_CLOCK_CC=5 TIMES_POLARS=1.5 CENSUS_SECONDS=120
    readonly TIMES_DATAMASH=25 TIMES_DATAMASH_CRLF=20
elif grep -qw avx2 /proc/cpuinfo 2>/dev/null; then
    readonly VECTORS=AVX2 TIMES_CLOCK_CC=5 TIMES_POLARS=1.5 CENSUS_SECONDS=180
    readonly TIMES_DATAMASH=20 TIMES_DATAMASH_CRLF=10
else
    readonly VECTORS='128 bits' TIMES_CLOCK_CC=2.5 TIMES_POLARS=0.75 CENSUS_SECONDS=360
    readonly TIMES_DATAMASH=10 TIMES_DATAMASH_CRLF=5
fi

# Stops, saying what to install, unless each command=package is there.
require() {
    local pair missing=''
    for pair in "$@"; do
        command -v "${pair%=*}" >/dev/null || [[ $missing == *" ${pair#*=}"* ]] || missing+=" ${pair#*=}"
    done
    [[ -z $missing ]] || fail "some tools are missing; on Debian or Ubuntu: sudo apt-get install$missing"
}

calculate() { awk "BEGIN { print ($1) }"; }

# Prints a row of the report: what, the figure, the target, and an awk test of whether it is met.
report() {
    local verdict=ok
    if [[ $(calculate "$4") != 1 ]]; then verdict=MISSED misses=$((misses + 1)); fi
    printf '  %-38s %-40s %-12s %s\n' "$1" "$2" "$3" "$verdict"
}

# Runs the commands by turns, so that a busy moment hits all alike. Sets seconds[i] to each one's
# median and leaves its output in out.i.
race() {
    local run index commands=("$@") TIMEFORMAT=%R
    rm -f times.*
    for ((run = 0; run < RUNS; run++)); do
        for index in "${!commands[@]}"; do
            { time eval "${commands[index]}" >"out.$index" 2>errors; } 2>>"times.$index" ||
                fail "${commands[index]} failed: $(cat errors)"
        done
    done
    for index in "${!commands[@]}"; do
        seconds[index]=$(sort -n "times.$index" | sed -n "$(((RUNS + 1) / 2))p")
    done
}

# Reports the speed of racer $2 against racer 0, given the target and how many times the work it did.
speed() {
    local ratio
    ratio=$(calculate "${4:-1} * ${seconds[0]} / ${seconds[$2]}")
    report "$1" "$(printf '%.1fx (%s s against %s s)' "$ratio" "${seconds[$2]}" "${seconds[0]}")" ">= $3x" "$ratio >= $3"
}

agree() { report "$1" "$2, $3" "$4" "($2 - $3) ^ 2 <= ($5) ^ 2"; }

# Sets $elapsed and $peak, in MB, for a command whose output goes to out.0.
measure() {
    local TIMEFORMAT=%R
    elapsed=$({ time /usr/bin/time -f %M -o peak "$@" >out.0 2>errors; } 2>&1) || fail "$* failed: $(cat errors)"
    peak=$(calculate "$(cat peak) * 1024 / 1e6")
}

memory() { report "$1" "$(printf '%.1f MB' "$peak")" "< $MEMORY_LIMIT_MB MB" "$peak < $MEMORY_LIMIT_MB"; }

# Runs the job that function $2 gives at scales 1 and 10. Time may be twice what the work explains.
growth() {
    local small_time small_peak ratio
    "$2" 1
    small_time=$elapsed small_peak=$peak
    "$2" 10
    ratio=$(calculate "$elapsed / $small_time")
    report "$1, 10x: time" "$(printf '%.1fx (%s s, then %s s)' "$ratio" "$small_time" "$elapsed")" "< 20x" "$ratio < 20"
    report "$1, 10x: memory" "$(printf '%.1f MB, then %.1f MB' "$small_peak" "$peak")" "< $MEMORY_LIMIT_MB MB" \
        "$small_peak < $MEMORY_LIMIT_MB && $peak < $MEMORY_LIMIT_MB"
}

script_job() { measure env BIN_DIR="$bin" ./proj1_script.sh "$((1105 * $1))"; }
simulate_job() { measure ./clock_solitaire simulate "$((2 * $1))e7"; }
output_job() { measure ./clock_solitaire simulate "$((2 * $1))e7" -o games.txt; rm games.txt; }
batch_job() { measure ./clock_solitaire simulate "$((2 * $1))e7" --batch 100; }
small_job() { measure ./stats "small.$1"; }
signed_job() { measure ./stats "signed.$1"; }
# 110 cards have 9.5 times the partitions of 91.
census_job() { measure ./triangle_piles census "$(($1 == 1 ? 91 : 110))"; }

bench_script() {
    echo "proj1_script.sh, once built, against starting /bin/true 1105 times"
    race 'for ((i = 0; i < 1105; i++)); do /bin/true; done' ./proj1_script.sh
    local ratio
    ratio=$(calculate "${seconds[1]} / ${seconds[0]}")
    report "time" "$(printf '%.2fx (%s s against %s s)' "$ratio" "${seconds[1]}" "${seconds[0]}")" "<= 2.5x" "$ratio <= 2.5"
    growth "one batch" script_job
}

bench_clock() {
    echo "clock_solitaire simulate 5e7, against 5e6 games of baselines/clock.cc"
    g++ -O3 -march=native -o baseline "$root/scripts/baselines/clock.cc"
    race './baseline 5000000' './clock_solitaire simulate 5e7 --seed 1 --json --threads '{1,2}
    speed "games a second, 1 thread" 1 "$TIMES_CLOCK_CC" 10
    speed "games a second, 2 threads" 2 "$(calculate "1.8 * $TIMES_CLOCK_CC")" 10
    local mean wins
    read -r _ mean _ wins <out.0
    # The two deal different games, so they can agree only to five standard errors.
    agree "mean" "$mean" "$(jq '.mean * 1e5 | round / 1e5' out.1)" "within 0.02" 0.02
    agree "win rate" "$wins" "$(jq '.wins / .games * 1e5 | round / 1e5' out.1)" "within 7e-4" 0.0007
    cmp -s out.1 out.2 || fail "the result depends on --threads"
    race './clock_solitaire simulate 5e7 --seed 1'{,' --running'}
    speed "--running, against plain" 1 0.8
    growth "simulate" simulate_job
    growth "simulate -o" output_job
    growth "simulate --batch" batch_job
}

bench_stats() {
    echo "stats, against datamash mean 1 sstdev 1"
    awk 'BEGIN { srand(1); for (i = 0; i < 2e7; i++) print int(rand() * 49) }' >small.1
    awk 'BEGIN { srand(2); for (i = 0; i < 1e7; i++) printf "%d\n", (rand() * 2 - 1) * 1e9 }' >signed.1
    local kind mean sd copy
    for kind in small signed; do
        { echo value; cat $kind.1; } | sed $'s/$/\r/' >windows
        race "datamash mean 1 sstdev 1 <$kind.1" "./stats --json "{$kind.1,windows}
        speed "$kind integers" 1 "$TIMES_DATAMASH"
        speed "$kind, with CRLF and a header" 2 "$TIMES_DATAMASH_CRLF"
        cmp -s out.1 out.2 || fail "CRLF and a header changed the result"
        read -r mean sd <out.0
        agree "mean" "$mean" "$(printf %.14g "$(jq .mean out.1)")" "12 digits" "$sd * 1e-12"
        agree "deviation" "$sd" "$(printf %.14g "$(jq .sd out.1)")" "12 digits" "$sd * 1e-12"
        for ((copy = 0; copy < 10; copy++)); do cat $kind.1; done >$kind.10
        growth "$kind" ${kind}_job
        rm $kind.10
    done
    measure ./stats < <(tr '\n' ' ' <signed.1)
    memory "a pipe without line breaks"
}

bench_polars() {
    echo "stats, against polars (baselines/beside_polars.py)"
    LEAST_RATIO=$TIMES_POLARS python3 "$root/scripts/baselines/beside_polars.py" "$bin" | sed 's/^/  /' ||
        misses=$((misses + 1))
}

bench_census() {
    echo "triangle_piles census 91, against baselines/census.cc"
    g++ -O3 -march=native -o baseline "$root/scripts/baselines/census.cc"
    race './baseline 13' './triangle_piles census 91 --json --threads '{1,2}
    speed "1 thread" 1 1
    speed "2 threads" 2 1.7
    cmp -s out.1 out.2 || fail "the result depends on --threads"
    local key
    for key in partitions max_moves garden_of_eden; do
        agree "$key" "$(sed "s/.*$key \([0-9]*\).*/\1/" out.0)" "$(jq ".$key" out.1)" equal 0
    done
    growth "census" census_job
    measure ./triangle_piles census 127
    memory "127 cards, in $elapsed s"
}

bench_long() {
    echo "triangle_piles census 153"
    measure ./triangle_piles census 153 --json
    report "time" "$elapsed s" "< $CENSUS_SECONDS s" "$elapsed < $CENSUS_SECONDS"
    memory "memory"
    agree "garden_of_eden" 25226412970 "$(jq .garden_of_eden out.0)" equal 0
}

# Has program $2 mark the rest of the arguments, and reports as $1 its time over its CPU time. That
# is shared among the cores if there are several submissions.
mark() {
    local what=$1 program=$2 TIMEFORMAT='%R %U %S' user system cores=1 bound=1.5 ratio
    shift 2
    (($# == 1)) || cores=$(nproc) bound=1.3
    { time PATH=$bin:$PATH "./$program" verify --run "$@" >out.0 2>errors; } 2>times.0 ||
        fail "a right program did not pass: $(cat out.0 errors)"
    read -r elapsed user system <times.0
    ratio=$(calculate "$elapsed * $cores / ($user + $system)")
    report "$what" "$(printf '%.2fx (%s s)' "$ratio" "$elapsed")" "<= ${bound}x" "$ratio <= $bound"
}

bench_grading() {
    echo "verify --run, against the time it would take with no core idle"
    local student play="exec $bin/triangle_piles \"\$@\" 2>&1"
    # shellcheck disable=SC2016
    local burn='[ $# -gt 0 ] || perl -e "1 while (times)[0] < 0.5"'
    mkdir quick busy folders
    for ((student = 1; student <= 30; student++)); do
        printf '#!/bin/sh\n%s\n' "$play" >quick/$student
        printf '#!/bin/sh\n%s\n' "$burn; $play" >busy/$student
        [[ -z ${FOLDER-} ]] || cp -R "$FOLDER" folders/$student
    done
    chmod +x quick/* busy/*
    mark "30 quick programs" triangle_piles quick/*
    mark "30 with 0.5 s of CPU a game" triangle_piles busy/*
    if [[ -z ${FOLDER-} ]]; then
        echo "  Set FOLDER to the whole path of a right Project 1, to time folders too."
        return
    fi
    mark "one folder, on one core" clock_solitaire folders/1
    mark "30 folders" clock_solitaire folders/*
}

bench_verify() {
    echo "verify, on 64 MiB of each kind of text"
    local kind program
    for ((kind = 1; kind <= 200; kind++)); do ./clock_solitaire --seed $kind; done >clock_games 2>errors
    for ((kind = 1; kind <= 200; kind++)); do ./triangle_piles --seed $kind; done >pile_games 2>errors
    for ((kind = 1; kind <= 200; kind++)); do ./clock_solitaire --seed $kind --json; done |
        jq -r '(.piles[] | join(" ")), "turn " + (.turned | join(" 1 turn ")), "left \(.face_down)"' >terse_games
    printf 'AS KD 5H 10C ' >one_line
    printf '2 1\n' >short_lines
    printf '2 1 2 1 2 1 2 1 2 1\n' >small_piles
    printf '1a2b3c4d5e6f7g8h9\n' >mixed_up
    for kind in clock_games pile_games terse_games one_line short_lines small_piles mixed_up; do
        while (($(wc -c <$kind) < 1 << 26)); do cat $kind $kind >twice && mv twice $kind; done
        head -c $((1 << 26)) $kind >text
        for program in clock_solitaire triangle_piles; do
            measure sh -c "./$program verify text; [ \$? -le 4 ]"
            report "$program, $kind" "$(printf '%s s, %.0f MB' "$elapsed" "$peak")" "10 s, 500 MB" "$elapsed < 10 && $peak < 500"
        done
        rm $kind
    done
}

bench_release() {
    echo "the script's first build, and each long job, against the release ($RELEASE)"
    local commit commands=() ratio job
    for commit in $RELEASE HEAD; do
        mkdir "tree-$commit"
        git -C "$root" archive "$commit" | tar -x -C "tree-$commit"
        commands+=("rm -rf built-$commit; BIN_DIR= CARGO_TARGET_DIR=$scratch/built-$commit tree-$commit/scripts/proj1_script.sh 1")
    done
    RUNS=3 race "${commands[@]}"
    ratio=$(calculate "${seconds[1]} / ${seconds[0]}")
    report "first build" "$(printf '%.2fx (%s s against %s s)' "$ratio" "${seconds[1]}" "${seconds[0]}")" "<= 1.1x" "$ratio <= 1.1"

    ./clock_solitaire simulate 2e7 --seed 1 -o one >out.0
    head -n 5000000 one | paste -d ' ' - - - - - - - - - - >ten
    for job in 'clock_solitaire simulate 5e7 --seed 1' 'triangle_piles census 95' 'stats '{one,ten} \
        'triangle_piles simulate '{'45 5e5','496 5e4'}' --seed 1'; do
        race {"built-$RELEASE/release",.}"/$job --json"
        speed "$job" 1 0.9
        cmp -s out.0 out.1 || fail "$job differs from the release"
    done
}

(($#)) || set -- script clock stats polars census long verify grading release
tools=(/usr/bin/time=time jq=jq)
for part in "$@"; do
    case $part in
        script | long | verify | release) ;;
        grading) tools+=(perl=perl) ;;
        clock | census) tools+=("g++=g++") ;;
        polars) python3 -c 'import polars' 2>/dev/null || fail "polars is missing: pip install polars" ;;
        stats) tools+=(datamash=datamash) ;;
        *) fail "usage: [RUNS=5] bench.sh [script] [clock] [stats] [polars] [census] [long] [verify] [grading] [release]" 2 ;;
    esac
done
[[ $RUNS =~ ^[1-9][0-9]*$ ]] || fail "RUNS must be a whole number from 1 up" 2
require "${tools[@]}"
build_programs
make_scratch
# The work moves to the scratch folder, where relative settings would point elsewhere.
export CARGO_TARGET_DIR=$target
[[ -z ${BIN_DIR-} ]] || export BIN_DIR=$bin
cd "$scratch" || exit
ln -s "$bin"/{clock_solitaire,stats,triangle_piles} "$root/scripts/proj1_script.sh" .

echo "The bounds are those for vectors of $VECTORS."
for part in "$@"; do "bench_$part"; done
((misses == 0)) || fail "$misses of the checks above were missed"
