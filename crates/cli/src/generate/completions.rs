//! Shell completions. Each script gives the line so far to the program's hidden flag `--complete`,
//! which prints the choices, or fails if a file is due. clap's own scripts lose their way where a
//! program takes either a subcommand or plain arguments, as ours do.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, Command, ValueHint};

use crate::io::output::print;

pub(crate) const FLAG: &str = "--complete";

/// This script also works in bash 3.2.
pub(super) const BASH: &str = r#"_NAME() {
    local choices
    choices=$(command "$1" --complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null) && compopt +o default 2>/dev/null
    COMPREPLY=($(cut -f 1 <<<"$choices" | sed 's/.*=//'))
}
complete -o default -F _NAME NAME
"#;

pub(super) const ZSH: &str = r#"#compdef NAME
_NAME() {
    local text choices
    text=$(command $words[1] --complete "$words[1,CURRENT]" 2>/dev/null) || { compset -P '--*='; _files; return }
    choices=(${(f)text//$'\t'/:})
    _describe choice choices
}
if [[ $funcstack[1] == _NAME ]]; then _NAME "$@"; else compdef _NAME NAME; fi
"#;

pub(super) const FISH: &str = r#"set -l ask 'command NAME --complete (commandline -cp) 2>/dev/null'
complete -c NAME -n "$ask >/dev/null" -f -a "($ask)"
"#;

/// Prints each way to complete the last word of `line`, with a tab and its help.
pub(crate) fn complete(mut program: Command, line: &str) -> Result<ExitCode> {
    program.build();
    let (before, typed) = line.rsplit_once(' ').unwrap_or(("", line));
    let Some(mut choices) = choices(&program, before, typed) else {
        return Ok(ExitCode::FAILURE);
    };
    choices.retain(|choice| choice.starts_with(typed));
    print(choices.concat()).and(Ok(ExitCode::SUCCESS))
}

/// All that may stand in the place of the word `typed`, after the others `before`. `None` for a file.
fn choices(program: &Command, before: &str, typed: &str) -> Option<Vec<String>> {
    let words: Vec<&str> = before.split_whitespace().skip(1).collect();
    let command = words
        .first()
        .and_then(|word| program.find_subcommand(word))
        .unwrap_or(program);
    let (flag, before_value) = match typed.split_once('=') {
        Some((flag, _)) => (flag, format!("{flag}=")),
        None => (words.last().copied().unwrap_or_default(), String::new()),
    };
    if let Some(arg) = command.get_arguments().find(|arg| awaits_value(arg, flag)) {
        let values = arg.get_possible_values().into_iter();
        let values = values.map(|value| format!("{before_value}{}\n", value.get_name()));
        (!takes_file(arg)).then(|| values.collect())
    } else if typed.starts_with('-') {
        Some(command.get_arguments().flat_map(flag_choices).collect())
    } else if command.get_positionals().any(takes_file) {
        None
    } else if words.is_empty() {
        Some(command.get_subcommands().map(subcommand_choice).collect())
    } else {
        Some(Vec::new())
    }
}

fn takes_file(arg: &Arg) -> bool {
    arg.get_value_hint() == ValueHint::AnyPath
}

/// Whether `arg` is the `flag` that was just typed, and takes a value.
fn awaits_value(arg: &Arg, flag: &str) -> bool {
    arg.get_action().takes_values() && spellings(arg).any(|spelling| spelling == flag)
}

fn flag_choices(flag: &Arg) -> Vec<String> {
    let help = flag.get_help().cloned().unwrap_or_default();
    spellings(flag)
        .map(|spelling| format!("{spelling}\t{help}\n"))
        .collect()
}

fn subcommand_choice(command: &Command) -> String {
    let about = command.get_about().cloned().unwrap_or_default();
    format!("{}\t{about}\n", command.get_name())
}

fn spellings(flag: &Arg) -> impl Iterator<Item = String> + use<> {
    let short = flag.get_short().map(|letter| format!("-{letter}"));
    short
        .into_iter()
        .chain(flag.get_long().map(|name| format!("--{name}")))
}
