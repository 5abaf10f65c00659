//! `--generate`: the man page and shell completions, made from a program's clap definition.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::print_with;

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
    let mut command = command.arg(flag());
    // Through a buffer, because clap_complete panics on a failed write.
    let mut text = Vec::new();
    if let Ok(shell) = kind.parse::<Shell>() {
        let name = command.get_name().to_owned();
        clap_complete::generate(shell, &mut command, name, &mut text);
    } else {
        man_page(command.disable_help_subcommand(true), &mut text)?;
    }
    print_with(|out| out.write_all(&text))
}

/// One page for the whole program, where clap_mangen would refer to a page a subcommand.
fn man_page(mut command: Command, page: &mut Vec<u8>) -> io::Result<()> {
    command.build();
    let man = Man::new(command.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    page.write_all(sections(&command)?.as_bytes())?;
    for subcommand in command.get_subcommands() {
        writeln!(page, ".SH \"SUBCOMMAND {}\"", subcommand.get_name())?;
        page.write_all(sections(subcommand)?.replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}

fn sections(command: &Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let mut text = Vec::new();
    man.render_synopsis_section(&mut text)?;
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    if let Some(closing) = command.get_after_help() {
        // Unfilled, to keep the examples' layout.
        writeln!(text, ".SH NOTES\n.nf")?;
        for line in closing.to_string().lines() {
            writeln!(text, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
        }
        writeln!(text, ".fi")?;
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}
