//! `--generate`: the man page and shell completions, made from a program's clap definition.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};

use clap_mangen::Man;

use crate::completions;
use crate::output::print_with;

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
        _ => man_page(&command, out),
    })
}

/// One page for the whole program, where clap_mangen would refer to a page a subcommand.
fn man_page(command: &Command, page: &mut impl Write) -> io::Result<()> {
    let man = Man::new(command.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    page.write_all(sections(command)?.as_bytes())?;
    for subcommand in command.get_subcommands() {
        writeln!(page, ".SH \"SUBCOMMAND {}\"", subcommand.get_name())?;
        page.write_all(sections(subcommand)?.replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}

fn sections(command: &Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let mut text = Vec::new();
    writeln!(text, "\n.SH SYNOPSIS\n.ad l\n.nh\n{}", synopsis(command))?;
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

/// With each option's value, which clap_mangen's leaves out.
fn synopsis(command: &Command) -> String {
    let word = |arg: &Arg| {
        let flag = completions::spellings(arg)
            .next()
            .map(|flag| format!(r"\fB{}\fR", flag.replace('-', r"\-")));
        let name = arg
            .get_value_names()
            .and_then(<[_]>::first)
            .filter(|_| arg.get_action().takes_values());
        let more =
            if arg.get_num_args().is_some_and(|range| range.max_values() > 1) { "..." } else { "" };
        let words: Vec<String> =
            flag.into_iter().chain(name.map(|name| format!(r"\fI{name}\fR{more}"))).collect();
        if arg.is_required_set() { words.join(r"\ ") } else { format!("[{}]", words.join(r"\ ")) }
    };
    let name = format!(r"\fB{}\fR", command.get_bin_name().unwrap_or(command.get_name()));
    let (positionals, flags): (Vec<&Arg>, Vec<&Arg>) =
        command.get_arguments().partition(|arg| arg.is_positional());
    let plain: Vec<String> = flags.into_iter().chain(positionals).map(word).collect();
    let other = if command.has_subcommands() {
        format!("\n.br\n{name} \\fISUBCOMMAND\\fR ...")
    } else {
        String::new()
    };
    format!("{name} {}{other}", plain.join(" "))
}
