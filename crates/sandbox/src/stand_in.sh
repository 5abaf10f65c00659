#!/bin/sh
# Stands in for a student's program while their script runs, and notes what it reads and prints.
# The function `real`, and the files `named` in its source, are put ahead of this text.
note=$(mktemp "$CALLS/.call.XXXXXX") || exit
exec 3>>"$CALLS/.calls"
echo '@call' >&3
input=$note
for word in "$@"; do
    if [ -f "$word" ]; then
        { printf '\n@input\n' && cat -- "$word"; } >&3
        input=/dev/stdin
    fi
done
if [ "$input" = "$note" ]; then
    cat >"$input"
    # Stdin holds the numbers, or the name of their file.
    file=$(head -n 1 "$input")
    for other in ${named-}; do
        [ -f "$file" ] || grep -q '[0-9]' "$input" || file=$other
    done
    [ -f "$file" ] || file=$input
    ! grep -q '[0-9]' -- "$file" || { printf '\n@input\n' && cat -- "$file"; } >&3
    exec <"$input"
fi
real "$@" >"$note.out"
status=$?
{ printf '\n@output\n' && cat "$note.out"; } >&3
cat "$note.out"
rm -f "$note" "$note.out"
exit $status
