//! `--generate`: the man page and shell completions, made from a program's clap definition.

pub(crate) mod completions;
mod man;

use anyhow::Result;
use clap::{Arg, Command};

use crate::io::output::print;

pub(crate) const NAME: &str = "generate";

pub(crate) fn flag() -> Arg {
    Arg::new(NAME)
        .long(NAME)
        .value_name("KIND")
        .value_parser(["man", "bash", "zsh", "fish"])
        .exclusive(true)
        .help_heading("Installing")
        .help("Print the man page or a shell's completions")
}

pub(crate) fn write(kind: &str, program: Command) -> Result<()> {
    let script = match kind {
        "bash" => completions::BASH,
        "zsh" => completions::ZSH,
        "fish" => completions::FISH,
        _ => return print(man::page(program.disable_help_subcommand(true))?),
    };
    print(script.replace("NAME", program.get_name()))
}
