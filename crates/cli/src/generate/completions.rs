//! Shell completions. Each script gives the line so far to the program's hidden flag `--complete`,
//! which prints the choices, or fails if a file is due. clap's own scripts lose their way where a
//! program takes either a subcommand or plain arguments, as ours do.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, Command, ValueHint};

use crate::io::output::print;

pub(crate) const FLAG: &str = "--complete";

/// Works in bash 3.2.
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
    let is_file = |arg: &Arg| arg.get_value_hint() == ValueHint::AnyPath;

    let (flag, joined) = match typed.split_once('=') {
        Some((flag, _)) => (flag, format!("{flag}=")),
        None => (words.last().copied().unwrap_or_default(), String::new()),
    };
    let awaits_value = |arg: &&Arg| {
        arg.get_action().takes_values() && spellings(arg).any(|spelling| spelling == flag)
    };
    if let Some(arg) = command.get_arguments().find(awaits_value) {
        let values = arg.get_possible_values().into_iter();
        let values = values.map(|value| format!("{joined}{}\n", value.get_name()));
        (!is_file(arg)).then(|| values.collect())
    } else if typed.starts_with('-') {
        let described = |arg: &Arg| {
            let help = arg.get_help().cloned().unwrap_or_default();
            spellings(arg).map(move |spelling| format!("{spelling}\t{help}\n"))
        };
        Some(command.get_arguments().flat_map(described).collect())
    } else if command.get_positionals().any(is_file) {
        None
    } else {
        let described = |one: &Command| {
            format!(
                "{}\t{}\n",
                one.get_name(),
                one.get_about().cloned().unwrap_or_default()
            )
        };
        Some(
            command
                .get_subcommands()
                .filter(|_| words.is_empty())
                .map(described)
                .collect(),
        )
    }
}

fn spellings(flag: &Arg) -> impl Iterator<Item = String> + use<> {
    let short = flag.get_short().map(|letter| format!("-{letter}"));
    short
        .into_iter()
        .chain(flag.get_long().map(|name| format!("--{name}")))
}
