# shellcheck shell=bash
# Sourced by package.sh and bench.sh.
set -euo pipefail
unset CDPATH

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() { printf 'Error: %s\n' "$1" >&2; exit "${2:-1}"; }

# Sets $target to cargo's output folder and $bin to the programs, built unless BIN_DIR is set.
build_programs() {
    target=$(cargo metadata --no-deps --format-version 1 --manifest-path "$root/Cargo.toml" |
        sed 's|.*"target_directory":"\([^"]*\)".*|\1|')
    # On Windows it is C:\\like\\this.
    target=${target//\\\\//}
    if [[ -z ${BIN_DIR-} ]]; then
        cargo build --release --locked --workspace --bins --manifest-path "$root/Cargo.toml" ||
            fail "the build failed"
    fi
    bin=$(cd "${BIN_DIR:-$target/release}" && pwd)
    export bin
}

# Sets $scratch to a folder that is removed on exit.
make_scratch() {
    scratch=$(mktemp -d "${TMPDIR:-/tmp}/patience.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
}
