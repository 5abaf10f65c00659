//! `--generate`: the man page and shell completions, made from a program's clap definition.

mod completions;
mod man;

use std::io::Write;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};

use crate::io::output::print_with;

const NAME: &str = "generate";

pub(crate) fn flag() -> Arg {
    Arg::new(NAME)
        .long(NAME)
        .value_name("KIND")
        .value_parser(["man", "bash", "zsh", "fish"])
        .exclusive(true)
        .help("Print the man page or a shell's completions")
}

pub(crate) fn requested(matches: &ArgMatches) -> Option<&str> {
    matches.get_one::<String>(NAME).map(String::as_str)
}

pub(crate) fn write(kind: &str, command: Command) -> Result<()> {
    let mut command = command.arg(flag()).disable_help_subcommand(true);
    command.build();
    print_with(|out| match kind {
        "bash" => out.write_all(completions::bash(&command).as_bytes()),
        "zsh" => out.write_all(completions::zsh(&command).as_bytes()),
        "fish" => out.write_all(completions::fish(&command).as_bytes()),
        _ => man::write(&command, out),
    })
}
