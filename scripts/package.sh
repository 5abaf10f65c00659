#!/usr/bin/env bash
# Builds target/dist/patience-VERSION-SYSTEM.tar.gz, which runs without Rust, and prints its path.
# With BIN_DIR set, it packs the programs there and builds nothing.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

(($# == 0)) || fail "package.sh takes no arguments; it writes a .tar.gz under target/dist/" 2
build_programs
make_scratch

version=$("$bin/stats" --version)
name=patience-${version##* }-$(uname -m)-$(uname -s | tr '[:upper:]' '[:lower:]')
stage=$scratch/$name
share=$stage/share
mkdir -p "$stage/bin" "$share"/{man/man1,bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}

cp "$root/scripts/proj1_script.sh" "$stage/bin/"
cp -R "$root/README.md" "$root/CHANGELOG.md" "$root/docs" "$stage/"
for program in clock_solitaire stats triangle_piles; do
    cp "$bin/$program" "$stage/bin/"
    "$bin/$program" --generate man >"$share/man/man1/$program.1"
    "$bin/$program" --generate bash >"$share/bash-completion/completions/$program"
    "$bin/$program" --generate zsh >"$share/zsh/site-functions/_$program"
    "$bin/$program" --generate fish >"$share/fish/vendor_completions.d/$program.fish"
done

mkdir -p "$target/dist"
archive=$target/dist/$name.tar.gz
# Given a name that starts with C:, tar would look for a host called C.
tar -czf - -C "$scratch" "$name" >"$archive.partial" || { rm -f "$archive.partial"; fail "cannot write $archive"; }
mv "$archive.partial" "$archive"
printf '%s\n' "$archive"
