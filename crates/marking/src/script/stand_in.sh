#!/usr/bin/env bash
# Stands in for a student's program while their script runs, and notes what it reads and prints.
# The function `real`, which starts that program, is put ahead of this text.
exec 3>>"$NOTES/calls"
input=$NOTES/input.$$
output=$NOTES/output.$$

note_input() {
    printf '\n@input\n' >&3
    cat -- "$1" >&3
}

echo "@call $#" >&3
was_given_a_file=false
words=()
for word in "$@"; do
    # A pipe can be read only once, so the program gets a copy.
    if [ -p "$word" ]; then
        copy=$input.${#words[@]}
        cat -- "$word" >"$copy"
        word=$copy
    fi
    if [ -f "$word" ]; then
        note_input "$word"
        was_given_a_file=true
    fi
    words+=("$word")
done
if ! $was_given_a_file; then
    # Stdin holds the numbers, or the name of their file.
    cat >"$input"
    named=$(head -n 1 "$input")
    if [ -f "$named" ]; then
        note_input "$named"
    elif grep -q '[0-9]' "$input"; then
        note_input "$input"
    fi
    exec <"$input"
fi

real "${words[@]}" >"$output"
status=$?
printf '\n@output\n' >&3
cat "$output" >&3
cat "$output"
rm -f "$input" "$input".* "$output"
exit $status
