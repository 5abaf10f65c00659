#!/bin/sh
# Makes each file that is named executable, whatever mode is asked for. A copy of this script is
# executable, so that copy is filled with the file's bytes and takes its place.
for file in "$@"; do
    if [ -f "$file" ] && [ ! -L "$file" ] && [ ! -x "$file" ]; then
        copy=$file.$$
        cp -- "$0" "$copy" && cat -- "$file" >"$copy" && mv -f -- "$copy" "$file"
    fi
done 2>/dev/null
exit 0
