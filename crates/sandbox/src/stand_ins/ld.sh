#!/bin/sh
# Runs the real linker, and makes its output executable.
output=a.out
previous=
for word in "$@"; do
    if [ "$previous" = -o ]; then
        output=$word
    fi
    previous=$word
done
"$REAL_LD" "$@" || exit
exec "${0%/*}/chmod" "$output"
